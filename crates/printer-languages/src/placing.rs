//! Moving, mirroring and turning a label, straight into the rows of a printer's commands.
//!
//! Rows are short, so a loop along each would spend most of its time starting and ending. These go down the page in
//! strips instead, each one block wide.

use std::hint::black_box;

use bytemuck::cast;
use wide::u64x2;

use crate::blocks::{BLOCK_BYTES, BLOCK_DOTS, Block};
use crate::part::Part;

/// Where a picture goes among white rows that lie one after another.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The bytes from one row to the next.
    pub step: usize,
    /// The dots from the start of a row to the picture. The picture ends within the row.
    pub left: usize,
}

/// 16 × 16 squares of 8 × 8 dots. `[column][band]` has that column of each square in that band of eight rows.
type Squares = [[Block; BLOCK_BYTES]; 8];

/// Appends the label's rows.
pub fn rows(part: &Part, placement: Placement, out: &mut Vec<u8>) {
    let blocks = part.blocks();
    in_strips(part.width, part.height, placement, out, |x, strip| {
        write_down(blocks.strip(part.left as isize + x, &part.columns()), placement.step, strip);
    });
}

/// Appends the label's rows, each from right to left.
#[inline(never)]
pub fn mirrored_rows(part: &Part, placement: Placement, out: &mut Vec<u8>) {
    let blocks = part.blocks();
    let last_block = part.columns().end as isize - BLOCK_DOTS as isize;
    in_strips(part.width, part.height, placement, out, |x, strip| {
        write_down(mirrored(blocks.strip(last_block - x, &part.columns())), placement.step, strip);
    });
}

/// Appends a row for each of the label's columns, from the left. It holds the column from the top down, or with
/// `is_upwards` from the bottom up, which turns the label clockwise.
pub fn columns_as_rows(part: &Part, is_upwards: bool, placement: Placement, out: &mut Vec<u8>) {
    let blocks = part.blocks();
    let height = part.height as isize;
    in_strips(part.height, part.width, placement, out, |x, strip| {
        let mut squares = [[Block::ZERO; BLOCK_BYTES]; 8];
        let bands = ((height - x) as usize).div_ceil(8).min(BLOCK_BYTES);
        let top = if is_upwards { height - x - 8 * bands as isize } else { x };
        for byte in (part.left / 8..part.columns().end.div_ceil(8)).step_by(BLOCK_BYTES) {
            let has_ink = turn_squares(blocks.down(byte as isize, top), bands, is_upwards, &mut squares);
            if has_ink {
                add_columns(&squares, (8 * byte).wrapping_sub(part.left), placement.step, strip);
            }
        }
    });
}

/// Appends white rows, and has `fill` write each strip of a picture. It is given the strip's first column, which may
/// lie before the picture, and the bytes from the strip's first on.
#[inline(always)]
fn in_strips(width: u32, height: u32, placement: Placement, out: &mut Vec<u8>, fill: impl Fn(isize, &mut [u8])) {
    let Placement { step, left } = placement;
    let start = out.len();
    let end = start + height as usize * step;
    out.resize(end + step + BLOCK_BYTES, 0);
    // A row's last block may run into the next row. It is white there, and is written before that row's dots are.
    for byte in (left / 8..(left + width as usize).div_ceil(8)).step_by(BLOCK_BYTES).rev() {
        fill(8 * byte as isize - left as isize, &mut out[start + byte..]);
    }
    out.truncate(end);
}

#[inline(always)]
fn write_down(blocks: impl Iterator<Item = Block>, step: usize, strip: &mut [u8]) {
    let (mut rest, step) = black_box((strip, step));
    for block in blocks {
        *rest.first_chunk_mut().expect("there is room for a block") = block.to_array();
        rest = &mut rest[step..];
    }
}

#[inline(always)]
fn mirrored(blocks: impl Iterator<Item = Block>) -> impl Iterator<Item = Block> {
    // Each half of a byte is looked up.
    let (low_half, backwards, mirrors) = black_box((Block::splat(0x0F), BACKWARDS, MIRRORED_HALVES));
    let high_mirrors = black_box(cast::<_, Block>(cast::<_, u64x2>(mirrors) << 4));
    blocks.map(move |block| {
        let high = cast::<_, Block>(cast::<_, u64x2>(block) >> 4) & low_half;
        (high_mirrors.shuffle(block & low_half) | mirrors.shuffle(high)).shuffle(backwards)
    })
}

