//! The WebAssembly boundary. Structures cross it as JSON, and a refusal is thrown as JSON text.

mod files;
mod renderer;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::report::{Refusal, RefusalCode};

/// The instance's memory, from which the wrapper copies dots and pixels.
#[wasm_bindgen(js_name = linearMemory, unchecked_return_type = "WebAssembly.Memory")]
pub fn linear_memory() -> JsValue {
    wasm_bindgen::memory()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        json(&refusal).into()
    }
}

fn parse<T: DeserializeOwned>(text: &str, refusal: RefusalCode) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| Refusal::new(refusal, error.to_string()))
}
