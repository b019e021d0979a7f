//! Codabar (EN 798).

use super::Barcode;
use super::bars::{Bars, values};
use crate::codes::CodeError;

const DATA: &str = "0123456789-$:/.+";
const ENDS: &str = "ABCD";
/// The wide ones among each character's seven elements: the data, then the start and stop letters.
const PATTERNS: [u16; 20] = [
    0x03, 0x06, 0x09, 0x60, 0x12, 0x42, 0x21, 0x24, 0x30, 0x48, 0x0c, 0x18, 0x45, 0x51, 0x54, 0x15, 0x1a, 0x29, 0x0b,
    0x0e,
];

/// Content that does not bring its own start and stop letters stands between two As.
pub(super) fn encode(content: &str, hide_start_stop: bool) -> Result<Barcode, CodeError> {
    let is_end = |c: char| ENDS.contains(c.to_ascii_uppercase());
    let framed = content.len() > 2 && content.starts_with(is_end) && content.ends_with(is_end);
    let data = if framed { &content[1..content.len() - 1] } else { content };
    values(data, DATA)?;
    let whole = if framed { content.to_ascii_uppercase() } else { format!("A{content}A") };
    let mut bars = Bars::default();
    for value in values(&whole, &[DATA, ENDS].concat())? {
        bars.wide_or_narrow(PATTERNS[value] << 1, 8, 2);
    }
    Ok(Barcode::plain(bars.finish(), if hide_start_stop { data.into() } else { whole }))
}
