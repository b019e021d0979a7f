use std::ops::Range;

use crate::Invalid;
use crate::turning::{Placement, columns_as_rows};

/// The longest side that any of the languages can address.
const MAX_SIDE: u32 = 32_000;

/// A label's dots: 1 is black, the high bit is leftmost, and rows are padded to bytes with white.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Raster {
    width: u32,
    height: u32,
    bits: Vec<u8>,
}

impl Raster {
    /// Checks the length, and clears the padding so that it can never print.
    pub fn new(width: u32, height: u32, mut bits: Vec<u8>) -> Result<Self, Invalid> {
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(Invalid(format!("A label is 1 to {MAX_SIDE} dots a side, not {width} × {height}")));
        }
        let stride = width.div_ceil(8) as usize;
        if bits.len() != stride * height as usize {
            return Err(Invalid(format!("{} bytes are no label of {width} × {height} dots", bits.len())));
        }
        if !width.is_multiple_of(8) {
            bits.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= 0xFF << (8 - width % 8));
        }
        Ok(Self { width, height, bits })
    }

    /// A raster that is black wherever `is_black(x, y)` says so.
    pub fn from_fn(width: u32, height: u32, is_black: impl Fn(u32, u32) -> bool) -> Result<Self, Invalid> {
        let mut raster = Self::blank(width, height)?;
        let stride = raster.stride();
        for (y, row) in (0..).zip(raster.bits.chunks_exact_mut(stride)) {
            (0..width).filter(|&x| is_black(x, y)).for_each(|x| row[x as usize / 8] |= 0x80 >> (x % 8));
        }
        Ok(raster)
    }

    /// Dots across the head.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Dots along the feed.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All rows, top first.
    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    /// Everything outside the raster is white.
    pub fn is_black(&self, x: i64, y: i64) -> bool {
        (0..i64::from(self.width)).contains(&x)
            && (0..i64::from(self.height)).contains(&y)
            && self.bits[y as usize * self.stride() + x as usize / 8] & (0x80 >> (x % 8)) != 0
    }

    pub(crate) fn stride(&self) -> usize {
        self.width.div_ceil(8) as usize
    }

    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.bits.chunks_exact(self.stride())
    }

    /// Adds the black dots of `other`, whose top left is at `left` and `top`. What falls outside is cut.
    pub(crate) fn draw(&mut self, other: &Self, left: i64, top: i64) {
        let stride = self.stride();
        let last_dots = 0xFF << (stride as u32 * 8 - self.width);
        let targets = self.bits.chunks_exact_mut(stride).skip(top.max(0) as usize);
        for (target, source) in targets.zip(other.rows().skip((-top).max(0) as usize)) {
            draw_row(target, source, left);
            target[stride - 1] &= last_dots;
        }
    }

    /// A white raster.
    pub(crate) fn blank(width: u32, height: u32) -> Result<Self, Invalid> {
        Self::new(width, height, vec![0; width.min(MAX_SIDE).div_ceil(8) as usize * height.min(MAX_SIDE) as usize])
    }

    /// Whether any black dot lies outside these columns and rows.
    pub(crate) fn has_ink_outside(&self, columns: Range<u32>, rows: Range<u32>) -> bool {
        let outside = |byte: u32| -> u8 {
            (0..8).filter(|bit| !columns.contains(&(byte * 8 + bit))).map(|bit| 0x80 >> bit).sum()
        };
        let mut edge_bytes = (0..columns.start.div_ceil(8)).chain(columns.end / 8..self.width.div_ceil(8));
        let stride = self.stride();
        let (above, rest) = self.bits.split_at(rows.start as usize * stride);
        let (within, below) = rest.split_at(rows.len() * stride);
        let ink_at = |byte: u32| within[byte as usize..].iter().step_by(stride).fold(0, |ink, dots| ink | dots);
        !is_white(above) || !is_white(below) || edge_bytes.any(|byte| ink_at(byte) & outside(byte) != 0)
    }

    /// The part of this size whose top left is at `left` and `top`.
    pub(crate) fn part(&self, left: u32, top: u32, width: u32, height: u32) -> Result<Self, Invalid> {
        let stride = width.div_ceil(8) as usize;
        // All rows are moved left as if they were one, and then the gaps between them are closed.
        let mut bits = moved_left(&self.bits[top as usize * self.stride() + left as usize / 8..], left % 8);
        for y in 1..height as usize {
            let start = y * self.stride();
            bits.copy_within(start..start + stride, y * stride);
        }
        bits.truncate(stride * height as usize);
        Self::new(width, height, bits)
    }

    /// Turned a quarter clockwise, and then moved `left` dots to the right in a raster that is `width` wide.
    pub(crate) fn turned(&self, width: u32, left: u32) -> Self {
        let mut bits = Vec::new();
        columns_as_rows(self, true, Placement { step: width.div_ceil(8) as usize, left: left as usize }, &mut bits);
        Self { width, height: self.width, bits }
    }

    /// The same picture, less up to `most` white rows at its end. One row always stays.
    pub(crate) fn without_blank_end(mut self, most: u32) -> Self {
        let blank = self.rows().rev().take(most as usize).take_while(|row| is_white(row)).count() as u32;
        self.height = (self.height - blank).max(1);
        self.bits.truncate(self.height as usize * self.stride());
        self
    }

    /// Runs of whole rows within both limits, each with the number of its first row.
    pub(crate) fn bands(&self, max_bytes: usize, max_rows: usize) -> impl Iterator<Item = (usize, &[u8])> {
        let rows = (max_bytes / self.stride()).clamp(1, max_rows);
        (0..).step_by(rows).zip(self.bits.chunks(rows * self.stride()))
    }
}

