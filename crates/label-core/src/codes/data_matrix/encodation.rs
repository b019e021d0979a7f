//! Content as the fewest data codewords, by a shortest path through the six modes. The `datamatrix` crate
//! can do this too, but it breaks ties one way on 32-bit machines and another on 64-bit ones.

use std::ops::Range;

use crate::codes::UTF8_ECI;

const PAD: u8 = 129;
const BASE256: u8 = 231;
const UPPER_SHIFT: u8 = 235;
const ECI: u8 = 241;
const UNLATCH: u8 = 254;
const EDIFACT_UNLATCH: u8 = 31;
/// A longer run of bytes takes two codewords to state its length.
const SHORT_RUN: usize = 249;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Ascii,
    C40,
    Text,
    X12,
    Edifact,
}

const LATCHES: [(Mode, u8); 4] = [(Mode::C40, 230), (Mode::Text, 239), (Mode::X12, 238), (Mode::Edifact, 240)];

/// One edge of the path, which ends on a codeword's boundary.
#[derive(Clone, Copy)]
enum Step {
    /// A character, or two digits.
    Ascii,
    Latch(u8),
    /// Whole triples of C40, Text or X12 values.
    Triples,
    Unlatch,
    /// Four EDIFACT characters, or fewer and the way back to ASCII.
    Edifact,
    /// So near the symbol's end, readers go back to ASCII by themselves.
    FallBack,
    Bytes,
}

/// The cheapest way to a place in the content, in one mode.
#[derive(Clone, Copy)]
struct Route {
    codewords: usize,
    from: (usize, Mode),
    step: Step,
}

/// Appends a byte's values in a mode that packs three in two codewords. False if the mode lacks it.
fn triple_values(byte: u8, mode: Mode, values: &mut Vec<u8>) -> bool {
    // Text is C40 with the letters' cases exchanged.
    let byte = if mode == Mode::Text && byte.is_ascii_alphabetic() { byte ^ 0x20 } else { byte };
    match byte {
        b' ' => values.push(3),
        b'0'..=b'9' => values.push(byte - b'0' + 4),
        b'A'..=b'Z' => values.push(byte - b'A' + 14),
        _ if mode == Mode::X12 => {
            return b"\r*>".iter().position(|&known| known == byte).map(|value| values.push(value as u8)).is_some();
        }
        0..=31 => values.extend([0, byte]),
        b'!'..=b'/' => values.extend([1, byte - b'!']),
        b':'..=b'@' => values.extend([1, byte - b':' + 15]),
        b'['..=b'_' => values.extend([1, byte - b'[' + 22]),
        96..=127 => values.extend([2, byte - 96]),
        _ => {
            values.extend([1, 30]);
            return triple_values(byte - 128, mode, values);
        }
    }
    true
}

pub(super) struct Content<'a> {
    bytes: &'a [u8],
    /// Declares UTF-8, where that is needed.
    header: &'static [u8],
    /// No symbol with fewer codewords holds it.
    least: usize,
}

impl<'a> Content<'a> {
    pub fn new(text: &'a str) -> Self {
        let header: &[u8] = if text.is_ascii() { &[] } else { &[ECI, UTF8_ECI as u8 + 1] };
        let mut content = Self { bytes: text.as_bytes(), header, least: 0 };
        // At the end of a symbol, the latch back to ASCII or one byte of a run's length can be left out.
        let endless = content.routes(usize::MAX)[text.len()][Mode::Ascii as usize];
        content.least = endless.map_or(0, |route| route.codewords.saturating_sub(2));
        content
    }

    fn routes(&self, capacity: usize) -> Vec<[Option<Route>; 5]> {
        let bytes = self.bytes;
        let mut routes: Vec<[Option<Route>; 5]> = vec![[None; 5]; bytes.len() + 1];
        routes[0][0] = Some(Route { codewords: self.header.len(), from: (0, Mode::Ascii), step: Step::FallBack });
        let mut values = Vec::new();
        let others = LATCHES.map(|(mode, _)| mode);
        for at in 0..=bytes.len() {
            let rest = &bytes[at..];
            // The other modes come first for their ways back to ASCII, and again for what ASCII latched to.
            for mode in others.into_iter().chain([Mode::Ascii]).chain(others) {
                let Some(Route { codewords, .. }) = routes[at][mode as usize] else { continue };
                let left = capacity.saturating_sub(codewords);
                let mut go = |length: usize, to: Mode, cost: usize, step: Step| {
                    let best = &mut routes[at + length][to as usize];
                    if cost <= left && best.is_none_or(|best| codewords + cost < best.codewords) {
                        *best = Some(Route { codewords: codewords + cost, from: (at, mode), step });
                    }
                };
                match mode {
                    Mode::Ascii => {
                        match rest {
                            [b'0'..=b'9', b'0'..=b'9', ..] => go(2, mode, 1, Step::Ascii),
                            [] => continue,
                            _ => {}
                        }
                        go(1, mode, 1 + usize::from(!rest[0].is_ascii()), Step::Ascii);
                        LATCHES.into_iter().for_each(|(to, latch)| go(0, to, 1, Step::Latch(latch)));
                        // A run of bytes is shorter only for characters that take two codewords in ASCII mode.
                        for length in (1..=rest.len()).take_while(|_| !rest[0].is_ascii()) {
                            let long = length > SHORT_RUN && length + 2 != left;
                            go(length, mode, length + 2 + usize::from(long), Step::Bytes);
                        }
                    }
                    Mode::Edifact if left <= 2 => go(0, Mode::Ascii, 0, Step::FallBack),
                    Mode::Edifact => {
                        let usable = rest.iter().take(4).take_while(|byte| (32..=94).contains(*byte)).count();
                        for (length, cost) in [1, 2, 3, 3, 3].into_iter().enumerate().take(usable + 1) {
                            go(length, if length == 4 { mode } else { Mode::Ascii }, cost, Step::Edifact);
                        }
                    }
                    _ if left <= 1 => go(0, Mode::Ascii, 0, Step::FallBack),
                    _ => {
                        go(0, Mode::Ascii, 1, Step::Unlatch);
                        values.clear();
                        for (index, &byte) in rest.iter().enumerate() {
                            if !triple_values(byte, mode, &mut values) {
                                break;
                            }
                            if values.len().is_multiple_of(3) {
                                go(index + 1, mode, values.len() / 3 * 2, Step::Triples);
                                break;
                            }
                        }
                    }
                }
            }
        }
        routes
    }

