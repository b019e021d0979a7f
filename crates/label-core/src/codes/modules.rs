use std::borrow::Cow;
use std::ops::Range;

/// A grid of dark and light modules. Each row is whole words, high bit leftmost, spare bits clear.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Modules {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

const LEFTMOST: u64 = 1 << 63;

impl Modules {
    /// A light grid.
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, words: vec![0; width.div_ceil(64) * height] }
    }

    /// Modules across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The words of row `y`.
    pub fn row(&self, y: usize) -> &[u64] {
        let stride = self.width.div_ceil(64);
        &self.words[y * stride..][..stride]
    }

    /// Whether the module at column `x` of row `y` is dark.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.row(y)[x / 64] & (LEFTMOST >> (x % 64)) != 0
    }

    /// The dark runs of row `y`, left to right.
    pub fn runs(&self, y: usize) -> impl Iterator<Item = Range<usize>> + '_ {
        let row = self.row(y);
        let mut at = 0;
        std::iter::from_fn(move || {
            let start = next_set(row, at, 0)?;
            at = next_set(row, start, !0).unwrap_or(self.width);
            Some(start..at)
        })
    }

    /// The grid after so many quarter turns clockwise.
    pub fn turned(&self, turns: u8) -> Cow<'_, Self> {
        if turns == 0 {
            return Cow::Borrowed(self);
        }
        let Self { width, height, .. } = *self;
        let mut turned = if turns == 2 { Self::new(width, height) } else { Self::new(height, width) };
        for y in 0..height {
            for (index, mut word) in self.row(y).iter().copied().enumerate() {
                while word != 0 {
                    let x = 64 * index + 63 - word.trailing_zeros() as usize;
                    word &= word - 1;
                    let (x, y) = match turns {
                        1 => (height - 1 - y, x),
                        2 => (width - 1 - x, height - 1 - y),
                        _ => (y, width - 1 - x),
                    };
                    turned.put(x, y, 1, 1);
                }
            }
        }
        Cow::Owned(turned)
    }

    /// All rows, for an encoder that works on words.
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Darkens the modules from (`x`, `y`) rightwards as the low `count` bits of `pattern` say.
    pub(super) fn put(&mut self, x: usize, y: usize, pattern: u32, count: usize) {
        let at = y * self.width.div_ceil(64) + x / 64;
        let aligned = u64::from(pattern) << (64 - count);
        let shift = x % 64;
        self.words[at] |= aligned >> shift;
        if shift + count > 64 {
            self.words[at + 1] |= aligned << (64 - shift);
        }
    }
}

/// The first bit at or after `from` that is set in `row ^ flip`.
fn next_set(row: &[u64], from: usize, flip: u64) -> Option<usize> {
    let mut index = from / 64;
    let mut word = (row.get(index)? ^ flip) & (!0 >> (from % 64));
    while word == 0 {
        index += 1;
        word = row.get(index)? ^ flip;
    }
    Some(index * 64 + word.leading_zeros() as usize)
}
