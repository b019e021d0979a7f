//! GS1 element strings, written `(01)06901234567892(10)A1`.

use super::bars::digits;
use super::code128::FNC1;
use super::gtin::check_digit;
use crate::codes::CodeError;

/// What scanners send for an FNC1 between elements.
const GROUP_SEPARATOR: u8 = 0x1d;

/// The Code 128 data of `content`. Without brackets, it is taken as a scanner would send it.
pub(super) fn data(content: &str) -> Result<Vec<u8>, CodeError> {
    if let Some(foreign) = content.bytes().find(|&byte| byte.is_ascii_control() && byte != GROUP_SEPARATOR) {
        return Err(CodeError::Character(foreign.into()));
    }
    let content = content.trim_matches(' ');
    let mut data = vec![FNC1];
    if content.starts_with(|c: char| c.is_ascii_digit()) {
        data.extend(content.bytes().map(|byte| if byte == GROUP_SEPARATOR { FNC1 } else { byte }));
        return Ok(data);
    }
    if content.is_empty() {
        return Err(CodeError::Empty);
    }
    let mut rest = content;
    while !rest.is_empty() {
        let Some(id) = identifier(rest) else {
            return Err(CodeError::Format("GS1 content begins with an identifier in brackets, as in (10)A123".into()));
        };
        rest = &rest[id.len() + 2..];
        let value;
        (value, rest) =
            rest.split_at((0..rest.len()).find(|&at| identifier(&rest[at..]).is_some()).unwrap_or(rest.len()));
        // People type spaces around a value, and between the groups of a long number.
        let value = if fixed_length(id).is_some() { value.replace(' ', "") } else { value.trim().into() };
        check(id, &value)?;
        data.extend(id.bytes().chain(value.bytes()));
        if fixed_length(id).is_none() && !rest.is_empty() {
            data.push(FNC1);
        }
    }
    Ok(data)
}

/// The application identifier in brackets at the start of `text`.
fn identifier(text: &str) -> Option<&str> {
    let (id, _) = text.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    ((2..=4).contains(&id.len()) && digits(id).is_ok()).then_some(id)
}

/// The length, with its identifier, of an element that readers end without a separator.
fn fixed_length(id: &str) -> Option<usize> {
    match id[..2].parse().ok()? {
        0 => Some(20),
        1..=3 | 41 => Some(16),
        4 => Some(18),
        11..=19 => Some(8),
        20 => Some(4),
        31..=36 => Some(10),
        _ => None,
    }
}

fn check(id: &str, value: &str) -> Result<(), CodeError> {
    if value.is_empty() {
        return Err(CodeError::Format(format!("({id}) has no value")));
    }
    let Some(length) = fixed_length(id) else { return Ok(()) };
    if id.len() + digits(value)?.len() != length {
        return Err(CodeError::Format(format!("({id}) takes {} digits", length - id.len())));
    }
    let digit = check_digit(&value[..value.len() - 1]);
    if matches!(&id[..2], "00" | "01" | "02" | "03" | "41") && !value.ends_with(digit) {
        return Err(CodeError::CheckDigit(digit));
    }
    Ok(())
}
