use crate::encoder::{BAND_BYTES, runs};
use crate::{Finishing, GapType, LabelSettings, Raster, decimal, put};

/// The most that `GAP` and `BLINE` take.
const MAX_GAP_MM: f64 = 25.4;

pub fn set_up(settings: &LabelSettings, finishing: Finishing, raster: &Raster, out: &mut Vec<u8>) {
    let (width, height) = settings.size_of(raster);
    put!(out, "SIZE {} mm,{} mm\r\n", decimal(width), decimal(height));
    let gap = decimal(settings.gap().min(MAX_GAP_MM));
    match settings.gap_type {
        GapType::Continuous => put!(out, "GAP 0 mm,0 mm\r\n"),
        GapType::Gap => put!(out, "GAP {gap} mm,0 mm\r\n"),
        GapType::Mark => put!(out, "BLINE {gap} mm,0 mm\r\n"),
        GapType::Printer => {}
    }
    if let Some(darkness) = settings.darkness {
        put!(out, "DENSITY {}\r\n", (u32::from(darkness) * 15 + 7) / 14);
    }
    if let Some(speed) = settings.speed {
        put!(out, "SPEED {}\r\n", speed + 2);
    }
    // A printer keeps these settings through a power cycle, so each choice states them all.
    out.extend_from_slice(match finishing {
        Finishing::Printer => b"",
        Finishing::Tear => b"SET CUTTER OFF\r\nSET PEEL OFF\r\nSET TEAR ON\r\n",
        Finishing::Peel => b"SET CUTTER OFF\r\nSET PEEL ON\r\n",
        Finishing::Cut => b"SET PEEL OFF\r\nSET CUTTER 1\r\n",
        Finishing::CutLast => b"SET PEEL OFF\r\nSET CUTTER OFF\r\n",
    });
    put!(out, "DIRECTION 0,0\r\nREFERENCE 0,0\r\n");
}

pub fn picture(raster: &Raster, invert: bool, out: &mut Vec<u8>) {
    // In TSPL a 0 is black.
    let flip = if invert { 0x00 } else { 0xFF };
    put!(out, "CLS\r\n");
    for (top, band) in raster.bands(BAND_BYTES, usize::MAX) {
        put!(out, "BITMAP 0,{top},{},{},0,", raster.stride(), band.len() / raster.stride());
        out.extend(band.iter().map(|byte| byte ^ flip));
        put!(out, "\r\n");
    }
}

pub fn print(copies: u32, cuts_after: bool, out: &mut Vec<u8>) {
    if cuts_after {
        put!(out, "SET CUTTER BATCH\r\n");
    }
    runs(copies, 65_535).for_each(|run| put!(out, "PRINT 1,{run}\r\n"));
}
