//! DYMO LabelWriter. The 450 and the 550 series share little but their form feeds, and `ESC @` reboots a 550.

use crate::part::Part;
use crate::placing::Placement;
use crate::{GapType, Raster, Stock};

/// More than the longest row of a 450, which then waits for a command's letter.
pub const RESYNCHRONIZE: &[u8] = &[0x1B; 157];
/// Feeds the next label to the head.
pub const SHORT_FEED: &[u8] = b"\x1BG";
/// Feeds the label to the tear bar.
pub const FULL_FEED: &[u8] = b"\x1BE";
/// A 550 takes a job only from the computer that has its lock. It answers with its status.
pub const LOCK: &[u8] = b"\x1BA\x01";
/// Ends a 550's job, and gives up the lock.
pub const END_JOB: &[u8] = b"\x1BQ";

/// Printing starts some way into a label, so its last rows would run over the gap. This many white ones are left out.
const END_MARGIN_MM: f64 = 6.0;
/// A 450 looks this far beyond a label's end for the start of the next.
const SEARCH_MM: f64 = 12.0;

/// The label as it passes the head. A roll lies against the head's left end, so a narrower label is moved to its middle.
/// Each row begins with `lead` more white dots.
fn on_roll(stock: &Stock, part: &Part, lead: u32) -> Raster {
    let (across, _) = stock.across_and_along(part);
    let roll_width = match (stock.model, stock.roll) {
        (Some(model), Some(roll)) => model.head_dots.min(stock.settings.dots(roll.width_mm) as u32),
        _ => across,
    };
    let width = lead + roll_width;
    let left = lead + (roll_width - across) / 2;
    let mut bits = Vec::new();
    stock.place(part, Placement { step: width.div_ceil(8) as usize, left: left as usize }, &mut bits);
    Raster::from_rows(width, bits)
        .without_blank_end(stock.roll.map_or(0, |_| stock.settings.dots(END_MARGIN_MM) as u32))
}

/// A label for a 450, without its form feed.
pub fn label_450(stock: &Stock, part: &Part, is_first: bool, out: &mut Vec<u8>) {
    let settings = &stock.settings;
    if is_first {
        let density = b"cdeg"[usize::from(settings.density(0, 2, 3))];
        out.extend([0x1B, b'@', 0x1B, density, 0x1B, b'h']);
    }
    // The first byte of each row makes room for its command.
    let page = on_roll(stock, part, 8);
    let length = match stock.roll.and_then(|roll| roll.length_mm) {
        None if settings.gap_type == GapType::Continuous => u16::MAX,
        None => (i64::from(page.height()) + settings.dots(SEARCH_MM)) as u16,
        Some(length_mm) => settings.dots(length_mm + SEARCH_MM) as u16,
    };
    out.extend([0x1B, b'D', page.stride() as u8 - 1, 0x1B, b'L']);
    out.extend(length.to_be_bytes());
    let start = out.len();
    out.reserve(page.bits().len() + SHORT_FEED.len());
    out.extend_from_slice(page.bits());
    out[start..].iter_mut().step_by(page.stride()).for_each(|command| *command = 0x16);
}

/// Begins a job on a 550 whose lock is held.
pub fn begin_550(stock: &Stock, out: &mut Vec<u8>) {
    out.extend_from_slice(b"\x1Bs\x01\0\0\0\x1Bh");
    out.extend([0x1B, b'C', stock.settings.density(70, 100, 130)]);
}

/// A label for a 550, without its form feed. `index` counts the job's labels from 0.
pub fn label_550(stock: &Stock, part: &Part, index: u32, out: &mut Vec<u8>) {
    let page = on_roll(stock, part, 0);
    out.reserve(page.bits().len() + 32);
    out.extend_from_slice(b"\x1Bn");
    out.extend((index as u16).to_le_bytes());
    out.extend_from_slice(b"\x1BD\x01\x02");
    out.extend(page.height().to_le_bytes());
    out.extend((page.stride() as u32 * 8).to_le_bytes());
    out.extend_from_slice(page.bits());
}
