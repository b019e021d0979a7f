//! Code 39 (ISO/IEC 16388) and Code 93, which share an alphabet and a way to spell all of ASCII in it.

use super::bars::{Bars, values};
use super::two_of_five::{TWO_OF_FIVE, interleave};
use crate::codes::{CodeError, Modules};

/// Four rows of ten: the column picks the two wide bars, the row the wide space. The last four have three wide spaces.
const CODE39: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-. *$/+%";
const CODE93: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%";
/// Code 93 has characters of its own for these, after its alphabet.
const SHIFTS: &str = "$%/+";
const CODE93_WIDTHS: [u32; 47] = [
    131112, 111213, 111312, 111411, 121113, 121212, 121311, 111114, 131211, 141111, 211113, 211212, 211311, 221112,
    221211, 231111, 112113, 112212, 112311, 122112, 132111, 111123, 111222, 111321, 121122, 131121, 212112, 212211,
    211122, 211221, 221121, 222111, 112122, 112221, 122121, 123111, 121131, 311112, 311211, 321111, 112131, 113121,
    211131, 121221, 312111, 311121, 122211,
];
const CODE93_START: u32 = 111141;

pub(super) fn code39(content: &str) -> Result<Modules, CodeError> {
    if content.contains('*') {
        return Err(CodeError::Character('*'));
    }
    let mut bars = Bars::default();
    for value in values(&format!("*{content}*"), CODE39)? {
        let pattern = match value {
            0..40 => interleave(TWO_OF_FIVE[(value + 1) % 10], [0b01000, 0b00100, 0b00010, 0b10000][value / 10]),
            _ => interleave(0, [0b11100, 0b11010, 0b10110, 0b01110][value - 40]),
        };
        bars.wide_or_narrow(pattern, 10, 2);
    }
    Ok(bars.finish())
}

pub(super) fn code39_extended(content: &str) -> Result<Modules, CodeError> {
    let spelt = content.bytes().flat_map(|byte| shifted(byte).map_or([None, Some(byte)], |pair| pair.map(Some)));
    code39(&spelt.flatten().map(char::from).collect::<String>())
}

pub(super) fn code93(content: &str) -> Modules {
    let mut values = Vec::new();
    for byte in content.bytes() {
        if let Some(value) = CODE93.find(char::from(byte)) {
            values.push(value);
        } else if let Some([shift, letter]) = shifted(byte) {
            values.extend(SHIFTS.find(char::from(shift)).map(|at| CODE93.len() + at));
            values.extend(CODE93.find(char::from(letter)));
        }
    }
    for cycle in [20, 15] {
        values.push(values.iter().rev().enumerate().map(|(at, value)| (at % cycle + 1) * value).sum::<usize>() % 47);
    }
    let mut bars = Bars::default();
    bars.widths(CODE93_START);
    values.into_iter().for_each(|value| bars.widths(CODE93_WIDTHS[value]));
    bars.widths(CODE93_START * 10 + 1);
    bars.finish()
}

/// The shift and letter that spell an ASCII character; `None` for one that stands for itself.
fn shifted(byte: u8) -> Option<[u8; 2]> {
    let (shift, letter, first) = match byte {
        b' ' | b'-' | b'.' | b'0'..=b'9' | b'A'..=b'Z' => return None,
        0 => (b'%', b'U', 0),
        1..=26 => (b'$', b'A', 1),
        27..=31 => (b'%', b'A', 27),
        b'!'..=b':' => (b'/', b'A', b'!'),
        b';'..=b'?' => (b'%', b'F', b';'),
        b'@' => (b'%', b'V', b'@'),
        b'['..=b'_' => (b'%', b'K', b'['),
        b'`' => (b'%', b'W', b'`'),
        b'a'..=b'z' => (b'+', b'A', b'a'),
        _ => (b'%', b'P', b'{'),
    };
    Some([shift, letter + (byte - first)])
}
