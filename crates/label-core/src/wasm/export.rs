//! The file formats of `printer-languages`, for JavaScript.

use printer_languages::Raster;
use wasm_bindgen::prelude::*;

/// Turns labels into consecutive pieces of one file.
#[wasm_bindgen]
pub struct FileEncoder(printer_languages::FileEncoder);

#[wasm_bindgen]
impl FileEncoder {
    /// `options` is `ExportOptions` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<FileEncoder, JsError> {
        Ok(Self(printer_languages::FileEncoder::new(serde_json::from_str(options)?)?))
    }

    /// A label's dots, compressed as this file holds them.
    pub fn pack(&self, width: u32, height: u32, bits: Vec<u8>) -> Result<Vec<u8>, JsError> {
        Ok(self.0.pack(&Raster::new(width, height, bits)?))
    }

    /// The piece for one packed label.
    pub fn label(&mut self, width: u32, height: u32, packed: Vec<u8>, copies: u32) -> Result<Vec<u8>, JsError> {
        Ok(self.0.label(width, height, packed, copies)?)
    }

    /// The last piece. It frees the encoder.
    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.finish()?)
    }
}

/// One label as a black and white PNG.
#[wasm_bindgen(js_name = encodePng)]
pub fn encode_png(width: u32, height: u32, bits: Vec<u8>, dpi: f64, byte_a_dot: bool) -> Result<Vec<u8>, JsError> {
    Ok(printer_languages::encode_png(&Raster::new(width, height, bits)?, dpi, byte_a_dot))
}
