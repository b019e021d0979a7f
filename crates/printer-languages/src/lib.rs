//! One-bit rasters as the bytes of a printer or a file, and a printer's replies as its status.
//!
//! No black dot is added, dropped or scaled, and the same input gives the same bytes on every machine. There is no I/O
//! here, so the pages' wasm and the print plugin link the same code.

mod across;
mod blocks;
mod brother;
mod catalogue;
mod cpcl;
mod deflate;
mod dialogue;
mod dymo;
mod encoder;
mod escpos;
mod file;
mod language;
mod niimbot;
mod niimbot_rows;
mod part;
mod pdf;
mod placing;
mod png;
mod profile;
mod raster;
mod rfid;
mod settings;
mod status;
mod stock;
mod tspl;
mod zpl;
mod zpl_runs;

pub use across::Across;
pub use catalogue::{MODELS, Model, PrinterModel, Roll};
pub use dialogue::{Dialogue, Step};
pub use encoder::Encoder;
pub use file::{FileEncoder, FileFormat, FileOptions};
pub use language::Language;
pub use pdf::{PdfImage, PdfWriter, SheetLayout};
pub use png::encode_png;
pub use profile::{Finishing, PrinterProfile};
pub use raster::Raster;
pub use rfid::{Epc, TagReply};
pub use settings::{GapType, LabelSettings, dots_per_mm};
pub use status::{Backlog, Condition, Reading, StatusReader};
pub use stock::{PrintableArea, Stock};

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
    ($out:expr, $($text:tt)*) => {{
        use std::io::Write as _;
        _ = write!($out, $($text)*);
    }};
}
pub(crate) use put;

const HEX: &[u8; 16] = b"0123456789ABCDEF";

/// At most three decimals, with no trailing zeros.
fn decimal(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

/// Names the first of these values, each with its lowest and its highest, that is out of range.
fn check_ranges(ranges: &[(&str, f64, f64, f64)]) -> Result<(), Invalid> {
    match ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&value)) {
        Some((name, value, low, high)) => Err(Invalid(format!("{name} must be {low} to {high}, not {value}"))),
        None => Ok(()),
    }
}
