//! Content to codewords, as text, numbers or bytes.

use crate::codes::UTF8_ECI;

const TEXT_LATCH: u16 = 900;
const BYTE_LATCH: u16 = 901;
const NUMERIC_LATCH: u16 = 902;
/// For a whole number of six-byte groups.
const BYTE_GROUPS_LATCH: u16 = 924;
const ECI: u16 = 927;

/// Runs shorter than these do not repay their latches.
const LEAST_DIGITS: usize = 13;
const LEAST_TEXT: usize = 5;

const UPPER: usize = 0;
const LOWER: usize = 1;
const PUNCTUATION: usize = 3;
/// The characters of each text submode, by value. 0xFF holds the place of a latch.
const SUBMODES: [&[u8]; 4] = [
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ ",
    b"abcdefghijklmnopqrstuvwxyz ",
    b"0123456789&\r\t,:#-.$/+%*=^\xFF ",
    b";<>@[\\]_`~!\r\t,:\n-.$/\"|*()?{}'",
];
/// The values that lead from one submode to another.
const LATCHES: [[&[u8]; 4]; 4] = [
    [&[], &[27], &[28], &[28, 25]],
    [&[28, 28], &[], &[28], &[28, 25]],
    [&[28], &[27], &[], &[25]],
    [&[29], &[29, 27], &[29, 28], &[]],
];
const UPPER_SHIFT: u8 = 27;
const PUNCTUATION_SHIFT: u8 = 29;

pub(super) fn compact(content: &str, codewords: &mut Vec<u16>) {
    if !content.is_ascii() {
        codewords.extend([ECI, UTF8_ECI as u16]);
    }
    let mut rest = content.as_bytes();
    while !rest.is_empty() {
        let digits = number_run(rest);
        let characters = text_run(rest);
        let length = if digits > 0 {
            codewords.push(NUMERIC_LATCH);
            rest[..digits].chunks(44).for_each(|group| number(group, codewords));
            digits
        } else if characters > 0 {
            // A symbol begins in text.
            codewords.extend((rest.len() < content.len()).then_some(TEXT_LATCH));
            text(&rest[..characters], codewords);
            characters
        } else {
            let ends = |&at: &usize| number_run(&rest[at..]) > 0 || text_run(&rest[at..]) >= LEAST_TEXT;
            let length = (1..rest.len()).find(ends).unwrap_or(rest.len());
            bytes(&rest[..length], codewords);
            length
        };
        rest = &rest[length..];
    }
}

/// The leading digits, if there are enough for numeric compaction.
fn number_run(data: &[u8]) -> usize {
    let digits = data.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits >= LEAST_DIGITS { digits } else { 0 }
}

fn text_run(data: &[u8]) -> usize {
    let is_text = |at: usize| matches!(data[at], b' '..=b'~' | b'\t' | b'\n' | b'\r') && number_run(&data[at..]) == 0;
    (0..data.len()).take_while(|&at| is_text(at)).count()
}

/// Appends in base 900 the number whose digits in `base` are given, on at least `least` codewords.
fn rebase(digits: impl Iterator<Item = u8>, base: u32, least: usize, codewords: &mut Vec<u16>) {
    let mut places = vec![0; least];
    for digit in digits {
        let mut carry = u32::from(digit);
        for place in &mut places {
            let value = u32::from(*place) * base + carry;
            *place = (value % 900) as u16;
            carry = value / 900;
        }
        places.extend((carry > 0).then_some(carry as u16));
    }
    codewords.extend(places.iter().rev());
}

/// A leading 1 keeps the group's leading zeros.
fn number(group: &[u8], codewords: &mut Vec<u16>) {
    rebase([1].into_iter().chain(group.iter().map(|digit| digit - b'0')), 10, 1, codewords);
}

fn bytes(data: &[u8], codewords: &mut Vec<u16>) {
    let (groups, rest) = data.as_chunks::<6>();
    codewords.push(if rest.is_empty() { BYTE_GROUPS_LATCH } else { BYTE_LATCH });
    groups.iter().for_each(|&group| rebase(group.into_iter(), 256, 5, codewords));
    codewords.extend(rest.iter().map(|&byte| u16::from(byte)));
}

/// The shift, if any, and the value that write `byte` without leaving `submode`.
fn spelling(byte: u8, submode: usize) -> Option<(Option<u8>, u8)> {
    let value = |submode: usize| SUBMODES[submode].iter().position(|&each| each == byte).map(|at| at as u8);
    let shifted = |shift: u8, submode: usize| Some((Some(shift), value(submode)?));
    value(submode)
        .map(|value| (None, value))
        .or_else(|| shifted(PUNCTUATION_SHIFT, PUNCTUATION))
        .or_else(|| shifted(UPPER_SHIFT, UPPER).filter(|_| submode == LOWER))
}

/// Text in its shortest sequence of submodes, two values to a codeword.
fn text(data: &[u8], codewords: &mut Vec<u16>) {
    // For each position and current submode: the values that the rest needs, and the submode to go on in.
    let mut plan = vec![[(0, 0); 4]; data.len() + 1];
    for (at, &byte) in data.iter().enumerate().rev() {
        let costs = [0, 1, 2, 3]
            .map(|to| spelling(byte, to).map(|(shift, _)| 1 + usize::from(shift.is_some()) + plan[at + 1][to].0));
        plan[at] = LATCHES
            .map(|latches| (0..4).filter_map(|to| Some((latches[to].len() + costs[to]?, to))).min().unwrap_or((0, 0)));
    }
    let mut values = Vec::<u8>::new();
    let mut submode = UPPER;
    for (&byte, step) in data.iter().zip(plan) {
        let next = step[submode].1;
        values.extend(LATCHES[submode][next]);
        values.extend(spelling(byte, next).into_iter().flat_map(|(shift, value)| shift.into_iter().chain([value])));
        submode = next;
    }
    let pair = |pair: &[u8]| u16::from(pair[0]) * 30 + u16::from(*pair.get(1).unwrap_or(&PUNCTUATION_SHIFT));
    codewords.extend(values.chunks(2).map(pair));
}
