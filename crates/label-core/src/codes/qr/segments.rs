//! Content to data codewords, in the shortest mix of modes.

use super::blocks::data_codewords;
use crate::codes::bits::Bits;
use crate::codes::{CodeError, QrMode, QrOptions, UTF8_ECI};

// Each mode holds the characters of those before it.
const NUMERIC: usize = 0;
const ALPHANUMERIC: usize = 1;
const BYTE: usize = 2;

/// Ranges of versions, with the size of each mode's character count in them.
const COUNT_BITS: [(usize, usize, [u32; 3]); 3] = [(1, 9, [10, 9, 8]), (10, 26, [12, 11, 16]), (27, 40, [14, 13, 16])];
/// The cost of a character in each mode, in sixths of a bit.
const SIXTHS: [u32; 3] = [20, 33, 48];
const IMPOSSIBLE: u32 = 1 << 30;
/// The digits that the largest symbol holds.
const MAX_LENGTH: usize = 7089;
const UTF8_HEADER: (u32, u32) = (7 << 8 | UTF8_ECI, 12);

/// The value of each byte in the alphanumeric mode; 45 where it has none.
const VALUES: [u8; 256] = {
    let alphabet = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:";
    let mut values = [45; 256];
    let mut at = 0;
    while at < alphabet.len() {
        values[alphabet[at] as usize] = at as u8;
        at += 1;
    }
    values
};

fn value(byte: u8) -> u32 {
    VALUES[usize::from(byte)].into()
}

fn densest_mode(byte: u8) -> usize {
    usize::from(value(byte) >= 10) + usize::from(value(byte) >= 45)
}

/// The smallest version that holds `content`, and its padded data codewords.
pub(super) fn encode(content: &str, options: QrOptions) -> Result<(usize, Vec<u8>), CodeError> {
    if content.len() > MAX_LENGTH {
        return Err(CodeError::TooLong);
    }
    let forced = match options.mode {
        QrMode::Auto => None,
        QrMode::Numeric => Some(NUMERIC),
        QrMode::Alphanumeric => Some(ALPHANUMERIC),
        QrMode::Byte => Some(BYTE),
    };
    if let Some(mode) = forced
        && let Some(foreign) = content.chars().find(|&c| densest_mode(u8::try_from(c).unwrap_or(0)) > mode)
    {
        return Err(CodeError::Character(foreign));
    }
    let least = options.version.filter(|version| (1..=40).contains(version)).map_or(1, usize::from);
    let header = if content.is_ascii() { (0, 0) } else { UTF8_HEADER };
    let bytes = content.as_bytes();
    for (first, last, count_bits) in COUNT_BITS {
        let (modes, length) = match forced {
            Some(mode) => {
                (vec![mode as u8; bytes.len()], 4 + count_bits[mode] + (SIXTHS[mode] * bytes.len() as u32).div_ceil(6))
            }
            None => shortest_modes(bytes, count_bits),
        };
        let length = (header.1 + length) as usize;
        let Some(version) = (first.max(least)..=last).find(|&v| data_codewords(v, options.ecc) * 8 >= length) else {
            continue;
        };
        let capacity = data_codewords(version, options.ecc);
        let mut bits = Bits::with_capacity(capacity);
        bits.push(header.0, header.1);
        let mut rest = bytes;
        for run in modes.chunk_by(|a, b| a == b) {
            let segment;
            (segment, rest) = rest.split_at(run.len());
            write_segment(&mut bits, segment, run[0].into(), count_bits);
        }
        bits.push(0, (capacity * 8 - length).min(4) as u32);
        let mut data = bits.finish();
        data.extend((0..capacity - data.len()).map(|at| [0xec, 0x11][at % 2]));
        return Ok((version, data));
    }
    Err(CodeError::TooLong)
}

/// The mode of each byte in a shortest encoding, and that encoding's bits.
fn shortest_modes(bytes: &[u8], count_bits: [u32; 3]) -> (Vec<u8>, u32) {
    // A cost is kept in sixths of a bit above two bits that name its mode, so `min` finds both.
    let heads = [NUMERIC, ALPHANUMERIC, BYTE].map(|mode| ((4 + count_bits[mode]) * 6) << 2 | mode as u32);
    let mut costs = [IMPOSSIBLE; 3];
    let mut closed = 0;
    // For each byte: which modes begin a segment there, above the mode that would have come before.
    let mut trail = vec![0_u8; bytes.len()];
    for (&byte, step) in bytes.iter().zip(&mut trail) {
        let densest = densest_mode(byte);
        *step = (closed & 3) as u8;
        for mode in [NUMERIC, ALPHANUMERIC, BYTE] {
            let begun = (closed & !3) + heads[mode];
            *step |= u8::from(begun < costs[mode]) << (2 + mode);
            costs[mode] = if mode < densest { IMPOSSIBLE } else { costs[mode].min(begun) + (SIXTHS[mode] << 2) };
        }
        // A segment ends on a whole bit.
        let cheapest = costs[0].min(costs[1]).min(costs[2]);
        closed = ((cheapest >> 2).next_multiple_of(6) << 2) | cheapest & 3;
    }
    let mut mode = (closed & 3) as u8;
    for step in trail.iter_mut().rev() {
        let mode_before = if *step >> (2 + mode) & 1 == 1 { *step & 3 } else { mode };
        *step = mode;
        mode = mode_before;
    }
    (trail, (closed >> 2) / 6)
}

fn write_segment(bits: &mut Bits<8>, segment: &[u8], mode: usize, count_bits: [u32; 3]) {
    bits.push(1 << mode, 4);
    bits.push(segment.len() as u32, count_bits[mode]);
    let number = |group: &[u8], base: u32| group.iter().fold(0, |number, &byte| number * base + value(byte));
    match mode {
        NUMERIC => segment.chunks(3).for_each(|group| bits.push(number(group, 10), 3 * group.len() as u32 + 1)),
        ALPHANUMERIC => segment.chunks(2).for_each(|group| bits.push(number(group, 45), 5 * group.len() as u32 + 1)),
        _ => segment.iter().for_each(|&byte| bits.push(byte.into(), 8)),
    }
}
