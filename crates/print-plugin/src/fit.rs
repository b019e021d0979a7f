//! Fits a label to one printer: its offset and the width of its head.

use printer_languages::{LabelSettings, Raster};

use crate::error::{Answer, ErrorCode};
use crate::printers::PrinterProfile;

/// Moves whole dots only. A label wider than the head is centred on it, and refused if that would cost ink.
pub fn fit(raster: Raster, profile: &PrinterProfile, settings: &LabelSettings) -> Answer<Raster> {
    let full = i64::from(raster.width());
    let width = profile.head_width_mm.map_or(full, |mm| settings.dots(mm).min(full));
    let right = settings.dots(profile.offset_x_mm);
    let down = settings.dots(profile.offset_y_mm);
    if width == full && right == 0 && down == 0 {
        return Ok(raster);
    }
    let margin = (full - width) / 2;
    let has_ink = |x| (0..raster.height()).any(|y| raster.is_black(x, y.into()));
    if (0..margin).chain(margin + width..full).any(has_ink) {
        let label = settings.width_mm;
        let head = profile.head_width_mm.unwrap_or_default();
        let message = format!("The label is {label} mm wide and has ink outside the {head} mm that the head can print");
        return Err(ErrorCode::LabelTooWide.because(message));
    }
    let moved = |x: u32, y: u32| raster.is_black(i64::from(x) + margin - right, i64::from(y) - down);
    Ok(Raster::from_fn(width as u32, raster.height(), moved)?)
}
