//! Brother's raster commands, for the QL and the P-touch series.

use crate::blocks::BLOCK_BYTES;
use crate::catalogue::{Band, Family};
use crate::part::Part;
use crate::placing::{Placement, columns_as_rows, mirrored_rows};
use crate::{Finishing, Invalid, Roll, Stock};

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

/// A page, all but the command that prints it.
pub fn page(stock: &Stock, part: &Part, is_first: bool, out: &mut Vec<u8>) -> Result<(), Invalid> {
    let (Some(model), Some(roll @ Roll { band: Some(band), .. })) = (stock.model, stock.roll) else {
        return Err(Invalid("A Brother needs its model and its roll".into()));
    };
    let finishing = stock.profile.finishing;
    let cuts_each = matches!(finishing, Finishing::Printer | Finishing::Cut);
    let auto_cut = [0x1B, b'i', b'M', if cuts_each { 0x40 } else { 0 }];
    if is_first {
        out.extend(reset());
    }
    let row_bytes = (model.head_dots / 8) as u8;
    let (_, length) = stock.across_and_along(part);
    let layout = if let Family::Ql(ql) = model.family {
        let rows = band.rows.unwrap_or(length.max(ql.least_rows));
        if ql.has_modes {
            out.extend_from_slice(RASTER_MODE);
        }
        media(CHECK_ALL, if band.rows.is_some() { DIE_CUT } else { CONTINUOUS }, roll, rows, is_first, out);
        if ql.has_cutter {
            let cut_at_end = if finishing == Finishing::Tear { 0 } else { 0x08 };
            out.extend(auto_cut);
            out.extend([0x1B, b'i', b'A', 1]);
            out.extend([0x1B, b'i', b'K', cut_at_end | u8::from(band.has_red)]);
        }
        out.extend([0x1B, b'i', b'd', if band.rows.is_some() { 0 } else { 35 }, 0]);
        // Rows are not compressed, since half of the models cannot unpack them.
        let commands: &[&[u8]] =
            if band.has_red { &[&[0x77, 1, row_bytes], &[0x77, 2, row_bytes]] } else { &[&[0x67, 0, row_bytes]] };
        Layout::new(commands, row_bytes, band.lead + ql.extra_lead, rows)
    } else {
        // In dots of 180 dpi, a page is at least 31 long and its margin 14.
        let scale = (model.dpi / 180.0) as u8;
        let rows = length.max(31 * u32::from(scale));
        out.extend_from_slice(RASTER_MODE);
        media(CHECK_WIDTH, 0, roll, rows, is_first, out);
        out.extend(auto_cut);
        // Without this the last label would stay inside the printer until the next job.
        out.extend([0x1B, b'i', b'K', 0x08]);
        out.extend([0x1B, b'i', b'd', 14 * scale, 0]);
        // The PT-E550W cuts only in PackBits mode. A row is so short that one literal run serves.
        out.extend_from_slice(b"M\x02");
        Layout::new(&[&[b'G', row_bytes + 1, 0, row_bytes - 1]], row_bytes, band.lead, rows)
    };
    layout.write(stock, part, band, out);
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

/// The rows of a page. Each is as wide as the whole head, and runs from right to left.
struct Layout {
    /// The commands of a row, with white dots up to four bytes. Black dots follow the first.
    commands: Vec<u32>,
    /// From one row to the next, in bytes.
    step: usize,
    /// The dots before the roll's band, the first command's included.
    lead: usize,
    rows: usize,
}

impl Layout {
    /// Each command is followed by `row_bytes` of dots.
    fn new(commands: &[&[u8]], row_bytes: u8, lead: u32, rows: u32) -> Self {
        let command_bytes = commands[0].len();
        let each = command_bytes + usize::from(row_bytes);
        let as_word = |command: &&[u8]| command.iter().rev().fold(0, |word, &byte| (word << 8) | u32::from(byte));
        let lead = 8 * command_bytes + lead as usize;
        Self {
            commands: commands.iter().map(as_word).collect(),
            step: each * commands.len(),
            lead,
            rows: rows as usize,
        }
    }

    /// The label goes in the middle of the band and of the page.
    #[inline(never)]
    fn write(&self, stock: &Stock, part: &Part, band: &Band, out: &mut Vec<u8>) {
        let (across, along) = stock.across_and_along(part);
        let placement = Placement { step: self.step, left: self.lead + (band.dots - across).div_ceil(2) as usize };
        let start = out.len();
        out.reserve((self.rows + 1) * self.step + BLOCK_BYTES);
        out.resize(start + (self.rows - along as usize) / 2 * self.step, 0);
        if stock.is_turned {
            columns_as_rows(part, false, placement, out);
        } else {
            mirrored_rows(part, placement, out);
        }
        out.resize(start + self.rows * self.step, 0);
        let each = self.step / self.commands.len();
        for (place, &command) in (start..).step_by(each).zip(&self.commands) {
            for row in out[place..].chunks_mut(self.step).filter_map(|row| row.first_chunk_mut()) {
                *row = (u32::from_le_bytes(*row) | command).to_le_bytes();
            }
        }
    }
}
