//! Reads an undamaged Grid Matrix without ECI, since no open decoder does.

use crate::zint::Picture;

/// The content, and the bits that it took.
pub fn read(picture: &Picture) -> (String, usize) {
    let mut stream = Stream { bits: data_bits(picture), at: 0, bytes: Vec::new() };
    let mut mode = stream.after_bytes();
    while mode != 'E' {
        mode = match mode {
            'C' => stream.chinese(),
            'N' => stream.numerals(),
            'B' => {
                for _ in 0..=stream.take(9) {
                    let byte = stream.take(8);
                    stream.bytes.push(byte as u8);
                }
                stream.after_bytes()
            }
            _ => stream.letter(mode),
        };
    }
    (encoding_rs::GBK.decode(&stream.bytes).0.into_owned(), stream.at)
}

/// The bits of the first block, which holds all the data up to version 3.
fn data_bits(picture: &Picture) -> Vec<bool> {
    let across = picture.len() / 6;
    assert!(across <= 7);
    let mut x = across / 2;
    let mut y = across / 2;
    let mut bits = Vec::new();
    // Up one, right one, down two, left two, up three, and so on.
    for (turn, (dx, dy)) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().cycle().take(2 * across - 1).enumerate() {
        for _ in 0..=turn / 2 {
            let dark = |at: usize| picture[6 * y + 1 + at / 4].as_bytes().get(6 * x + 1 + at % 4) == Some(&b'1');
            bits.extend((9..16).chain(2..9).map(dark));
            x = x.wrapping_add_signed(dx);
            y = y.wrapping_add_signed(dy);
        }
    }
    bits
}

struct Stream {
    bits: Vec<bool>,
    at: usize,
    bytes: Vec<u8>,
}

fn pick(modes: &str, index: usize) -> char {
    modes.chars().nth(index).unwrap()
}

impl Stream {
    fn take(&mut self, count: usize) -> usize {
        self.at += count;
        self.bits[self.at - count..self.at].iter().fold(0, |value, &bit| value * 2 + usize::from(bit))
    }

    fn after_bytes(&mut self) -> char {
        pick("ECNLUMBB", self.take(4))
    }

    fn chinese(&mut self) -> char {
        match self.take(13) {
            value @ ..864 => self.bytes.extend([0xa1 + (value / 96) as u8, 0xa0 + (value % 96) as u8]),
            value @ ..7776 => self.bytes.extend([0xa7 + (value / 96) as u8, 0xa0 + (value % 96) as u8]),
            7776 => self.bytes.extend(b"\r\n"),
            value @ ..8033 => self.bytes.push((value - 7777) as u8),
            value @ ..8133 => self.bytes.extend(format!("{:02}", value - 8033).bytes()),
            value => return pick("ENLUMB", value - 8160),
        }
        'C'
    }

    fn numerals(&mut self) -> char {
        let padding = self.take(2);
        loop {
            let group = match self.take(10) {
                value @ ..1000 => format!("{value:03}"),
                value @ ..1018 => {
                    let mut group = format!("{:03}", self.take(10));
                    group.insert_str((value - 1000) % 3, [" ", "+", "-", ".", ",", "\r\n"][(value - 1000) / 3]);
                    group
                }
                value => {
                    self.bytes.truncate(self.bytes.len() - padding);
                    return pick("ECLUMB", value - 1018);
                }
            };
            self.bytes.extend(group.bytes());
        }
    }

    fn letter(&mut self, mode: char) -> char {
        let upper = b'A'..=b'Z';
        let lower = b'a'..=b'z';
        let alphabet: Vec<u8> = match mode {
            'U' => upper.chain(*b" ").collect(),
            'L' => lower.chain(*b" ").collect(),
            _ => (b'0'..=b'9').chain(upper).chain(lower).chain(*b" ").collect(),
        };
        let next = match self.take(if mode == 'M' { 6 } else { 5 }) {
            value if value < alphabet.len() => {
                self.bytes.push(alphabet[value]);
                return mode;
            }
            63 => pick("ECNLU?SB", self.take(4)),
            31 => pick("MSB", self.take(2)),
            value => pick(if mode == 'U' { "ECNL" } else { "ECNU" }, value - 27),
        };
        if next != 'S' {
            return next;
        }
        let shifted = (0..32).chain((33..127).filter(u8::is_ascii_punctuation)).nth(self.take(6));
        self.bytes.push(shifted.unwrap());
        mode
    }
}
