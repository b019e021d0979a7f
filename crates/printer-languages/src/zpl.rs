use crate::{Finishing, GapType, HEX, LabelSettings, Raster, put};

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
        let mut above = None;
        for row in band.chunks_exact(stride) {
            if above.replace(row) == Some(row) {
                out.push(b':');
            } else {
                run_length_row(row, &mut out);
            }
        }
        put!(out, "^FS");
    }
    out
}

/// Never uses `!` for a black rest of a row, which several readers get wrong.
fn run_length_row(row: &[u8], out: &mut Vec<u8>) {
    let inked = row.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut digits = row[..inked].iter().flat_map(|byte| [byte >> 4, byte & 15]).peekable();
    while let Some(digit) = digits.next() {
        let mut count = 1;
        while count < 419 && digits.next_if_eq(&digit).is_some() {
            count += 1;
        }
        if count >= 20 {
            out.push(b'f' + (count / 20) as u8);
        }
        if count > 1 && count % 20 > 0 {
            out.push(b'F' + (count % 20) as u8);
        }
        out.push(HEX[usize::from(digit)]);
    }
    if inked < row.len() {
        out.push(b',');
    }
}
