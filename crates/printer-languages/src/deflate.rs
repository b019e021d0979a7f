//! Deflate (RFC 1951) for pictures of a bit a dot, in which 1 is white.
//!
//! A general compressor spends its time searching for repeats and counting bytes. In a label nearly all that repeats is
//! the row above, and the common bytes are those in which the colour seldom changes. So this one compares each word with
//! the word above it, and has one Huffman code for all labels.

use std::sync::LazyLock;

/// The bytes that are compared at a time.
const WORD: usize = 8;
const END_OF_BLOCK: usize = 256;
/// The bytes, the end of the block, and the lengths of copies up to [`LONGEST_COPY`].
const SYMBOLS: usize = 284;
const LONGEST_COPY: usize = 28 * WORD;
const LONGEST_CODE: u32 = 10;
/// More than the stream's headers and its checksum take.
const FRAME_BYTES: usize = 200;

/// Some bits, the first of them lowest.
#[derive(Clone, Copy, Default)]
struct Code {
    bits: u64,
    length: u32,
}

impl Code {
    fn number(value: usize, length: u32) -> Self {
        Self { bits: value as u64 & ((1 << length) - 1), length }
    }

    /// A Huffman code is written from its highest bit.
    fn huffman(value: u32, length: u32) -> Self {
        Self { bits: (value.reverse_bits() >> (32 - length)).into(), length }
    }

    fn then(self, next: Self) -> Self {
        Self { bits: self.bits | next.bits << self.length, length: self.length + next.length }
    }
}

/// Readers refuse a code unless 2 to the power of minus each of these lengths adds up to exactly 1.
fn code_length(symbol: usize) -> u32 {
    let Ok(byte) = u8::try_from(symbol) else { return 8 };
    let colour_changes = ((byte ^ byte >> 1) & 0x7F).count_ones();
    match colour_changes {
        0 if byte == 0xFF => 2,
        0 => 4,
        1 => 6,
        2 => 8,
        7 => 9,
        _ => LONGEST_CODE,
    }
}

/// Each symbol's code, which follows from the lengths.
static CODES: LazyLock<[Code; SYMBOLS]> = LazyLock::new(|| {
    let mut codes = [Code::default(); SYMBOLS];
    let mut next = 0;
    for length in 1..=LONGEST_CODE {
        next <<= 1;
        for symbol in (0..SYMBOLS).filter(|&symbol| code_length(symbol) == length) {
            codes[symbol] = Code::huffman(next, length);
            next += 1;
        }
    }
    codes
});

/// Lengths and distances are written as floating-point numbers: a symbol for the exponent and the `kept` bits after the
/// leading one, and then the other bits as they are.
fn symbol_and_rest(value: usize, kept: u32) -> (usize, Code) {
    let rest = (value | 1 << kept).ilog2() - kept;
    (((rest as usize) << kept) + (value >> rest), Code::number(value, rest))
}

/// Writes into a buffer that is long enough.
struct Writer<'a> {
    bytes: &'a mut [u8],
    at: usize,
    /// Less than a byte.
    pending: Code,
}

impl Writer<'_> {
    /// Takes up to 56 bits.
    #[inline]
    fn push(&mut self, code: Code) {
        let Code { bits, length } = self.pending.then(code);
        self.bytes[self.at..][..8].copy_from_slice(&bits.to_le_bytes());
        self.at += length as usize / 8;
        self.pending = Code { bits: bits >> (length & !7), length: length % 8 };
    }

    /// Begins the last block, and describes its codes. Of distances, only `distance_symbol` and its neighbour have one.
    #[inline]
    fn begin_block(&mut self, codes: &[Code], distance_symbol: usize) {
        let distances = (distance_symbol | 1) + 1;
        let is_last = Code::number(1, 1);
        let has_own_codes = Code::number(2, 2);
        self.push(is_last.then(has_own_codes));
        self.push(Code::number(SYMBOLS - 257, 5).then(Code::number(distances - 1, 5)).then(Code::number(15, 4)));
        // The lengths are themselves coded: the three ways to repeat one are not used, and each length takes four bits.
        for at in 0..19 {
            self.push(Code::number(if at < 3 { 0 } else { 4 }, 3));
        }
        for code in codes {
            self.push(Code::huffman(code.length, 4));
        }
        for symbol in 0..distances {
            self.push(Code::huffman(u32::from(symbol + 2 >= distances), 4));
        }
    }
}

