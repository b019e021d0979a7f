//! Reading rows where they lie, 128 dots at a time.
//!
//! V8 moves into a wasm loop all that only the loop needs, and works it out again on each turn. `black_box` prevents
//! that. A call in a loop costs it its registers, so the loops have none.

use std::borrow::Cow;
use std::hint::black_box;
use std::ops::Range;

use bytemuck::cast;
use wide::{u8x16, u64x2};

/// 128 dots of one row.
pub type Block = u8x16;
pub const BLOCK_BYTES: usize = 16;
pub const BLOCK_DOTS: usize = 8 * BLOCK_BYTES;

/// Reading eight rows at a time may run this far above or below them.
const SPARE_ROWS: usize = 8;

/// Rows with white margins above and below, so that no loop has to look out for an end.
pub struct Blocks<'a> {
    bytes: Cow<'a, [u8]>,
    /// Where the first row begins.
    start: usize,
    /// The bytes from one row to the next.
    stride: usize,
    height: usize,
}

impl<'a> Blocks<'a> {
    /// `all` is white outside `rows`. They are copied only if it has too little of that.
    pub fn new(all: &'a [u8], rows: Range<usize>, stride: usize) -> Self {
        let margin = SPARE_ROWS * stride + 2 * BLOCK_BYTES;
        let height = rows.len() / stride;
        if rows.start >= margin && rows.end + margin <= all.len() {
            return Self { bytes: all.into(), start: rows.start, stride, height };
        }
        let length = rows.len() + 2 * margin;
        let mut bytes = Vec::with_capacity(length);
        bytes.resize(margin, 0);
        bytes.extend_from_slice(&all[rows]);
        bytes.resize(length, 0);
        Self { bytes: bytes.into(), start: margin, stride, height }
    }

    /// Each call of the result gives the bytes from this one on in the next row, beginning with row `y`.
    #[inline(always)]
    pub fn down<const COUNT: usize>(&'a self, byte: isize, y: isize) -> impl FnMut() -> &'a [u8; COUNT] {
        let first = self.start.wrapping_add_signed(y * self.stride as isize + byte);
        let (mut rest, stride) = black_box((&self.bytes[first..], self.stride));
        move || {
            let bytes = rest.first_chunk().expect("the margin holds a block");
            rest = &rest[stride..];
            bytes
        }
    }

    pub fn are_white_in(&self, sides: [Range<usize>; 2]) -> bool {
        sides.into_iter().all(|columns| {
            (columns.start / 8..columns.end.div_ceil(8)).step_by(BLOCK_BYTES).all(|byte| {
                let mut next = self.down(byte as isize, 0);
                let ink = (0..self.height).fold(Block::ZERO, |ink, _| ink | Block::from_array(*next()));
                ink & mask(&columns, 8 * byte as isize) == Block::ZERO
            })
        })
    }

    /// From each row, the block that begins at column `x`. It is white outside `columns`.
    #[inline(always)]
    pub fn strip(&self, x: isize, columns: &Range<usize>) -> impl Iterator<Item = Block> {
        // Each byte keeps its own last dots, and gets the first dots of the next byte.
        let shift = x.rem_euclid(8) as u32;
        let within = mask(columns, x);
        let own = within & Block::splat(0xFF << shift);
        let (own, borrowed, shift, rest) = black_box((own, within ^ own, shift, 8 - shift));
        let mut next = self.down::<{ BLOCK_BYTES + 1 }>(x.div_euclid(8), 0);
        (0..self.height).map(move |_| {
            let bytes = next();
            let words: u64x2 = bytemuck::pod_read_unaligned(&bytes[..BLOCK_BYTES]);
            let next_words: u64x2 = bytemuck::pod_read_unaligned(&bytes[1..]);
            (own & cast::<_, Block>(words << shift)) | (borrowed & cast::<_, Block>(next_words >> rest))
        })
    }
}

/// The block that begins at column `x`, if only these columns are black.
fn mask(columns: &Range<usize>, x: isize) -> Block {
    let from = |column: usize| u128::MAX.unbounded_shr((column as isize - x).max(0) as u32);
    Block::from_array((from(columns.start) & !from(columns.end)).to_be_bytes())
}
