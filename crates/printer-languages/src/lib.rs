//! One-bit rasters as the bytes of a printer or a file, and a printer's replies as its status.
//!
//! No dot is added, dropped or scaled, and the same input gives the same bytes on every machine. There is no I/O
//! here, so the wasm engine and the print plugin link the same code.

mod cpcl;
mod encoder;
mod escpos;
mod file;
mod pdf;
mod png;
mod raster;
mod settings;
mod status;
mod tspl;
mod zpl;

pub use encoder::{Encoder, Language};
pub use file::{FileEncoder, FileFormat, FileOptions};
pub use pdf::{PdfImage, PdfWriter, SheetLayout};
pub use png::encode_png;
pub use raster::Raster;
pub use settings::{GapType, LabelSettings, dots_per_mm};
pub use status::{Backlog, Condition, Reading, StatusReader};

/// Input that cannot be encoded, with the cause in English.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invalid(pub String);

impl std::fmt::Display for Invalid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Invalid {}

/// `write!` for a byte vector, which cannot fail.
macro_rules! put {
    ($out:expr, $($text:tt)*) => { $out.extend_from_slice(format!($($text)*).as_bytes()) };
}
pub(crate) use put;

const HEX: &[u8; 16] = b"0123456789ABCDEF";

/// At most three decimals, with no trailing zeros.
fn decimal(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