/// The zlib stream of one or more rows that are `stride` bytes long, at most 32,768.
pub fn compress_rows(rows: &[u8], stride: usize) -> Vec<u8> {
    let codes = &*CODES;
    let literal = |byte: u8| codes[usize::from(byte)];
    let (distance_symbol, distance_rest) = symbol_and_rest(stride - 1, 1);
    let distance = Code::number(distance_symbol, 1).then(distance_rest);
    let copy = |bytes: usize| {
        let (symbol, rest) = symbol_and_rest(bytes - 3, 2);
        codes[END_OF_BLOCK + 1 + symbol].then(rest).then(distance)
    };

    let mut stream = vec![0; FRAME_BYTES + rows.len().div_ceil(8) * LONGEST_CODE as usize];
    stream[..2].copy_from_slice(&[0x78, 0x01]);
    let mut out = Writer { bytes: &mut stream, at: 2, pending: Code::default() };
    out.begin_block(codes, distance_symbol);
    let (first_row, below) = rows.split_at(stride);
    let (words, last_bytes) = below.as_chunks::<WORD>();
    first_row.iter().for_each(|&byte| out.push(literal(byte)));
    let mut same = 0;
    for (word, above) in words.iter().zip(rows.as_chunks::<WORD>().0) {
        if word == above {
            same += WORD;
            if same == LONGEST_COPY {
                out.push(copy(std::mem::take(&mut same)));
            }
            continue;
        }
        if same > 0 {
            out.push(copy(std::mem::take(&mut same)));
        }
        for &[a, b, c, d] in word.as_chunks().0 {
            out.push(literal(a).then(literal(b)).then(literal(c).then(literal(d))));
        }
    }
    if same > 0 {
        out.push(copy(same));
    }
    last_bytes.iter().for_each(|&byte| out.push(literal(byte)));
    out.push(codes[END_OF_BLOCK]);

    let length = out.at + usize::from(out.pending.length > 0);
    stream.truncate(length);
    stream.extend(simd_adler32::adler32(&rows).to_be_bytes());
    stream
}

#[cfg(test)]
mod tests {
    use miniz_oxide::inflate::decompress_to_vec_zlib;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, TestRng, TestRunner};

    use super::*;

    #[test]
    fn the_code_is_complete() {
        assert_eq!(
            (0..SYMBOLS).map(|symbol| 1 << (LONGEST_CODE - code_length(symbol))).sum::<u32>(),
            1 << LONGEST_CODE
        );
    }

    #[test]
    fn another_inflater_reads_back_any_rows() {
        // Each piece is a byte that is either repeated, or followed by so many bytes of the row above.
        let pieces = prop::collection::vec((any::<u8>(), prop_oneof![0..3_usize, 0..600_usize], any::<bool>()), 0..40);
        let strides = prop_oneof![1..20_usize, 1..600_usize, 4000..=4001_usize];
        let config = Config { cases: 400, failure_persistence: None, ..Config::default() };
        let seeded = TestRng::deterministic_rng(config.rng_algorithm);
        let check = |(stride, pieces): (usize, Vec<(u8, usize, bool)>)| {
            let mut rows: Vec<u8> = (0..stride).map(|at| (at * 37) as u8).collect();
            for (byte, count, is_repeated) in pieces {
                rows.push(byte);
                (0..count).for_each(|_| rows.push(if is_repeated { byte } else { rows[rows.len() - stride] }));
            }
            prop_assert_eq!(decompress_to_vec_zlib(&compress_rows(&rows, stride)).unwrap(), rows);
            Ok(())
        };
        TestRunner::new_with_rng(config, seeded).run(&(strides, pieces), check).unwrap();
    }

    #[test]
    fn the_costliest_bytes_fit_and_blank_rows_cost_little() {
        let noise: Vec<u8> = (0..12_003).map(|at| [0x5A, 0x69, 0x96][at % 3]).collect();
        assert_eq!(decompress_to_vec_zlib(&compress_rows(&noise, 4001)).unwrap(), noise);
        assert!(compress_rows(&[0xFF; 12_000], 50).len() < 320);
    }
}