    /// Exactly `capacity` codewords, if the content fits in so many.
    pub fn codewords(&self, capacity: usize) -> Option<Vec<u8>> {
        if capacity < self.least {
            return None;
        }
        let routes = self.routes(capacity);
        let mut path: Vec<(Step, Mode, Range<usize>)> = Vec::new();
        let mut here = (self.bytes.len(), Mode::Ascii);
        while here != (0, Mode::Ascii) {
            let Route { from, step, .. } = routes[here.0][here.1 as usize]?;
            path.push((step, from.1, from.0..here.0));
            here = from;
        }
        let mut out = self.header.to_vec();
        for (step, mode, range) in path.into_iter().rev() {
            write(step, mode, &self.bytes[range], capacity, &mut out);
        }
        let first = out.len();
        // Padding after the first is scrambled by its place, counted from 1.
        let scrambled = |place: usize| ((usize::from(PAD) + 149 * place % 253) % 254 + 1) as u8;
        out.extend((first..capacity).map(|at| if at == first { PAD } else { scrambled(at + 1) }));
        Some(out)
    }
}

fn write(step: Step, mode: Mode, bytes: &[u8], capacity: usize, out: &mut Vec<u8>) {
    match (step, bytes) {
        (Step::Ascii, &[tens, ones]) => out.push(130 + (tens - b'0') * 10 + (ones - b'0')),
        (Step::Ascii, &[byte @ 128..=255]) => out.extend([UPPER_SHIFT, byte - 127]),
        (Step::Ascii, _) => out.push(bytes[0] + 1),
        (Step::Latch(latch), _) => out.push(latch),
        (Step::Unlatch, _) => out.push(UNLATCH),
        (Step::FallBack, _) => {}
        (Step::Triples, _) => {
            let mut values = Vec::new();
            bytes.iter().for_each(|&byte| _ = triple_values(byte, mode, &mut values));
            for triple in values.chunks(3) {
                out.extend((triple.iter().fold(0, |sum, &value| sum * 40 + u16::from(value)) + 1).to_be_bytes());
            }
        }
        (Step::Edifact, _) => {
            let values = bytes.iter().map(|byte| byte & 63).chain([EDIFACT_UNLATCH]).take(4);
            let bits = values.enumerate().fold(0, |bits, (at, value)| bits | u32::from(value) << (26 - 6 * at));
            out.extend(&bits.to_be_bytes()[..(bytes.len() + 1).min(3)]);
        }
        (Step::Bytes, _) => {
            out.push(BASE256);
            let length = match bytes.len() {
                short @ ..=SHORT_RUN => vec![short as u8],
                // To the end of the symbol.
                long if out.len() + 1 + long == capacity => vec![0],
                long => vec![(long / 250 + 249) as u8, (long % 250) as u8],
            };
            for &byte in length.iter().chain(bytes) {
                out.push(byte.wrapping_add((149 * (out.len() + 1) % 255 + 1) as u8));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use datamatrix::{SymbolList, data};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, TestRng, TestRunner};

    use super::super::SQUARES;
    use super::Content;

    #[test]
    fn the_crate_reads_it_back_and_finds_no_smaller_symbol() {
        let text =
            "([A-Z ]{1,9}|[a-z]{1,9}|[0-9]{1,7}|[!-^]{1,9}|[\r*>A-C]{1,6}|[\\x00-\\x7f]|[一-龥é]{1,3}|资{84,90}){1,5}";
        let config = Config { cases: 400, failure_persistence: None, ..Config::default() };
        let seeded = TestRng::deterministic_rng(config.rng_algorithm);
        let check = |text: String| {
            let content = Content::new(&text);
            let fitting: Vec<_> =
                SQUARES.into_iter().filter_map(|capacity| content.codewords(capacity)).take(2).collect();
            for codewords in &fitting {
                // Without an ECI, the crate gives control characters only as bytes.
                let read = if text.is_ascii() {
                    data::decode_data(codewords)
                } else {
                    data::decode_str(codewords).map(String::into_bytes)
                };
                prop_assert_eq!(read.unwrap(), text.as_bytes());
            }
            let squares = SymbolList::default().enforce_square();
            let builder = datamatrix::DataMatrixBuilder::new().with_macros(false).with_symbol_list(squares);
            let theirs = builder.encode_eci(text.as_bytes(), (!text.is_ascii()).then_some(26)).unwrap();
            prop_assert!(fitting[0].len() <= theirs.data_codewords().len());
            Ok(())
        };
        TestRunner::new_with_rng(config, seeded).run(&text, check).unwrap();
    }
}
