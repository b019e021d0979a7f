//! Turning and mirroring a label, straight into the rows of a printer's commands.
//!
//! Rows are short, so a loop over each would spend most of its time starting and ending. These work on tiles, or on
//! the whole page at once, where the compiler uses vector instructions.

use crate::Raster;
use crate::raster::bytes_at;

/// A tile has this many squares of 64 × 64 dots side by side.
const SQUARES: usize = 2;
const TILE_BYTES: usize = 8 * SQUARES;
type Tile = [[u64; SQUARES]; 64];

/// Where a picture goes among white rows that lie one after another.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The bytes from one row to the next.
    pub step: usize,
    /// The dots from the start of a row to the picture. The picture ends within the row.
    pub left: usize,
}

/// Appends a row for each of the label's columns, from the left. It holds the column from the top down, or with
/// `is_upwards` from the bottom up, which turns the label clockwise.
pub fn columns_as_rows(raster: &Raster, is_upwards: bool, Placement { step, left }: Placement, out: &mut Vec<u8>) {
    let (width, height) = (raster.width() as usize, raster.height() as usize);
    let start = out.len();
    // A row's last word may run into the next row. It is white there, and is written before that row's first word.
    out.resize(start + 8 * raster.stride() * step + 8, 0);
    for word in (left / 64..(left + height).div_ceil(64)).rev() {
        let dots = (word * 64).max(left)..(word * 64 + 64).min(left + height);
        for first_column in (0..width).step_by(8 * TILE_BYTES) {
            let mut tile: Tile = [[0; SQUARES]; 64];
            for dot in dots.clone() {
                let y = if is_upwards { height - 1 - (dot - left) } else { dot - left };
                // In a little-endian word, dot n is bit n ^ 7.
                tile[(dot % 64) ^ 7] = words_at(raster.bits(), y * raster.stride() + first_column / 8);
            }
            if tile.as_flattened().iter().fold(0, |ink, word| ink | word) == 0 {
                continue;
            }
            transpose(&mut tile);
            let rows = &mut out[start + first_column * step + word * 8..];
            // A byte's eight columns at a time, so that the loop is unrolled. Those of the padding are cut off below.
            for byte in 0..(raster.stride() - first_column / 8).min(TILE_BYTES) {
                let columns = &tile.as_chunks::<8>().0[byte % 8];
                let rows = &mut rows[8 * byte * step..][..7 * step + 8];
                for column in 0..8 {
                    rows[column * step..][..8].copy_from_slice(&columns[7 - column][byte / 8].to_le_bytes());
                }
            }
        }
    }
    out.truncate(start + width * step);
}

/// What lies beyond a row's end becomes columns that the label does not have, so it does no harm.
fn words_at(bits: &[u8], at: usize) -> [u64; SQUARES] {
    let bytes: [u8; TILE_BYTES] = bytes_at(bits, at);
    let (words, _) = bytes.as_chunks();
    std::array::from_fn(|square| u64::from_le_bytes(words[square]))
}

/// Mirrors each square on its diagonal, by swapping the off-diagonal halves of ever smaller squares.
fn transpose(tile: &mut Tile) {
    swap_corners::<32>(tile, 0x0000_0000_FFFF_FFFF);
    swap_corners::<16>(tile, 0x0000_FFFF_0000_FFFF);
    swap_corners::<8>(tile, 0x00FF_00FF_00FF_00FF);
    swap_corners::<4>(tile, 0x0F0F_0F0F_0F0F_0F0F);
    swap_corners::<2>(tile, 0x3333_3333_3333_3333);
    swap_corners::<1>(tile, 0x5555_5555_5555_5555);
}

fn swap_corners<const SIDE: usize>(tile: &mut Tile, low_bits: u64) {
    for rows in tile.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = rows.split_at_mut(SIDE);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let differing = ((*upper >> SIDE) ^ *lower) & low_bits;
            *upper ^= differing << SIDE;
            *lower ^= differing;
        }
    }
}

/// Appends the label's rows, each from right to left. `left` is at least 7, so that there is room for the padding.
pub fn mirrored_rows(raster: &Raster, Placement { step, left }: Placement, out: &mut Vec<u8>) {
    let stride = raster.stride();
    let padding_start = left - (stride * 8 - raster.width() as usize);
    // All that is to be appended, from its last dot to its first, and not yet moved by the odd dots.
    let mut backwards = vec![0; step * raster.height() as usize + 1];
    let end = backwards.len() - 1;
    for (target, row) in backwards[..end].rchunks_exact_mut(step).zip(raster.rows()) {
        target[step - padding_start / 8 - stride..][..stride].copy_from_slice(row);
    }
    let odd_dots = padding_start % 8;
    let moved = |(byte, next): (&u8, &u8)| (byte << odd_dots) | (next >> 1 >> (7 - odd_dots));
    let start = out.len();
    out.extend(backwards[..end].iter().zip(&backwards[1..]).map(moved).map(u8::reverse_bits));
    out[start..].reverse();
}
