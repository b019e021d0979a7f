//! EAN, UPC (ISO/IEC 15420) and ISBN.

use std::ops::Range;

use super::bars::{Bars, digits};
use super::gtin::{check_digit, complete};
use super::{Barcode, TextGroup};
use crate::codes::CodeError;

/// The widths of each digit in sets A and C, and mirrored in set B.
const WIDTHS: [[u32; 10]; 2] = [
    [3211, 2221, 2122, 1411, 1132, 1231, 1114, 1312, 1213, 3112],
    [1123, 1222, 2212, 1141, 2311, 1321, 4111, 2131, 3121, 2113],
];
/// Which of six digits are in set B, for each first digit of EAN-13.
const EAN13_SETS: [u8; 10] = [0x00, 0x0b, 0x0d, 0x0e, 0x13, 0x19, 0x1c, 0x15, 0x16, 0x1a];
/// The same for each check digit of UPC-E in number system 0.
const UPCE_SETS: [u8; 10] = [0x38, 0x34, 0x32, 0x31, 0x2c, 0x26, 0x23, 0x2a, 0x29, 0x25];

pub(super) fn ean13(content: &str) -> Result<Barcode, CodeError> {
    let text = complete(content, 13, check_digit)?;
    let bars = symbol(&text[1..7], EAN13_SETS[digit(&text, 0)], &text[7..]);
    Ok(retail(bars, text, &[(0..1, -8..-1), (1..7, 3..46), (7..13, 49..92)], &[0..3, 45..50, 92..95], [11, 7]))
}

pub(super) fn ean8(content: &str) -> Result<Barcode, CodeError> {
    let text = complete(content, 8, check_digit)?;
    let bars = symbol(&text[..4], 0, &text[4..]);
    Ok(retail(bars, text, &[(0..4, 3..32), (4..8, 35..64)], &[0..3, 31..36, 64..67], [7, 7]))
}

pub(super) fn upc_a(content: &str) -> Result<Barcode, CodeError> {
    let text = complete(content, 12, check_digit)?;
    let bars = symbol(&text[..6], 0, &text[6..]);
    let groups = [(0..1, -8..-1), (1..6, 10..46), (6..11, 49..85), (11..12, 96..103)];
    Ok(retail(bars, text, &groups, &[0..10, 45..50, 85..95], [9, 9]))
}

pub(super) fn upc_e(content: &str) -> Result<Barcode, CodeError> {
    let text = complete(content, 8, |body| check_digit(&with_zeros(body)))?;
    let flip = match digit(&text, 0) {
        0 => 0,
        1 => 0x3f,
        _ => return Err(CodeError::Format("a UPC-E number begins with 0 or 1".into())),
    };
    let bars = symbol(&text[1..7], UPCE_SETS[digit(&text, 7)] ^ flip, "");
    Ok(retail(bars, text, &[(0..1, -8..-1), (1..7, 3..46), (7..8, 52..58)], &[0..3, 45..51], [9, 7]))
}

/// Takes both the ten-digit and the thirteen-digit form, with or without hyphens.
pub(super) fn isbn(content: &str) -> Result<Barcode, CodeError> {
    let bare = content.to_ascii_uppercase().replace(['-', ' '], "");
    let bare = bare.strip_prefix("ISBN").unwrap_or(&bare);
    let mut barcode = match bare.len() {
        9 | 10 => {
            let sum: usize = digits(&bare[..9])?.iter().zip(1..).map(|(digit, weight)| digit * weight).sum();
            let check = char::from(b"0123456789X"[sum % 11]);
            if bare.len() == 10 && !bare.ends_with(check) {
                return Err(CodeError::CheckDigit(check));
            }
            ean13(&format!("978{}", &bare[..9]))?
        }
        12 | 13 if bare.starts_with("978") || bare.starts_with("979") => ean13(bare)?,
        _ => return Err(CodeError::Format("an ISBN has 10 digits, or 13 that begin with 978 or 979".into())),
    };
    let parts = [0..3, 3..4, 4..7, 7..12, 12..13].map(|part| &barcode.text[part]);
    barcode.caption = Some(format!("ISBN-{}", parts.join("-")));
    Ok(barcode)
}

fn digit(text: &str, at: usize) -> usize {
    usize::from(text.as_bytes()[at] - b'0')
}

/// The UPC-A number that seven digits of UPC-E stand for.
fn with_zeros(body: &str) -> String {
    match digit(body, 6) {
        0..=2 => [&body[..3], &body[6..], "0000", &body[3..6]].concat(),
        3 => [&body[..4], "00000", &body[4..6]].concat(),
        4 => [&body[..5], "00000", &body[5..6]].concat(),
        _ => [&body[..6], "0000", &body[6..]].concat(),
    }
}

/// UPC-E has no right half: the centre guard and one more bar end it.
fn symbol(left: &str, sets: u8, right: &str) -> Bars {
    let mut bars = Bars::default();
    bars.widths(111);
    (0..left.len()).for_each(|at| bars.widths(WIDTHS[usize::from(sets >> (5 - at) & 1)][digit(left, at)]));
    bars.widths(11111);
    (0..right.len()).for_each(|at| bars.widths(WIDTHS[0][digit(right, at)]));
    bars.widths(if right.is_empty() { 1 } else { 111 });
    bars
}

/// `groups` pairs digits of the text with the modules that they stand under.
fn retail(
    bars: Bars,
    text: String,
    groups: &[(Range<usize>, Range<i32>)],
    guards: &'static [Range<usize>],
    quiet_zone: [u32; 2],
) -> Barcode {
    let groups = groups.iter().cloned().map(|(digits, span)| TextGroup { text: text[digits].into(), span }).collect();
    Barcode { groups, guards, quiet_zone, ..Barcode::plain(bars.finish(), text) }
}
