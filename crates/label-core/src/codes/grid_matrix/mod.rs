//! Grid Matrix (AIMD014, GB/T 27766): sizes, error correction and the spiral of macromodules.

mod modes;

use super::field::Field;
use super::{CodeError, GridMatrixOptions, Modules};

const FIELD: Field = Field(0x89);
const LAST_VERSION: usize = 13;
/// The digits that the largest symbol holds.
const MAX_LENGTH: usize = 2751;

pub(super) fn encode(content: &str, options: GridMatrixOptions) -> Result<Modules, CodeError> {
    if content.len() > MAX_LENGTH {
        return Err(CodeError::TooLong);
    }
    let mut data = modes::codewords(content);
    let (version, level) = size(data.len(), options).ok_or(CodeError::TooLong)?;
    let used = data.len();
    data.extend((used..capacity(version, level)).map(|at| if at > used && at % 2 == 1 { 0x7e } else { 0 }));
    Ok(symbol(&protect(&data, total(version)), version, level))
}

fn total(version: usize) -> usize {
    2 * (2 * version + 1).pow(2)
}

fn capacity(version: usize, level: usize) -> usize {
    total(version) - total(version) * level / 10
}

/// The version and level for `length` data codewords.
fn size(length: usize, options: GridMatrixOptions) -> Option<(usize, usize)> {
    let asked = |number: Option<u8>, most: usize| number.map(usize::from).filter(|number| (1..=most).contains(number));
    let usual_level = |version: usize| [5, 4, 4].get(version - 1).copied().unwrap_or(3);
    let least_level = |version: usize| [4, 2].get(version - 1).copied().unwrap_or(1);
    let fits = |&(version, level): &(usize, usize)| capacity(version, level) >= length;
    let usual_version = (1..LAST_VERSION).find(|&v| fits(&(v, usual_level(v)))).unwrap_or(LAST_VERSION);
    let first = asked(options.version, LAST_VERSION).unwrap_or(usual_version);
    (first..=LAST_VERSION).find_map(|version| {
        let levels = match asked(options.level, 5) {
            Some(level) => level.max(least_level(version))..=level.max(least_level(version)),
            None => least_level(version)..=usual_level(version),
        };
        levels.rev().map(|level| (version, level)).find(fits)
    })
}

/// The data and its check codewords, interleaved from blocks of at most 127.
fn protect(mut data: &[u8], total: usize) -> Vec<u8> {
    let blocks = total.div_ceil(127);
    let all_checks = total - data.len();
    let mut output = vec![0; total];
    for index in 0..blocks {
        let share = |count: usize| (count - index).div_ceil(blocks);
        let generator = FIELD.generator(share(all_checks), 2);
        let block;
        (block, data) = data.split_at(share(total) - generator.len());
        let mut checks = vec![0; generator.len() + 1];
        for codeword in block {
            let factor = codeword ^ checks[0];
            for (at, &term) in generator.iter().enumerate() {
                checks[at] = checks[at + 1] ^ FIELD.times(term, factor);
            }
        }
        for (place, &codeword) in output[index..].iter_mut().step_by(blocks).zip(block.iter().chain(&checks)) {
            *place = codeword;
        }
    }
    output
}

fn symbol(codewords: &[u8], version: usize, level: usize) -> Modules {
    let across = 2 * version + 1;
    let mut modules = Modules::new(6 * across, 6 * across);
    for (column, row) in (0..across * across).map(|at| (at % across, at / across)) {
        let ring = column.abs_diff(version).max(row.abs_diff(version));
        let pair = &codewords[2 * spiral_index(column + ring - version, row + ring - version, ring)..];
        let layer = if level == 1 { 3 - ring % 4 } else { (ring + 5 - level) % 4 };
        let inside = (layer as u32) << 14 | u32::from(pair[1]) << 7 | u32::from(pair[0]);
        let frame = if (column + row) % 2 == 0 { 0b11_1111 } else { 0 };
        for y in 0..6 {
            let line = if y % 5 == 0 { frame } else { frame & 0b10_0001 | (inside >> (16 - 4 * y) & 15) << 1 };
            modules.put(6 * column, 6 * row + y, line, 6);
        }
    }
    modules
}

/// The place in the spiral of the macromodule at (`x`, `y`) from the top left corner of its ring.
/// A ring runs clockwise and ends at that corner.
fn spiral_index(x: usize, y: usize, ring: usize) -> usize {
    let steps_to_corner = if x > y { 8 * ring - x - y } else { x + y };
    (2 * ring + 1).pow(2) - 1 - steps_to_corner
}
