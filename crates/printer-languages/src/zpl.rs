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
        // No row is longer than its digits, and a run is written as four bytes.
        let start = out.len();
        out.resize(start + 2 * band.len() + 4, 0);
        let mut text = RunText { bytes: &mut out, at: start };
        let mut above = None;
        for row in band.chunks_exact(stride) {
            if above.replace(row).is_some_and(|above| is_same(above, row)) {
                text.push(b':');
            } else {
                text.row(row);
            }
        }
        let end = text.at;
        out.truncate(end);
        put!(out, "^FS");
    }
    out
}

fn is_same(above: &[u8], row: &[u8]) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    above.iter().zip(row).fold(0, |differing, (above, byte)| differing | (above ^ byte)) == 0
}

/// The most digits that one count stands for.
const LONGEST_RUN: usize = 419;

/// The letters of each count, the first of them lowest, and their number: one for its twenties, and one for the rest.
const COUNTS: [(u16, u8); LONGEST_RUN + 1] = {
    let mut counts = [(0, 0); LONGEST_RUN + 1];
    let mut count = 2;
    while count <= LONGEST_RUN {
        let twenties = b'f' as u16 + (count / 20) as u16;
        let rest = b'F' as u16 + (count % 20) as u16;
        counts[count] = match (count / 20, count % 20) {
            (0, _) => (rest, 1),
            (_, 0) => (twenties, 1),
            _ => (twenties | rest << 8, 2),
        };
        count += 1;
    }
    counts
};

/// The lowest bit of each of a word's 16 digits.
const EACH_DIGIT: u64 = 0x1111_1111_1111_1111;

/// The first 16 hexadecimal digits of `bytes`, the first of them lowest.
fn digits_of(bytes: &[u8]) -> u64 {
    let word = match bytes.first_chunk() {
        Some(whole) => u64::from_le_bytes(*whole),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let low_digits = 0x0F0F_0F0F_0F0F_0F0F;
    (word >> 4 & low_digits) | (word & low_digits) << 4
}

/// Rows as runs of hexadecimal digits, in a buffer that is long enough.
struct RunText<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl RunText<'_> {
    fn push(&mut self, letter: u8) {
        self.bytes[self.at] = letter;
        self.at += 1;
    }

    /// Finds the runs a word at a time, because a test of each digit would mostly be mispredicted.
    /// Never uses `!` for a black rest of a row, which several readers get wrong.
    #[inline]
    fn row(&mut self, row: &[u8]) {
        let inked = row.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut digit = u64::from(row[0] >> 4);
        let mut run_start = 0;
        for first_byte in (0..inked).step_by(8) {
            let digits = digits_of(&row[first_byte..]);
            let differing = digits ^ (digits << 4 | digit);
            let within = EACH_DIGIT >> (8 * (first_byte + 8).saturating_sub(inked));
            let mut starts = (differing | differing >> 1 | differing >> 2 | differing >> 3) & within;
            while starts != 0 {
                let bit = starts.trailing_zeros();
                let next_start = 2 * first_byte + bit as usize / 4;
                self.run(digit, next_start - run_start);
                digit = digits >> bit & 15;
                run_start = next_start;
                starts &= starts - 1;
            }
        }
        if inked > 0 {
            self.run(digit, 2 * inked - run_start);
        }
        if inked < row.len() {
            self.push(b',');
        }
    }

    #[inline(always)]
    fn run(&mut self, digit: u64, mut count: usize) {
        while count > LONGEST_RUN {
            self.short_run(digit, LONGEST_RUN);
            count -= LONGEST_RUN;
        }
        self.short_run(digit, count);
    }

    #[inline(always)]
    fn short_run(&mut self, digit: u64, count: usize) {
        let (letters, length) = COUNTS[count];
        let text = u32::from(letters) | u32::from(HEX[digit as usize & 15]) << (8 * length);
        self.bytes[self.at..][..4].copy_from_slice(&text.to_le_bytes());
        self.at += usize::from(length) + 1;
    }
}
