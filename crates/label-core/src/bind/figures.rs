//! Figures: numbers, dates and codes. With a part missing, one of them reads as another value.

use std::ops::Range;

/// What may stand in a figure beside digits and Latin letters: separators, signs, and the units of amounts and dates.
const FIGURE_SIGNS: &str = ".,-+/:_#%()¥￥$€£ 元万亿年月日时分秒．，－：（）";
/// Longer text is no single value.
const MAX_FIGURE_BYTES: usize = 120;
/// A figure may have a currency, a unit or a month's name beside it, but no more letters than that in words of their own.
const MAX_WORD_LETTERS: usize = 3;

/// Whether a whole value is a number, a date or a code, such as `¥1,280.00`, `10 Jan 2025` or `5CG1234XYZ`.
pub(crate) fn is_figure(value: &str) -> bool {
    let has_digit = |text: &str| text.contains(char::is_numeric);
    let is_allowed = |c: char| c.is_numeric() || c.is_ascii_alphabetic() || FIGURE_SIGNS.contains(c);
    let word_letters =
        || value.split(' ').filter(|word| !has_digit(word)).map(|word| word.chars().count()).sum::<usize>();
    value.len() <= MAX_FIGURE_BYTES
        && has_digit(value)
        && value.chars().all(is_allowed)
        && word_letters() <= MAX_WORD_LETTERS
}

/// Whether ending `text` at byte `at` leaves the first digits of a number, as `30` of `302` or `12` of `12.5`.
pub(crate) fn splits_number(text: &str, at: usize) -> bool {
    let Some((before, after)) = text.split_at_checked(at) else { return false };
    let separators = ['.', ',', '-', '/', ':'];
    let before = before.strip_suffix(separators).unwrap_or(before);
    let after = after.strip_prefix(separators).unwrap_or(after);
    before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
}

/// Where `content` shows those of `values` that are figures.
pub(crate) fn figure_places(content: &str, values: &[&str]) -> Vec<Range<usize>> {
    let mut figures: Vec<&str> = values.iter().map(|value| value.trim()).filter(|value| is_figure(value)).collect();
    figures.dedup();
    let places = figures.into_iter().flat_map(|figure| content.match_indices(figure));
    places.map(|(at, figure)| at..at + figure.len()).collect()
}

/// Whether a spreadsheet has turned a long number into scientific notation, such as `6.37702E+15`.
pub(crate) fn has_lost_digits(value: &str) -> bool {
    let [b'1'..=b'9', middle @ .., b'E' | b'e', b'+', b'1'..=b'9', b'0'..=b'9'] = value.trim().as_bytes() else {
        return false;
    };
    match middle {
        [] => true,
        [b'.' | b',', decimals @ ..] => decimals.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}
