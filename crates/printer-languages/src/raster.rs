use crate::Invalid;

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

    /// For rows that this crate has written, whose padding is white.
    pub(crate) fn from_rows(width: u32, bits: Vec<u8>) -> Self {
        Self { width, height: bits.len() as u32 / width.div_ceil(8), bits }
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

pub(crate) fn is_white(row: &[u8]) -> bool {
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
