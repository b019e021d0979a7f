//! The 2 of 5 family, in which two of each digit's five elements are wide.

use super::Barcode;
use super::bars::{Bars, digits};
use super::gtin::{check_digit, complete};
use crate::codes::CodeError;

pub(super) const TWO_OF_FIVE: [u16; 10] =
    [0b00110, 0b10001, 0b01001, 0b11000, 0b00101, 0b10100, 0b01100, 0b00011, 0b10010, 0b01010];
const WIDE: u8 = 3;

/// Five bars and five spaces, in turn.
pub(super) fn interleave(bars: u16, spaces: u16) -> u16 {
    (0..5).fold(0, |both, bit| both | (bars >> bit & 1) << (2 * bit + 1) | (spaces >> bit & 1) << (2 * bit))
}

/// Digits go in pairs, so an odd number of them gets a leading zero (ISO/IEC 16390).
pub(super) fn interleaved(content: &str) -> Result<Barcode, CodeError> {
    let text = format!("{}{content}", "0".repeat(content.len() % 2));
    let mut bars = Bars::default();
    bars.widths(1111);
    for pair in digits(&text)?.chunks(2) {
        bars.wide_or_narrow(interleave(TWO_OF_FIVE[pair[0]], TWO_OF_FIVE[pair[1]]), 10, WIDE);
    }
    bars.widths(311);
    Ok(Barcode::plain(bars.finish(), text))
}

pub(super) fn itf14(content: &str) -> Result<Barcode, CodeError> {
    Ok(Barcode { bearer: 2, ..interleaved(&complete(content, 14, check_digit)?)? })
}

pub(super) fn industrial(content: &str) -> Result<Barcode, CodeError> {
    discrete(content, 313_111, 31113, |bars, digit| bars.wide_or_narrow(interleave(digit, 0), 10, WIDE))
}

pub(super) fn matrix(content: &str) -> Result<Barcode, CodeError> {
    discrete(content, 411_111, 41111, matrix_digit)
}

/// Also known as Datalogic 2 of 5.
pub(super) fn china_post(content: &str) -> Result<Barcode, CodeError> {
    discrete(content, 1111, 311, matrix_digit)
}

fn matrix_digit(bars: &mut Bars, digit: u16) {
    bars.wide_or_narrow(digit << 1, 6, WIDE);
}

fn discrete(content: &str, start: u32, stop: u32, write: fn(&mut Bars, u16)) -> Result<Barcode, CodeError> {
    let mut bars = Bars::default();
    bars.widths(start);
    digits(content)?.into_iter().for_each(|digit| write(&mut bars, TWO_OF_FIVE[digit]));
    bars.widths(stop);
    Ok(Barcode::plain(bars.finish(), content.into()))
}
