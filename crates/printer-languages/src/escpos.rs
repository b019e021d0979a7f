use crate::encoder::{BAND_BYTES, runs};
use crate::{GapType, LabelSettings, Raster};

/// Low-cost models take no taller image in one command.
const BAND_ROWS: usize = 255;

/// Feeds to the cutter, and cuts if there is one.
pub const CUT: &[u8] = b"\x1DVB\0";

pub fn set_up(settings: &LabelSettings, out: &mut Vec<u8>) {
    out.extend_from_slice(b"\x1B@");
    if let Some(darkness) = settings.darkness {
        // GS ( K takes -6 to 6 around the standard density, which is a template's 5.
        let step = (i16::from(darkness) - 5).min(6) as u8;
        out.extend_from_slice(&[0x1D, b'(', b'K', 2, 0, 49, step]);
    }
    if let Some(speed) = settings.speed {
        out.extend_from_slice(&[0x1D, b'(', b'K', 2, 0, 50, speed * 2 + 1]);
    }
}

pub fn label(settings: &LabelSettings, raster: &Raster, out: &mut Vec<u8>) {
    for (_, band) in raster.bands(BAND_BYTES, BAND_ROWS) {
        out.extend_from_slice(b"\x1Dv0\0");
        out.extend_from_slice(&(raster.stride() as u16).to_le_bytes());
        out.extend_from_slice(&((band.len() / raster.stride()) as u16).to_le_bytes());
        out.extend_from_slice(band);
    }
    match settings.gap_type {
        GapType::Gap | GapType::Mark => out.extend_from_slice(b"\x1D\x0C"),
        // A receipt printer has no setting of its own to fall back on, so both leave room to cut.
        GapType::Continuous | GapType::Printer => {
            runs(settings.dots(settings.gap()) as u32, 255).for_each(|dots| out.extend([0x1B, b'J', dots as u8]));
        }
    }
}
