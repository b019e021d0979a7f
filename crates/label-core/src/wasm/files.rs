use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use super::{json, parse};
use crate::document::{Document, Element};
use crate::report::{Refusal, RefusalCode};
use crate::wdfx;

/// Reads a .wdfx file or its JSON form, and gives the document.
#[wasm_bindgen(js_name = readTemplate)]
pub fn read_template(text: &str) -> Result<String, Refusal> {
    wdfx::read(text).map(|document| json(&document))
}

/// Writes a document as a .wdfx file, or in the JSON form.
#[wasm_bindgen(js_name = writeTemplate)]
pub fn write_template(text: &str, as_json: bool) -> Result<String, Refusal> {
    parse(text, RefusalCode::Malformed)
        .map(|document| if as_json { wdfx::to_json(&document) } else { wdfx::to_xml(&document) })
}

/// An empty document, and an element of each kind.
#[wasm_bindgen]
pub fn defaults() -> String {
    let kinds = ["text", "barcode", "qrcode", "image", "logo", "rectangle", "line", "table", "date", "arcText"];
    let elements: Map<String, Value> = kinds
        .into_iter()
        .map(|kind| (kind.into(), serde_json::from_str(&json(&Element::new(kind))).unwrap_or_default()))
        .collect();
    format!(r#"{{"document":{},"elements":{}}}"#, json(&Document::default()), Value::from(elements))
}
