use crate::encoder::{BAND_BYTES, runs};
use crate::{GapType, HEX, LabelSettings, Raster, put};

/// On stock with gaps or marks, a picture must end this far before the label does, or the next label is skipped.
const END_MARGIN_MM: f64 = 1.5;

pub fn label(settings: &LabelSettings, raster: &Raster, copies: u32, out: &mut Vec<u8>) {
    let resolution = if settings.dpi == 203.0 { 200.0 } else { settings.dpi.round() };
    let raster = match settings.gap_type {
        GapType::Gap | GapType::Mark => &raster.clone().without_blank_end(settings.dots(END_MARGIN_MM) as u32),
        GapType::Continuous | GapType::Printer => raster,
    };
    for run in runs(copies, 1024) {
        put!(out, "! 0 {resolution} {resolution} {} {run}\r\nPAGE-WIDTH {}\r\n", raster.height(), raster.width());
        // By default the printer discards the label at which its paper runs out.
        put!(out, "ON-OUT-OF-PAPER WAIT\r\n");
        match settings.gap_type {
            GapType::Continuous => put!(out, "JOURNAL\r\n"),
            GapType::Gap => put!(out, "GAP-SENSE\r\n"),
            GapType::Mark => put!(out, "BAR-SENSE\r\n"),
            GapType::Printer => {}
        }
        if let Some(darkness) = settings.darkness {
            // TONE runs from -99 to 200 around the standard, which is a template's 5.
            let step = i32::from(darkness) - 5;
            put!(out, "TONE {}\r\n", if step < 0 { step * 99 / 5 } else { step * 200 / 9 });
        }
        if let Some(speed) = settings.speed {
            put!(out, "SPEED {}\r\n", speed + 1);
        }
        // Hex rather than CG's binary, in which a status query could occur by chance.
        for (top, band) in raster.bands(BAND_BYTES / 2, usize::MAX) {
            put!(out, "EG {} {} 0 {top} ", raster.stride(), band.len() / raster.stride());
            out.extend(band.iter().flat_map(|&byte| [HEX[usize::from(byte >> 4)], HEX[usize::from(byte & 15)]]));
            put!(out, "\r\n");
        }
        if settings.gap_type != GapType::Continuous {
            put!(out, "FORM\r\n");
        }
        put!(out, "PRINT\r\n");
    }
}
