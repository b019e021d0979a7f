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
        let stride = width.min(MAX_SIDE).div_ceil(8) as usize;
        let mut raster = Self::new(width, height, vec![0; stride * height.min(MAX_SIDE) as usize])?;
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

    /// The same picture, less up to `most` white rows at its end. One row always stays.
    pub(crate) fn without_blank_end(&self, most: u32) -> Self {
        let rows = self.bits.rchunks_exact(self.stride());
        let blank = rows.take_while(|row| row.iter().all(|&byte| byte == 0)).count() as u32;
        let height = (self.height - blank.min(most)).max(1);
        Self { width: self.width, height, bits: self.bits[..height as usize * self.stride()].to_vec() }
    }

    /// Runs of whole rows within both limits, each with the number of its first row.
    pub(crate) fn bands(&self, max_bytes: usize, max_rows: usize) -> impl Iterator<Item = (usize, &[u8])> {
        let rows = (max_bytes / self.stride()).clamp(1, max_rows);
        (0..).step_by(rows).zip(self.bits.chunks(rows * self.stride()))
    }
}
