use std::cell::OnceCell;

use super::Bitmap;
use crate::geometry::before_turning;

/// The dots of a row that one word holds. Shifted by up to 7, they still fit in it.
const STRIP: usize = 24;

/// A 1-bit picture, cut in upright strips so that each row of a strip is painted by one write.
#[derive(Debug, Default)]
pub(crate) struct Stamp {
    pub width: i32,
    pub height: i32,
    /// Strip after strip, row after row. A word has its bytes as a page does, the leftmost lowest.
    words: Vec<u32>,
    turned: [OnceCell<Box<Stamp>>; 3],
}

impl Stamp {
    pub fn from_fn(width: i32, height: i32, dark: impl Fn(usize, usize) -> bool) -> Self {
        let mut words = Vec::with_capacity((width as usize).div_ceil(STRIP) * height as usize);
        for left in (0..width as usize).step_by(STRIP) {
            let count = STRIP.min(width as usize - left);
            let word = |y| (0..count).fold(0, |word, x| word | u32::from(dark(left + x, y)) << (31 - x));
            words.extend((0..height as usize).map(word).map(u32::swap_bytes));
        }
        Self { width, height, words, turned: Default::default() }
    }

    /// From rows laid out like a page's.
    pub fn from_rows(width: i32, height: i32, bits: &[u8]) -> Self {
        let stride = (width as usize).div_ceil(8).max(1);
        let mut words = Vec::with_capacity(stride.div_ceil(3) * height as usize);
        for first in (0..stride).step_by(STRIP / 8) {
            words.extend(bits.chunks_exact(stride).map(|row| {
                let byte = |at: usize| row.get(first + at).copied().unwrap_or(0);
                u32::from_le_bytes([byte(0), byte(1), byte(2), 0])
            }));
        }
        Self { width, height, words, turned: Default::default() }
    }

    pub fn get(&self, x: usize, y: usize) -> bool {
        self.words[x / STRIP * self.height as usize + y] >> ((x % STRIP) ^ 7) & 1 == 1
    }

    /// The bytes it may come to hold.
    pub fn memory(&self) -> usize {
        100 + self.words.len() * 8
    }

    #[inline]
    pub fn turned(&self, turns: u8) -> &Self {
        if turns == 0 {
            return self;
        }
        self.turned[usize::from(turns) - 1].get_or_init(|| {
            let (width, height) = if turns == 2 { (self.width, self.height) } else { (self.height, self.width) };
            Box::new(Self::from_fn(width, height, |x, y| {
                let (x, y) = before_turning(x, y, self.width as usize, self.height as usize, turns);
                self.get(x, y)
            }))
        })
    }
}

impl Bitmap {
    /// Paints a stamp with its top left corner at (`x`, `y`).
    #[inline]
    pub(super) fn stamp(&mut self, stamp: &Stamp, x: i32, y: i32, erase: bool) {
        let top = (-y).max(0);
        let bottom = stamp.height.min(self.height - y);
        if top >= bottom {
            return;
        }
        let is_cut = x < 0 || x + stamp.width > self.width;
        let mut left = x;
        for strip in stamp.words.chunks(stamp.height as usize) {
            let words = &strip[top as usize..bottom as usize];
            if is_cut {
                self.cut_strip(words, left, y + top, erase);
            } else {
                self.strip(words, left, y + top, erase);
            }
            left += STRIP as i32;
        }
    }

    /// Paints rows of a strip that may reach over the page's left or right edge.
    #[cold]
    fn cut_strip(&mut self, words: &[u32], x: i32, y: i32, erase: bool) {
        let start = x.max(0);
        let hidden = start - x;
        if hidden < STRIP as i32 && start < self.width {
            let visible = !u32::MAX.checked_shr((self.width - start) as u32).unwrap_or(0);
            let cut: Vec<u32> = words.iter().map(|word| (word.swap_bytes() << hidden & visible).swap_bytes()).collect();
            self.strip(&cut, start, y, erase);
        }
    }

    /// Paints rows of a strip whose dots are all on the page.
    #[inline(always)]
    fn strip(&mut self, words: &[u32], x: i32, y: i32, erase: bool) {
        let shift = x as u32 % 8;
        let staying = 0x0101_0101 * (0xFF >> shift);
        let erased = if erase { u32::MAX } else { 0 };
        let stride = self.stride;
        let data = &mut self.data[..];
        let mut at = y as usize * stride + x as usize / 8;
        for &word in words {
            // Wasm cannot swap bytes, so each byte is shifted by itself, and its last dots are carried to the next.
            let dots = (word >> shift & staying) | (word << (16 - shift) & !staying);
            let Some(bytes) = data.get_mut(at..).and_then(<[u8]>::first_chunk_mut) else { return };
            *bytes = ((u32::from_le_bytes(*bytes) | dots) ^ (dots & erased)).to_le_bytes();
            at += stride;
        }
    }
}
