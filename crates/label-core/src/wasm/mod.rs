//! The WebAssembly boundary. Structures cross it as JSON, and a refusal is thrown as JSON text.

mod files;

use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::document::Document;
use crate::report::{Refusal, RefusalCode};

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        json(&refusal).into()
    }
}

fn document(text: &str) -> Result<Document, Refusal> {
    serde_json::from_str(text).map_err(|error| Refusal::new(RefusalCode::Malformed, error.to_string()))
}
