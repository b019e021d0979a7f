//! Serial numbers: the last run of digits in the content counts.

use std::fmt::Write;

use crate::document::Content;

const MAX_DIGITS: usize = 9;
const MAX_VALUE: i64 = 999_999_999;
pub(super) const MAX_STEP: i32 = 10;

#[derive(Debug, Clone)]
pub(super) struct Serial {
    prefix: String,
    start: i64,
    step: i64,
    digits: usize,
    suffix: String,
}

impl Serial {
    /// None when the content has no digits.
    pub fn new(source: &Content) -> Option<Self> {
        let text = &source.content;
        let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
        let start = end - text[..end].bytes().rev().take(MAX_DIGITS).take_while(u8::is_ascii_digit).count();
        // Digits before the last nine belong to the prefix, so those nine must keep their places.
        let follows_digit = text[..start].ends_with(|c: char| c.is_ascii_digit());
        let typed = source.degree_length <= 0 || follows_digit;
        // Zeros that were typed in front are meant, so `CAB-0008` keeps four digits.
        let padded = if text[start..].starts_with('0') { end - start } else { 0 };
        Some(Self {
            prefix: text[..start].into(),
            start: text[start..end].parse().ok()?,
            step: if source.degree_offset == 0 { 1 } else { source.degree_offset.clamp(-MAX_STEP, MAX_STEP).into() },
            digits: if typed { end - start } else { MAX_DIGITS.min(source.degree_length as usize).max(padded) },
            suffix: text[end..].into(),
        })
    }

    /// How many pages get a number. The typed one always does, even if it is 0.
    pub fn pages(&self) -> u32 {
        let room = if self.step > 0 { MAX_VALUE - self.start } else { (self.start - 1).max(0) };
        (room / self.step.abs() + 1) as u32
    }

    /// Appends page `index`'s text; nothing, and false, when it is out of range.
    pub fn write(&self, index: u32, out: &mut String) -> bool {
        let value = self.start + i64::from(index) * self.step;
        index < self.pages() && write!(out, "{}{value:02$}{}", self.prefix, self.suffix, self.digits).is_ok()
    }
}