const BACKWARDS: Block = Block::from_array([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
const MIRRORED_HALVES: Block = Block::from_array([0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]);

/// Reads eight blocks for each band, and turns each of their squares in its place. Tells whether any has ink.
#[inline(always)]
fn turn_squares<'a>(
    mut next: impl FnMut() -> &'a [u8; BLOCK_BYTES],
    bands: usize,
    is_upwards: bool,
    squares: &mut Squares,
) -> bool {
    // The right half of each 8 dots, each 4 and each 2.
    let [of_8, of_4, of_2] = black_box([0x0F, 0x33, 0x55].map(|dots| cast(Block::splat(dots))));
    let mut has_ink = false;
    for band in 0..bands {
        let mut rows = [u64x2::ZERO; 8];
        for row in &mut rows {
            *row = cast(*next());
        }
        if rows.iter().fold(u64x2::ZERO, |ink, row| ink | row) != u64x2::ZERO {
            has_ink = true;
            if is_upwards {
                rows.reverse();
            }
            swap_corners::<4>(&mut rows, of_8);
            swap_corners::<2>(&mut rows, of_4);
            swap_corners::<1>(&mut rows, of_2);
        }
        let place = if is_upwards { bands - 1 - band } else { band };
        for (blocks, column) in squares.iter_mut().zip(rows) {
            blocks[place % BLOCK_BYTES] = cast(column);
        }
    }
    has_ink
}

/// Swaps the top right and the bottom left quarter of each square that is twice `SIDE` wide.
#[inline(always)]
fn swap_corners<const SIDE: usize>(rows: &mut [u64x2; 8], right_half: u64x2) {
    for pair in 0..4 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let differing = (rows[upper] ^ (rows[upper + SIDE] >> SIDE as u32)) & right_half;
        rows[upper] ^= differing;
        rows[upper + SIDE] ^= differing << SIDE as u32;
    }
}

/// Brings the bytes of each column together, and adds it to its row of the strip if there is one. That transposes
/// 16 × 16 bytes, by weaving them twice. A `first_row` above the strip has wrapped around.
#[inline(never)]
fn add_columns(squares: &Squares, first_row: usize, step: usize, strip: &mut [u8]) {
    let Some(last_place) = strip.len().checked_sub(BLOCK_BYTES) else { return };
    for (column, blocks) in squares.iter().enumerate() {
        let quarter = |at: usize| woven([blocks[at], blocks[at + 4], blocks[at + 8], blocks[at + 12]]);
        let halfway = [quarter(0), quarter(1), quarter(2), quarter(3)];
        let mut at = first_row.wrapping_add(column).wrapping_mul(step);
        #[expect(clippy::needless_range_loop, reason = "it indexes each of the four")]
        for index in 0..4 {
            for block in woven([halfway[0][index], halfway[1][index], halfway[2][index], halfway[3][index]]) {
                if at <= last_place {
                    let place = strip[at..].first_chunk_mut().expect("there is room for a block");
                    *place = (Block::from_array(*place) | block).to_array();
                }
                at = at.wrapping_add(8 * step);
            }
        }
    }
}

/// The first byte of each block, then the second of each, and so on.
#[inline(always)]
fn woven([first, second, third, fourth]: [Block; 4]) -> [Block; 4] {
    let odd = [first.interleave_low(third), first.interleave_high(third)];
    let even = [second.interleave_low(fourth), second.interleave_high(fourth)];
    [
        odd[0].interleave_low(even[0]),
        odd[0].interleave_high(even[0]),
        odd[1].interleave_low(even[1]),
        odd[1].interleave_high(even[1]),
    ]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Raster;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 60,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn each_dot_of_a_part_comes_to_its_place(
            (width, height) in (1_u32..600, 1_u32..280),
            (spare_width, spare_height) in (0_u32..40, 0_u32..4),
            (left, right) in (0_u32..30, 0_u32..200),
            seed: u32,
        ) {
            let is_black = |x: u32, y: u32| {
                x < width && y < height && ((x * 31 + y * 7919) ^ seed).wrapping_mul(0x9E37_79B1).count_ones() > 16
            };
            let in_margins = |x: u32, y: u32| is_black(x.wrapping_sub(spare_width / 2), y.wrapping_sub(spare_height / 2));
            let raster = Raster::from_fn(width + spare_width, height + spare_height, in_margins).unwrap();
            let part = &Part::middle(&raster, width, height).unwrap();
            let check = |size: (u32, u32), place: &dyn Fn(Placement, &mut Vec<u8>), source: &dyn Fn(u32, u32) -> bool| {
                let row = left + size.0 + right % 2 * right;
                let expected = Raster::from_fn(row, size.1, |x, y| (left..left + size.0).contains(&x) && source(x - left, y));
                let mut out = vec![0xFF];
                place(Placement { step: row.div_ceil(8) as usize, left: left as usize }, &mut out);
                assert!(out[0] == 0xFF && out[1..] == *expected.unwrap().bits());
            };
            check((width, height), &|at, out| rows(part, at, out), &is_black);
            check((width, height), &|at, out| mirrored_rows(part, at, out), &|x, y| is_black(width - 1 - x, y));
            check((height, width), &|at, out| columns_as_rows(part, false, at, out), &|x, y| is_black(y, x));
            check((height, width), &|at, out| columns_as_rows(part, true, at, out), &|x, y| is_black(y, height - 1 - x));
        }

        #[test]
        fn one_dot_around_a_part_refuses_it(width in 1_u32..150, spare in 0_u32..300, place: u32, y in 0_u32..5) {
            let x = place % (width + spare);
            let raster = Raster::from_fn(width + spare, 5, |column, row| (column, row) == (x, y)).unwrap();
            let is_within = (spare / 2..spare / 2 + width).contains(&x) && (1..4).contains(&y);
            prop_assert_eq!(Part::middle(&raster, width, 3).is_some(), is_within);
        }
    }
}
