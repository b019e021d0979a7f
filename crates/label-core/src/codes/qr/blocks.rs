//! Capacities and error correction.

use crate::codes::EccLevel;
use crate::codes::field::Field;

/// Check codewords in each block, by level and version.
#[rustfmt::skip]
const CHECKS: [[u8; 40]; 4] = [
    [7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22, 24, 28, 30, 28, 28,
     28, 28, 30, 30, 26, 28, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30],
    [10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24, 28, 28, 26, 26, 26,
     26, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28],
    [13, 22, 18, 26, 18, 24, 18, 22, 20, 24, 28, 26, 24, 20, 30, 24, 28, 28, 26, 30,
     28, 30, 30, 30, 30, 28, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30],
    [17, 28, 22, 16, 22, 28, 26, 26, 24, 28, 24, 28, 22, 24, 24, 30, 28, 28, 26, 28,
     30, 24, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30],
];

/// Blocks, by level and version.
#[rustfmt::skip]
const BLOCKS: [[u8; 40]; 4] = [
    [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6, 6, 6, 6, 7, 8,
     8, 9, 9, 10, 12, 12, 12, 13, 14, 15, 16, 17, 18, 19, 19, 20, 21, 22, 24, 25],
    [1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9, 9, 10, 10, 11, 13, 14, 16,
     17, 17, 18, 20, 21, 23, 25, 26, 28, 29, 31, 33, 35, 37, 38, 40, 43, 45, 47, 49],
    [1, 1, 2, 2, 4, 4, 6, 6, 8, 8, 8, 10, 12, 16, 12, 17, 16, 18, 21, 20,
     23, 23, 25, 27, 29, 34, 34, 35, 38, 40, 43, 45, 48, 51, 53, 56, 59, 62, 65, 68],
    [1, 1, 2, 4, 4, 4, 5, 6, 8, 8, 11, 11, 16, 16, 18, 16, 19, 21, 25, 25,
     25, 34, 30, 32, 35, 37, 40, 42, 45, 48, 51, 54, 57, 60, 63, 66, 70, 74, 77, 81],
];

/// Data and check codewords together: the modules that no function pattern takes.
pub(super) fn total_codewords(version: usize) -> usize {
    let side = 17 + 4 * version;
    let mut taken = 3 * 64 + 31 + 2 * (side - 16);
    if version > 1 {
        let centres = version / 7 + 2;
        taken += 25 * (centres * centres - 3) - 10 * (centres - 2);
    }
    if version > 6 {
        taken += 36;
    }
    (side * side - taken) / 8
}

/// The number of blocks, and the check codewords in each.
pub(super) fn blocks_and_checks(version: usize, ecc: EccLevel) -> (usize, usize) {
    (BLOCKS[ecc as usize][version - 1].into(), CHECKS[ecc as usize][version - 1].into())
}

pub(super) fn data_codewords(version: usize, ecc: EccLevel) -> usize {
    let (blocks, checks) = blocks_and_checks(version, ecc);
    total_codewords(version) - checks * blocks
}

/// The block that the symbol's codeword number `at` belongs to.
pub(super) fn block_of(at: usize, version: usize, ecc: EccLevel) -> usize {
    let (blocks, _) = blocks_and_checks(version, ecc);
    let data = data_codewords(version, ecc);
    // The blocks take turns. Only the last ones, which are longer, take part in the data's last round.
    if at >= data {
        (at - data) % blocks
    } else if at >= data - data % blocks {
        blocks - (data - at)
    } else {
        at % blocks
    }
}

/// The error correction of one version and level.
pub(super) struct Blocks {
    count: usize,
    checks: usize,
    /// Each multiple of the generator polynomial, as one 256-bit number: a codeword costs one look-up.
    multiples: Box<[[u64; 4]; 256]>,
}

impl Blocks {
    pub(super) fn new(version: usize, ecc: EccLevel) -> Self {
        let (count, checks) = blocks_and_checks(version, ecc);
        let field = Field(0x11d);
        let generator = field.generator(checks, 1);
        let mut multiples = Box::new([[0; 4]; 256]);
        for (factor, multiple) in multiples.iter_mut().enumerate() {
            for (at, &term) in generator.iter().enumerate() {
                multiple[at / 8] |= u64::from(field.times(term, factor as u8)) << (at % 8 * 8);
            }
        }
        Self { count, checks, multiples }
    }

    /// The data and its check codewords, interleaved, with zeros up to a multiple of eight.
    pub(super) fn protect(&self, data: &[u8]) -> Vec<u8> {
        let mut output = vec![0; (data.len() + self.count * self.checks).next_multiple_of(8)];
        let short = data.len() / self.count;
        let short_blocks = self.count - data.len() % self.count;
        let mut rest = data;
        for index in 0..self.count {
            let block;
            (block, rest) = rest.split_at(short + usize::from(index >= short_blocks));
            let mut remainder = [0_u64; 4];
            for (at, &codeword) in block.iter().enumerate() {
                output[at * self.count + index - if at == short { short_blocks } else { 0 }] = codeword;
                let [a, b, c, d] = remainder;
                let [w, x, y, z] = self.multiples[usize::from(codeword ^ a as u8)];
                remainder = [(a >> 8 | b << 56) ^ w, (b >> 8 | c << 56) ^ x, (c >> 8 | d << 56) ^ y, d >> 8 ^ z];
            }
            let checks = remainder.map(u64::to_le_bytes);
            for (at, &check) in checks.as_flattened()[..self.checks].iter().enumerate() {
                output[data.len() + at * self.count + index] = check;
            }
        }
        output
    }
}
