//! Trade item numbers: the length and check digit that EAN, UPC, ITF-14 and GS1-128 share.

use super::bars::digits;
use crate::codes::CodeError;

pub(super) fn check_digit(body: &str) -> char {
    let sum: u32 = body.bytes().rev().zip([3, 1].iter().cycle()).map(|(c, weight)| u32::from(c - b'0') * weight).sum();
    char::from(b'0' + ((10 - sum % 10) % 10) as u8)
}

/// The number at `length` digits. Shorter content gets leading zeros and the check digit;
/// content of the full length must end in the right one.
pub(super) fn complete(content: &str, length: usize, check: impl Fn(&str) -> char) -> Result<String, CodeError> {
    if digits(content)?.len() > length {
        return Err(CodeError::Length(length));
    }
    let body = format!("{:0>1$}", &content[..content.len().min(length - 1)], length - 1);
    let digit = check(&body);
    if content.len() == length && !content.ends_with(digit) {
        return Err(CodeError::CheckDigit(digit));
    }
    Ok(format!("{body}{digit}"))
}
