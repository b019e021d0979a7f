use crate::zpl_runs::append_rows;
use crate::{Finishing, GapType, LabelSettings, Raster, put};

/// The most that ^GF's counts are documented to hold.
const FIELD_BYTES: usize = 99_999;

/// Undoes what another program may have left: a picture kept for the next label, half density, and other units.
/// It is a format of its own, because `^MC` clears the picture only at a format's end.
pub const SET_UP: &[u8] = b"^XA^MUD,300,300^MCY^JMA^XZ\n";

/// A label's format, up to its fields.
pub fn begin(settings: &LabelSettings, finishing: Finishing, (width, height): (u32, u32), out: &mut Vec<u8>) {
    if let Some(darkness) = settings.darkness {
        put!(out, "~SD{:02}", (u32::from(darkness) * 30 + 7) / 14);
    }
    // Origin, orientation, mirror and reverse outlive the job that set them.
    put!(out, "^XA^PW{width}^LL{height}^LH0,0^LS0^PON^PMN^LRN");
    out.extend_from_slice(match settings.gap_type {
        GapType::Continuous => b"^MNN",
        GapType::Gap => b"^MNY",
        GapType::Mark => b"^MNM",
        GapType::Printer => b"",
    });
    if settings.darkness.is_some() {
        put!(out, "^MD0");
    }
    if let Some(speed) = settings.speed {
        put!(out, "^PR{}", speed + 2);
    }
    out.extend_from_slice(match finishing {
        Finishing::Printer => b"",
        Finishing::Tear => b"^MMT",
        Finishing::Peel => b"^MMP",
        Finishing::Cut | Finishing::CutLast => b"^MMC",
    });
}

/// The end of a format. `^XB` keeps a printer that is set to cut from cutting.
pub fn end(copies: u32, finishing: Finishing, is_last: bool, out: &mut Vec<u8>) {
    match finishing {
        Finishing::CutLast if is_last => put!(out, "^PQ{copies},{copies},0,Y^XZ\n"),
        Finishing::CutLast => put!(out, "^XB^PQ{copies}^XZ\n"),
        _ => put!(out, "^PQ{copies}^XZ\n"),
    }
}

/// The dots, as graphic fields.
pub fn fields(raster: &Raster) -> Vec<u8> {
    let stride = raster.stride();
    let mut out = Vec::new();
    for (top, band) in raster.bands(FIELD_BYTES, usize::MAX) {
        put!(out, "^FO0,{top}^GFA,{0},{0},{stride},", band.len());
        append_rows(band, stride, &mut out);
        put!(out, "^FS");
    }
    out
}
