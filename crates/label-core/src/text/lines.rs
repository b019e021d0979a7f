//! Measuring shaped text at a size, and breaking it into lines.

use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};
use unicode_linebreak::{BreakClass, break_property, linebreaks};

use super::{GlyphKey, Item, Shaped};
use crate::document::Wrap;

/// What turns ems into dots.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Metrics {
    /// The em.
    pub size: i32,
    /// Between characters.
    pub spacing: i32,
    /// The face is a little wider than the one that the template was made with.
    pub is_wider: bool,
}

/// By how many percent our letters and digits may be wider than the vendor's, rounding to dots included.
const EXTRA_WIDTH: i64 = 3;

impl Metrics {
    #[inline]
    pub fn dots(self, ems: f32) -> i32 {
        (ems.clamp(-16.0, 16.0) * self.size as f32 + 0.5).floor() as i32
    }

    /// Each advance is whole dots, so that a pair of letters is spaced the same wherever it stands.
    #[inline]
    pub fn advance(self, item: &Item) -> i32 {
        let advance = self.dots(item.advance);
        if item.thicken && advance > 0 { advance + GlyphKey::thickening(self.size) } else { advance }
    }

    #[inline]
    pub fn width(self, items: &[Item]) -> i32 {
        let glyphs: i64 = items.iter().map(|item| i64::from(self.advance(item))).sum();
        let gaps = if self.spacing == 0 { 0 } else { items.windows(2).filter(|two| two[0].at != two[1].at).count() };
        (glyphs + gaps as i64 * i64::from(self.spacing)).clamp(0, 1 << 28) as i32
    }

    /// The dots that a line may be tightened by, so that it fits where it fitted in the template's own face.
    fn slack(self, items: &[Item]) -> i32 {
        if !self.is_wider {
            return 0;
        }
        // Ideographs are one em wide in every face.
        let letters = items.iter().filter(|item| item.advance != 1.0);
        (letters.map(|item| i64::from(self.advance(item))).sum::<i64>() * EXTRA_WIDTH / 100) as i32
    }
}

/// A line of text.
#[derive(Debug, Clone)]
pub(crate) struct Line {
    pub items: Range<usize>,
    pub width: i32,
}

/// Whether two characters are part of one word, which wrapping by character may split.
fn joins_word(before: char, after: char) -> bool {
    use BreakClass::*;
    let letter = |c: char| {
        matches!(break_property(c as u32), Alphabetic | Numeric | HebrewLetter | ComplexContext | Ambiguous | Unknown)
    };
    letter(after) && (letter(before) || matches!(before, '-' | '.' | ',' | ':' | '/' | ')' | '%'))
}

/// Fills `lines` with the paragraphs, wrapped at `room` dots. A line is wider only if it cannot wrap.
pub(crate) fn break_lines(text: &str, shaped: &Shaped, metrics: Metrics, wrap: Wrap, room: i32, lines: &mut Vec<Line>) {
    lines.clear();
    for (bytes, range) in &shaped.paragraphs {
        let width = metrics.width(&shaped.items[range.clone()]);
        let just_fits = width > room && width - metrics.slack(&shaped.items[range.clone()]) <= room;
        let width = if just_fits { room } else { width };
        if width <= room || wrap == Wrap::None {
            lines.push(Line { items: range.clone(), width });
            continue;
        }
        let items = &shaped.items[..range.end];
        let chances: Vec<usize> = linebreaks(&text[bytes.clone()]).map(|(at, _)| bytes.start + at).collect();
        let char_at =
            |index: usize| text.get(items[index].at as usize..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
        let is_space = |index: usize| matches!(char_at(index), ' ' | '\t' | '\u{3000}');
        let mut start = range.start;
        while start < range.end {
            // The last place to break that the mode allows, that splits a word, and that there is at all.
            let mut breaks = [None; 3];
            let mut end = start;
            let mut width = 0;
            while end < range.end {
                if end > start && items[end].at != items[end - 1].at {
                    let in_word = joins_word(char_at(end - 1), char_at(end));
                    let allowed = chances.binary_search(&(items[end].at as usize)).is_ok();
                    let best =
                        if allowed || (in_word && wrap == Wrap::Character) { 0 } else { 2 - usize::from(in_word) };
                    breaks[best..].fill(Some(end));
                    width += metrics.spacing;
                }
                // Spaces may hang past the end.
                width = (width + metrics.advance(&items[end])).min(1 << 28);
                if let (true, Some(at)) = (width > room && !is_space(end), breaks.into_iter().flatten().next()) {
                    end = at;
                    break;
                }
                end += 1;
            }
            let visible = start..(start..end).rfind(|&index| !is_space(index)).map_or(start, |last| last + 1);
            lines.push(Line { width: metrics.width(&items[visible.clone()]), items: visible });
            start = end;
        }
    }
}

/// The items of one line from left to right; none when that is their order already.
pub(crate) fn visual_order(items: &[Item]) -> Option<Vec<Item>> {
    if items.iter().all(|item| item.level == 0) {
        return None;
    }
    let levels: Vec<Level> = items.iter().map(|item| Level::new(item.level).unwrap_or(Level::ltr())).collect();
    Some(BidiInfo::reorder_visual(&levels).into_iter().map(|index| items[index]).collect())
}
