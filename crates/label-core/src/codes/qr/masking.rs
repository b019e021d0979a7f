//! Chooses a symbol's mask. The symbol is held in a grid of machine words, so that 64 modules are scored at a time.
//!
//! Line `n` of a grid is row `n` of the symbol followed by column `n`. Reading down the lines,
//! each bit position then runs along one column or one row, so the penalty rules need no shifts.
//! The lines are cut into strips of one word, stored one strip after another.

use super::frame::Frame;
use crate::codes::Modules;

const MAX_SIDE: usize = 177;
/// The light modules that make a finder-like pattern count. Beyond the symbol all is light.
const MARGIN: usize = 4;

/// Places and masks the data of the symbols of one version and level.
pub(super) struct Masker {
    side: usize,
    /// For each data bit, its two places in the grid, counted in bits from the lowest.
    places: Vec<[u32; 2]>,
    /// For each mask, the grid of a symbol whose data bits are all 0.
    blanks: [Vec<u64>; 8],
}

impl Masker {
    pub(super) fn new(frame: &Frame) -> Self {
        let side = frame.side;
        let place = |line: usize, position: usize| ((position / 64 * side + line) * 64 + 63 - position % 64) as u32;
        let places = |(x, y): (usize, usize)| [place(y, x), place(x, side + y)];
        let mut blanks: [_; 8] = std::array::from_fn(|_| vec![0; (2 * side).div_ceil(64) * side]);
        for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
            let masks = frame.dark_masks(x, y);
            for (_, blank) in blanks.iter_mut().enumerate().filter(|(mask, _)| masks >> mask & 1 == 1) {
                darken(blank, places((x, y)));
            }
        }
        Self { side, places: frame.data_modules().map(places).collect(), blanks }
    }

    /// The symbol for `codewords` under `mask`, or under the mask with the lowest penalty.
    pub(super) fn symbol(&self, codewords: &[u8], mask: Option<usize>) -> Modules {
        let mut data = vec![0; self.blanks[0].len()];
        for (&chunk, places) in codewords.as_chunks().0.iter().zip(self.places.chunks(64)) {
            let mut bits = u64::from_be_bytes(chunk);
            while bits != 0 {
                darken(&mut data, places[63 - bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
        let blank = &self.blanks[mask.unwrap_or_else(|| self.best_mask(&data))];
        let mut modules = Modules::new(self.side, self.side);
        let stride = self.side.div_ceil(64);
        for strip in 0..stride {
            let within = leading(self.side, strip);
            let from = strip * self.side;
            for y in 0..self.side {
                modules.words_mut()[y * stride + strip] = (data[from + y] ^ blank[from + y]) & within;
            }
        }
        modules
    }

    fn best_mask(&self, data: &[u64]) -> usize {
        let side = self.side;
        let mut padded = [0; MAX_SIDE + 2 * MARGIN];
        let padded = &mut padded[..side + 2 * MARGIN];
        let penalty = |mask: &usize| {
            let blank = &self.blanks[*mask];
            let mut penalty = 0;
            let mut dark = 0;
            for (strip, (words, blanks)) in data.chunks(side).zip(blank.chunks(side)).enumerate() {
                for ((line, word), blank) in padded[MARGIN..].iter_mut().zip(words).zip(blanks) {
                    *line = word ^ blank;
                    dark += line.count_ones() as usize;
                }
                let lines = &padded[MARGIN..][..side];
                penalty += runs(lines, leading(2 * side, strip)) + finders(padded);
                if strip * 64 < side {
                    penalty += squares(lines, leading(side - 1, strip));
                }
                if strip * 64 + 64 < side {
                    // The squares that lie across the seam with the next strip.
                    let next = |y: usize| data[(strip + 1) * side + y] ^ blank[(strip + 1) * side + y];
                    let seam: Vec<u64> = (0..side).map(|y| lines[y] << 63 | next(y) >> 1).collect();
                    penalty += squares(&seam, 1 << 63);
                }
            }
            // The grid holds each module twice.
            penalty + 10 * (dark.abs_diff(side * side) * 10 / (side * side)) as u32
        };
        (0..8).min_by_key(penalty).unwrap_or(0)
    }
}

#[inline(always)]
fn darken(grid: &mut [u64], [in_row, in_column]: [u32; 2]) {
    grid[in_row as usize / 64] |= 1 << (in_row % 64);
    grid[in_column as usize / 64] |= 1 << (in_column % 64);
}

/// Those bits of a strip that lie among the first `count` of a line.
fn leading(count: usize, strip: usize) -> u64 {
    !u64::MAX.checked_shr(count.saturating_sub(strip * 64) as u32).unwrap_or(0)
}

/// A run of five or more alike costs its length less two.
fn runs(lines: &[u64], within: u64) -> u32 {
    let mut fives = 0;
    let mut begun = 0;
    let mut before = 0;
    for line in lines.windows(5) {
        let five = within & !((line[0] ^ line[1]) | (line[1] ^ line[2]) | (line[2] ^ line[3]) | (line[3] ^ line[4]));
        fives += five.count_ones();
        begun += (five & !before).count_ones();
        before = five;
    }
    fives + 2 * begun
}

/// Each square of four alike costs 3. `within` marks the squares' left columns.
fn squares(lines: &[u64], within: u64) -> u32 {
    let alike = |pair: &[u64]| {
        let down = pair[0] ^ pair[1];
        (within & !1 & !(down | down << 1 | (pair[0] ^ pair[0] << 1))).count_ones()
    };
    3 * lines.windows(2).map(alike).sum::<u32>()
}

/// Each 1011101 with four light modules before or after it costs 40.
fn finders(padded: &[u64]) -> u32 {
    let found = |line: &[u64]| {
        let pattern = line[4] & line[6] & line[7] & line[8] & line[10] & !(line[5] | line[9]);
        let hemmed = (line[0] | line[1] | line[2] | line[3]) & (line[11] | line[12] | line[13] | line[14]);
        (pattern & !hemmed).count_ones()
    };
    40 * padded.windows(7 + 2 * MARGIN).map(found).sum::<u32>()
}
