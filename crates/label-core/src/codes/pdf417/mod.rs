//! PDF417 (ISO/IEC 15438).

mod compaction;
mod patterns;

use super::{CodeError, Modules, Pdf417Options, Room};
use patterns::PATTERNS;

/// The least that the standard recommends, in modules.
pub(super) const ROW_HEIGHT: usize = 3;
/// The digits that the largest symbol holds.
const MAX_LENGTH: usize = 2710;
const MAX_CODEWORDS: usize = 928;
const MODULUS: u32 = 929;
const PADDING: u16 = 900;
const START: u32 = 0x1fea8;
const STOP: u32 = 0x3fa29;

pub(super) fn encode(content: &str, options: Pdf417Options, room: Room) -> Result<Modules, CodeError> {
    if content.len() > MAX_LENGTH {
        return Err(CodeError::TooLong);
    }
    // The first codeword is the number of codewords. It is filled in once the padding is known.
    let mut codewords = vec![0];
    compaction::compact(content, &mut codewords);
    let levels = match options.level.filter(|&level| level <= 8) {
        Some(level) => usize::from(level)..=level.into(),
        None => {
            2..=2 + [40, 160, 320].iter().filter(|&&most| codewords.len() > most + 1).count() + options.ecc as usize
        }
    };
    // Unless the template gives the level as a number, it is lowered until the content fits.
    let (level, (columns, rows)) = levels
        .rev()
        .find_map(|level| Some((level, shape(codewords.len() + (2 << level), options.columns, room)?)))
        .ok_or(CodeError::TooLong)?;
    codewords.resize(columns * rows - (2 << level), PADDING);
    codewords[0] = codewords.len() as u16;
    codewords.extend(check_codewords(&codewords, 2 << level));

    let mut modules = Modules::new(width(columns), rows);
    let facts = [(rows - 1) / 3, 3 * level + (rows - 1) % 3, columns - 1];
    for (y, row) in codewords.chunks(columns).enumerate() {
        let [left, right] = [y, y + 2].map(|fact| (y / 3 * 30 + facts[fact % 3]) as u16);
        modules.put(0, y, START, 17);
        for (at, &codeword) in [&left].into_iter().chain(row).chain([&right]).enumerate() {
            modules.put(17 * (at + 1), y, 1 << 16 | u32::from(PATTERNS[y % 3][usize::from(codeword)]), 17);
        }
        modules.put(17 * (columns + 3), y, STOP, 18);
    }
    Ok(modules)
}

fn width(columns: usize) -> usize {
    17 * (columns + 4) + 1
}

/// The columns and rows that hold `count` codewords and suit the room best.
fn shape(count: usize, columns: Option<u8>, room: Room) -> Option<(usize, usize)> {
    let choices = columns.map(usize::from).filter(|columns| (1..=30).contains(columns)).map_or(1..=30, |n| n..=n);
    choices
        .map(|columns| (columns, count.div_ceil(columns).max(3)))
        .filter(|&(columns, rows)| rows <= 90 && columns * rows <= MAX_CODEWORDS)
        .max_by_key(|&(columns, rows)| room.rank(width(columns), rows * ROW_HEIGHT))
}

/// Reed-Solomon modulo 929, with the powers of 3 as roots.
fn check_codewords(data: &[u16], count: usize) -> Vec<u16> {
    let mut generator = vec![0; count + 1];
    let mut root = 1;
    generator[0] = 1;
    for degree in 1..=count {
        root = root * 3 % MODULUS;
        for at in (1..=degree).rev() {
            generator[at] = (generator[at] + generator[at - 1] * (MODULUS - root)) % MODULUS;
        }
    }
    let mut remainder = vec![0; count + 1];
    for &codeword in data {
        let factor = MODULUS - (u32::from(codeword) + remainder[0]) % MODULUS;
        for at in 0..count {
            remainder[at] = (remainder[at + 1] + factor * generator[at + 1]) % MODULUS;
        }
    }
    remainder[..count].iter().map(|term| ((MODULUS - term) % MODULUS) as u16).collect()
}
