//! Content to 7-bit codewords, along the shortest path through the six modes.

use crate::codes::UTF8_ECI;
use crate::codes::bits::Bits;

const CHINESE: usize = 0;
const NUMERAL: usize = 1;
const LOWER: usize = 2;
const UPPER: usize = 3;
const MIXED: usize = 4;
const BYTE: usize = 5;
/// As a column of [`LATCHES`].
const END: usize = 6;
/// As a state of the search: in numeral mode after a padded group, which only a latch may follow.
const PADDED: usize = 6;

/// A value and its size in bits.
type Word = (u32, u32);
const NOTHING: Word = (0, 0);

/// From each mode to each mode and to the end. The data starts as if after bytes.
const LATCHES: [[Word; 7]; 6] = [
    [NOTHING, (8161, 13), (8162, 13), (8163, 13), (8164, 13), (8165, 13), (8160, 13)],
    [(1019, 10), NOTHING, (1020, 10), (1021, 10), (1022, 10), (1023, 10), (1018, 10)],
    [(28, 5), (29, 5), NOTHING, (30, 5), (124, 7), (126, 7), (27, 5)],
    [(28, 5), (29, 5), (30, 5), NOTHING, (124, 7), (126, 7), (27, 5)],
    [(1009, 10), (1010, 10), (1011, 10), (1012, 10), NOTHING, (1015, 10), (1008, 10)],
    [(1, 4), (2, 4), (3, 4), (4, 4), (5, 4), (6, 4), (0, 4)],
];
/// After a latch: numeral's count of padding digits, and byte's length.
const HEADER_BITS: [u32; 6] = [0, 2, 0, 0, 0, 9];
const LONGEST_BYTE_RUN: usize = 512;
const MORE_BYTES: Word = (7, 4);

const PUNCTUATION: &[u8] = b"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const ALPHABETS: [&[u8]; 3] = [
    b"abcdefghijklmnopqrstuvwxyz ",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ ",
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz ",
];
const SEPARATORS: [&[u16]; 6] = [&[0x20], &[0x2b], &[0x2d], &[0x2e], &[0x2c], &[0x0d, 0x0a]];

/// A line for each lead byte, A1 to A9 and B0 to F7; `?` is a gap. A general encoder would bring every CJK table.
const GB2312: &str = include_str!("gb2312.txt");

/// Some characters written in one mode.
#[derive(Clone, Copy)]
struct Step {
    mode: usize,
    length: usize,
    word: Word,
    /// The zeros that fill a last group of digits.
    padding: u32,
}

pub(super) fn codewords(content: &str) -> Vec<u8> {
    let mut bits = Bits::<7>::default();
    let characters = content.chars().map(gb2312).collect::<Option<Vec<_>>>().unwrap_or_else(|| {
        bits.push(12 << 11 | UTF8_ECI, 15);
        content.bytes().map(u16::from).collect()
    });
    let mut write = |(value, size): Word| bits.push(value, size);
    let mut mode = BYTE;
    for run in shortest_path(&characters).chunk_by(|a, b| a.mode == b.mode) {
        write(LATCHES[mode][run[0].mode]);
        mode = run[0].mode;
        if mode == BYTE {
            let split = |&Step { word: (value, size), .. }| (0..size / 8).rev().map(move |at| value >> (8 * at) & 255);
            let bytes: Vec<u32> = run.iter().flat_map(split).collect();
            for (index, block) in bytes.chunks(LONGEST_BYTE_RUN).enumerate() {
                write(if index > 0 { MORE_BYTES } else { NOTHING });
                write((block.len() as u32 - 1, HEADER_BITS[BYTE]));
                block.iter().for_each(|&byte| write((byte, 8)));
            }
        } else {
            write((run[run.len() - 1].padding, HEADER_BITS[mode]));
            run.iter().for_each(|step| write(step.word));
        }
    }
    write(LATCHES[mode][END]);
    bits.finish()
}

/// ASCII, or the two bytes of a GB 2312 character.
fn gb2312(character: char) -> Option<u16> {
    if character.is_ascii() {
        return Some(character as u16);
    }
    let (row, (before, _)) =
        (0..).zip(GB2312.lines()).find_map(|(row, line)| Some((row, line.split_once(character)?)))?;
    Some(u16::from_be_bytes([if row < 9 { 0xa1 + row } else { 0xb0 - 9 + row }, 0xa1 + before.chars().count() as u8]))
}

