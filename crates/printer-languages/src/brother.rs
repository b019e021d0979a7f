//! Brother's raster commands, for the QL and the P-touch series.

use crate::catalogue::{Band, Family};
use crate::raster::is_white;
use crate::{Finishing, Invalid, Model, Raster, Roll, Stock};

/// The longest label on a continuous roll.
pub const LONGEST_MM: f64 = 1000.0;

/// Zeros complete any command that was cut short, and `ESC @` then drops the unfinished page.
pub fn reset() -> Vec<u8> {
    [&[0; 400][..], b"\x1B@"].concat()
}

/// Prints the page that has been sent.
pub fn print(is_last: bool) -> &'static [u8] {
    if is_last { b"\x1A" } else { b"\x0C" }
}

/// A page, all but the command that prints it. `raster` is no larger than the roll's band.
pub fn page(stock: &Stock, raster: &Raster, is_first: bool, out: &mut Vec<u8>) -> Result<(), Invalid> {
    let (Some(model), Some(roll @ Roll { band: Some(band), .. })) = (stock.model, stock.roll) else {
        return Err(Invalid("A Brother needs its model and its roll".into()));
    };
    let finishing = stock.profile.finishing;
    let cuts_each = matches!(finishing, Finishing::Printer | Finishing::Cut);
    let auto_cut = [0x1B, b'i', b'M', if cuts_each { 0x40 } else { 0 }];
    if is_first {
        out.extend(reset());
    }
    if let Family::Ql(ql) = model.family {
        let page = on_whole_head(model, band, ql.extra_lead, ql.least_rows, raster)?;
        if ql.has_modes {
            out.extend_from_slice(RASTER_MODE);
        }
        let kind = if band.rows.is_some() { DIE_CUT } else { CONTINUOUS };
        media(CHECK_ALL, kind, roll, page.height(), is_first, out);
        if ql.has_cutter {
            let cut_at_end = if finishing == Finishing::Tear { 0 } else { 0x08 };
            out.extend(auto_cut);
            out.extend([0x1B, b'i', b'A', 1]);
            out.extend([0x1B, b'i', b'K', cut_at_end | u8::from(band.has_red)]);
        }
        out.extend([0x1B, b'i', b'd', if band.rows.is_some() { 0 } else { 35 }, 0]);
        ql_rows(&page, band.has_red, out);
    } else {
        // In dots of 180 dpi, a page is at least 31 long and its margin 14.
        let scale = (model.dpi / 180.0) as u8;
        let page = on_whole_head(model, band, 0, 31 * u32::from(scale), raster)?;
        out.extend_from_slice(RASTER_MODE);
        media(CHECK_WIDTH, 0, roll, page.height(), is_first, out);
        out.extend(auto_cut);
        // Without this the last label would stay inside the printer until the next job.
        out.extend([0x1B, b'i', b'K', 0x08]);
        out.extend([0x1B, b'i', b'd', 14 * scale, 0]);
        tape_rows(&page, out);
    }
    Ok(())
}

const RASTER_MODE: &[u8] = b"\x1Bia\x01";
const CONTINUOUS: u8 = 0x0A;
const DIE_CUT: u8 = 0x0B;
/// The printer is to refuse a roll of another kind, width or length.
const CHECK_ALL: u8 = 0xCE;
/// Any kind of tape will do.
const CHECK_WIDTH: u8 = 0x84;

/// A roll's width and length as the commands and the status give them.
pub fn size_of(roll: &Roll) -> [u8; 2] {
    [roll.width_mm as u8, roll.length_mm.unwrap_or(0.0) as u8]
}

fn media(checks: u8, kind: u8, roll: &Roll, rows: u32, is_first: bool, out: &mut Vec<u8>) {
    out.extend([0x1B, b'i', b'z', checks, kind]);
    out.extend(size_of(roll));
    out.extend(rows.to_le_bytes());
    out.extend([u8::from(!is_first), 0]);
}

/// The label in the middle of its band. The lead is at the right, since each row is sent mirrored.
fn on_whole_head(
    model: &Model,
    band: &Band,
    extra_lead: u32,
    least_rows: u32,
    raster: &Raster,
) -> Result<Raster, Invalid> {
    let rows = band.rows.unwrap_or(raster.height().max(least_rows));
    let mut page = Raster::blank(model.head_dots, rows)?;
    let left = model.head_dots - extra_lead - band.lead - band.dots + (band.dots - raster.width()) / 2;
    page.draw(raster, left.into(), ((rows - raster.height()) / 2).into());
    Ok(page)
}

fn mirrored(row: &[u8]) -> impl Iterator<Item = u8> {
    row.iter().rev().map(|byte| byte.reverse_bits())
}

/// Not compressed, since half of the models cannot unpack.
fn ql_rows(page: &Raster, has_red: bool, out: &mut Vec<u8>) {
    let length = page.stride() as u8;
    out.reserve(page.bits().len() + 3 * page.height() as usize + 1);
    for row in page.rows() {
        out.extend(if has_red { [0x77, 1, length] } else { [0x67, 0, length] });
        out.extend(mirrored(row));
        if has_red {
            out.extend([0x77, 2, length]);
            out.resize(out.len() + row.len(), 0);
        }
    }
}

/// The PT-E550W cuts only in PackBits mode. A row is so short that one literal run serves.
fn tape_rows(page: &Raster, out: &mut Vec<u8>) {
    let length = page.stride() as u8;
    out.extend_from_slice(b"M\x02");
    for row in page.rows() {
        if is_white(row) {
            out.push(b'Z');
        } else {
            out.extend([b'G', length + 1, 0, length - 1]);
            out.extend(mirrored(row));
        }
    }
}
