//! The data of ZPL's graphic fields: hexadecimal digits, with a count before one that repeats.
//!
//! A count saves nothing on fewer than three digits. So only longer runs are looked for, 16 digits at a time, and what
//! lies between them is copied in bulk.

/// The most digits that one count stands for.
const LONGEST_RUN: usize = 419;
/// Digits are copied so many at a time, so both buffers have that much to spare.
const COPIED: usize = 32;
/// The lowest bit of each of a word's 16 digits.
const EACH_DIGIT: u64 = 0x1111_1111_1111_1111;

/// Appends rows that are `stride` bytes long.
pub fn append_rows(rows: &[u8], stride: usize, out: &mut Vec<u8>) {
    let start = out.len();
    // No row takes more than its digits.
    out.resize(start + 2 * rows.len() + COPIED, 0);
    let mut text = Text { bytes: out, at: start };
    let mut hex = vec![0; 2 * stride + COPIED];
    let mut above = None;
    for row in rows.chunks_exact(stride) {
        if above.replace(row).is_some_and(|above| is_same(above, row)) {
            text.push(b':');
            continue;
        }
        hex.as_chunks_mut().0.iter_mut().zip(row).for_each(|(pair, &byte)| *pair = hex_pair(byte));
        let inked = row.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        text.compress(row, inked, &hex);
        // There is also `!` for a black rest of a row, but several readers get it wrong.
        if inked < stride {
            text.push(b',');
        }
    }
    let end = text.at;
    out.truncate(end);
}

fn is_same(above: &[u8], row: &[u8]) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    above.iter().zip(row).fold(0, |differing, (above, byte)| differing | (above ^ byte)) == 0
}

/// Worked out instead of looked up, so that the compiler converts many bytes at once.
fn hex_pair(byte: u8) -> [u8; 2] {
    let digits = u16::from(byte >> 4) | u16::from(byte & 15) << 8;
    let are_letters = (digits + 0x0606) >> 4 & 0x0101;
    (digits + u16::from_le_bytes(*b"00") + are_letters * u16::from(b'A' - b'9' - 1)).to_le_bytes()
}

/// The first 16 digits of `bytes`, the first of them lowest.
fn digits_of(bytes: &[u8]) -> u64 {
    let word = match bytes.first_chunk() {
        Some(whole) => u64::from_le_bytes(*whole),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let low_digits = 15 * 0x0101_0101_0101_0101;
    (word >> 4 & low_digits) | (word & low_digits) << 4
}

/// Moves a row's words on by one digit, so that each digit can be compared with the one before it.
struct Delay {
    last_digit: u64,
}

impl Delay {
    fn next(&mut self, word: u64) -> u64 {
        word << 4 | std::mem::replace(&mut self.last_digit, word >> 60)
    }
}

/// Writes into a buffer that is long enough.
struct Text<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl Text<'_> {
    fn push(&mut self, letter: u8) {
        self.bytes[self.at] = letter;
        self.at += 1;
    }

    /// Writes the first `length` bytes of `row`, whose digits are in `hex`.
    #[inline]
    fn compress(&mut self, row: &[u8], length: usize, hex: &[u8]) {
        // The first digit repeats none.
        let mut digit_before = Delay { last_digit: u64::from(!row[0] >> 4) };
        let mut repeat_before = Delay { last_digit: 0 };
        let mut third_before = Delay { last_digit: 0 };
        let mut written = 0;
        // The last word may be empty: it then only ends a run.
        for first_byte in (0..length + 1).step_by(8) {
            let digits = digits_of(&row[first_byte..]);
            let beyond = (first_byte + 8).saturating_sub(length) as u32;
            let within = EACH_DIGIT.unbounded_shr(8 * beyond);
            let differing = digits ^ digit_before.next(digits);
            let repeats = !(differing | differing >> 1 | differing >> 2 | differing >> 3) & within;
            // The third and later digits of each run.
            let thirds = repeats & repeat_before.next(repeats);
            let mut edges = thirds ^ third_before.next(thirds);
            while edges != 0 {
                let bit = edges.trailing_zeros();
                let edge = 2 * first_byte + bit as usize / 4;
                if thirds >> bit & 1 == 1 {
                    self.copy(&hex[written..], edge - 2 - written);
                    written = edge - 2;
                } else {
                    self.run(hex[written], edge - written);
                    written = edge;
                }
                edges &= edges - 1;
            }
        }
        self.copy(&hex[written..], 2 * length - written);
    }

    #[inline(always)]
    fn copy(&mut self, digits: &[u8], count: usize) {
        let mut done = 0;
        while done <= count {
            self.bytes[self.at + done..][..COPIED].copy_from_slice(&digits[done..][..COPIED]);
            done += COPIED;
        }
        self.at += count;
    }

    /// A count has a letter for its twenties, and one for the rest.
    #[inline(always)]
    fn run(&mut self, digit: u8, mut left: usize) {
        while left > 0 {
            let count = left.min(LONGEST_RUN);
            if count >= 20 {
                self.push(b'f' + (count / 20) as u8);
            }
            if count > 1 && !count.is_multiple_of(20) {
                self.push(b'F' + (count % 20) as u8);
            }
            self.push(digit);
            left -= count;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(rows: &[u8], stride: usize) -> String {
        let mut out = Vec::new();
        append_rows(rows, stride, &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_run_of_any_length_is_counted_wherever_it_starts() {
        for start in 0..34 {
            for (length, counted) in [(1, "F"), (2, "FF"), (3, "IF"), (16, "VF"), (20, "gF"), (420, "zYFF")] {
                let before = &"12".repeat(17)[..start];
                let after = if (start + length) % 2 == 1 { "A" } else { "" };
                let digits = [before, &"F".repeat(length), after].concat();
                let byte = |at: usize| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
                let row: Vec<u8> = (0..digits.len()).step_by(2).map(byte).collect();
                assert_eq!(text(&row, row.len()), [before, counted, after].concat());
            }
        }
    }

    #[test]
    fn white_ends_and_repeated_rows_take_one_letter() {
        assert_eq!(text(&[0, 0, 0, 0, 0, 0, 0, 0x09, 0, 0, 0x09, 0, 0xBB, 0xB0, 0xCD], 3), ",:I09,:IB0CD");
    }
}