fn shortest_path(characters: &[u16]) -> Vec<Step> {
    /// The cheapest known way to a position and state: its bits, its last step, and the state before that.
    type Route = Option<(u32, Step, usize)>;
    let mut routes: Vec<[Route; 7]> = vec![[None; 7]; characters.len() + 1];
    let latched = |routes: &[Route; 7], to: usize| {
        let cost = |from: usize| {
            let (bits, Step { mode, .. }, _) = routes[from]?;
            let latch = LATCHES[mode][to].1 + HEADER_BITS.get(to).unwrap_or(&0);
            if mode == to { (from != PADDED).then_some((bits, false, from)) } else { Some((bits + latch, true, from)) }
        };
        [CHINESE, NUMERAL, PADDED, LOWER, UPPER, MIXED, BYTE]
            .into_iter()
            .filter_map(cost)
            .min_by_key(|&(bits, latches, _)| (bits, latches))
            .map(|(bits, _, from)| (bits, from))
    };
    for at in 0..characters.len() {
        for step in steps(&characters[at..]) {
            let start = if at == 0 { Some((HEADER_BITS[step.mode], 0)) } else { latched(&routes[at], step.mode) };
            let Some((bits, from)) = start else { continue };
            let route = &mut routes[at + step.length][if step.padding > 0 { PADDED } else { step.mode }];
            if route.is_none_or(|(known, ..)| bits + step.word.1 < known) {
                *route = Some((bits + step.word.1, step, from));
            }
        }
    }
    let mut path = Vec::new();
    let mut at = characters.len();
    let mut state = latched(&routes[at], END).map_or(0, |(_, state)| state);
    while let Some((_, step, from)) = routes[at][state] {
        path.push(step);
        at -= step.length;
        state = from;
    }
    path.reverse();
    path
}

/// Every way to write the start of `rest`.
fn steps(rest: &[u16]) -> Vec<Step> {
    let step = |mode, length, word| Step { mode, length, word, padding: 0 };
    let [lead, byte] = rest[0].to_be_bytes();
    if lead > 0 {
        let row = u32::from(if lead < 0xb0 { lead - 0xa1 } else { lead - 0xb0 + 9 });
        return vec![step(CHINESE, 1, (96 * row + u32::from(byte - 0xa0), 13)), step(BYTE, 1, (rest[0].into(), 16))];
    }
    let mut steps = vec![step(CHINESE, 1, (7777 + u32::from(byte), 13)), step(BYTE, 1, (byte.into(), 8))];
    if rest.starts_with(&[0x0d, 0x0a]) {
        steps.push(step(CHINESE, 2, (7776, 13)));
    } else if let (Some(tens), Some(units)) = (digit(rest, 0), digit(rest, 1)) {
        steps.push(step(CHINESE, 2, (8033 + 10 * tens + units, 13)));
    }
    let place = |alphabet: &[u8]| alphabet.iter().position(|&each| each == byte).map(|at| at as u32);
    let shifted = if byte < 32 { Some(byte.into()) } else { place(PUNCTUATION).map(|at| 32 + at) };
    for (mode, alphabet) in (LOWER..).zip(ALPHABETS) {
        let (size, shift, shift_size) = if mode == MIXED { (6, 1014, 10) } else { (5, 125, 7) };
        let word = place(alphabet).map(|at| (at, size)).or(shifted.map(|at| (shift << 6 | at, shift_size + 6)));
        steps.extend(word.map(|word| step(mode, 1, word)));
    }
    steps.extend(numeral_groups(rest));
    steps
}

fn digit(characters: &[u16], at: usize) -> Option<u32> {
    char::from_u32((*characters.get(at)?).into())?.to_digit(10)
}

/// The groups of one, two and three digits at the start of `rest`. One separator may precede a digit.
fn numeral_groups(rest: &[u16]) -> impl Iterator<Item = Step> {
    let mut length = 0;
    let mut value = 0;
    let mut separator = None;
    (0..3).map_while(move |place| {
        if separator.is_none()
            && let Some(kind) = SEPARATORS.iter().position(|each| rest[length..].starts_with(each))
        {
            separator = Some(1000 + 3 * kind as u32 + place);
            length += SEPARATORS[kind].len();
        }
        value += digit(rest, length)? * 10_u32.pow(2 - place);
        length += 1;
        let word = separator.map_or((value, 10), |separator| (separator << 10 | value, 20));
        Some(Step { mode: NUMERAL, length, word, padding: 2 - place })
    })
}