/// The same bytes, which are at least one, moved by 0 to 7 dots.
fn moved_left(bytes: &[u8], dots: u32) -> Vec<u8> {
    // Each byte of a word keeps its own last dots, and gets the first dots of the next byte.
    let own = u64::from_ne_bytes([0xFF << dots; 8]);
    let moved = |word: [u8; 8], next: [u8; 8]| {
        (((u64::from_le_bytes(word) << dots) & own) | ((u64::from_le_bytes(next) >> (8 - dots)) & !own)).to_le_bytes()
    };
    let (words, _) = bytes.as_chunks();
    let (nexts, _) = bytes[1..].as_chunks();
    let mut all = Vec::with_capacity(nexts.len() + 1);
    all.extend(words.iter().zip(nexts).map(|(&word, &next)| moved(word, next)));
    let rest = 8 * nexts.len();
    all.push(moved(bytes_at(bytes, rest), bytes_at(bytes, rest + 1)));
    all.into_flattened()
}

/// Beyond the end, they are white.
#[inline(always)]
pub(crate) fn bytes_at<const COUNT: usize>(bits: &[u8], at: usize) -> [u8; COUNT] {
    match bits[at..].first_chunk() {
        Some(bytes) => *bytes,
        None => std::array::from_fn(|offset| bits.get(at + offset).copied().unwrap_or(0)),
    }
}

fn is_white(row: &[u8]) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    row.iter().fold(0, |ink, byte| ink | byte) == 0
}

/// Adds the black dots of `source`, moved `right` dots. What falls outside is cut.
fn draw_row(target: &mut [u8], source: &[u8], right: i64) {
    let bytes = right.div_euclid(8);
    let dots = right.rem_euclid(8) as u32;
    aligned(target, source, bytes).for_each(|(to, from)| *to |= from >> dots);
    if dots > 0 {
        aligned(target, source, bytes + 1).for_each(|(to, from)| *to |= from << (8 - dots));
    }
}

/// Each byte of `source` with the byte of `target` that is `right` bytes further on.
fn aligned<'a>(target: &'a mut [u8], source: &'a [u8], right: i64) -> impl Iterator<Item = (&'a mut u8, &'a u8)> {
    let target = target.get_mut(right.max(0) as usize..).unwrap_or_default();
    target.iter_mut().zip(source.get((-right).max(0) as usize..).unwrap_or_default())
}
