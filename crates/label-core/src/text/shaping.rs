//! Characters to glyphs. All text goes through the shaper. For ASCII and ideographs in the bundled
//! faces, where a glyph depends on nothing but its neighbour, the shaper's answers are remembered
//! by character and by pair.

use std::ops::Range;

use harfrust::{Direction, Feature, ShapeOptions, ShapePlan, Tag};
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::families::BUNDLED;
use super::{Fonts, Typeface};
use crate::report::Pending;

/// One glyph of shaped text. Lengths are in ems.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Item {
    pub face: u16,
    pub glyph: u16,
    /// The face is lighter than the style, so the glyph is thickened.
    pub thicken: bool,
    /// The bidi level: odd runs right to left.
    pub level: u8,
    /// Where its cluster starts in the text.
    pub at: u32,
    pub advance: f32,
    pub dx: f32,
    /// Upwards.
    pub dy: f32,
}

/// Text as glyphs, in the order of the text.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Shaped {
    pub items: Vec<Item>,
    /// The bytes and the items of each paragraph.
    pub paragraphs: Vec<(Range<usize>, Range<usize>)>,
    /// The characters that no face has.
    pub missing: String,
}

pub(super) type Plans = FxHashMap<(Script, Direction), ShapePlan>;

const ASCII: Range<u32> = 0x20..0x7f;

/// A glyph and its advance in font units.
type Single = (u16, i32);

#[derive(Debug, Clone, Copy, Default)]
enum Pair {
    #[default]
    Unknown,
    Kerned(i16),
    /// The two do something else to each other.
    Complex,
}

#[derive(Default)]
pub(super) struct ShapingCache {
    /// None for a character that the face lacks.
    singles: FxHashMap<char, Option<Single>>,
    pairs: Vec<Pair>,
}

/// The script of a character that is shaped the same way wherever it stands.
#[inline]
fn plain_script(c: char) -> Option<Script> {
    match c {
        ' '..='~' => Some(Script::Latin),
        '\u{4e00}'..='\u{9fff}' | '\u{3400}'..='\u{4dbf}' | '（' | '）' | '，' | '：' | '；' | '。' | '、' => {
            Some(Script::Han)
        }
        _ => None,
    }
}

/// Characters that have no shape of their own.
fn is_invisible(c: char) -> bool {
    matches!(c as u32, 0xad | 0x34f | 0x61c | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff | 0xe0000..=0xe0fff)
}

/// Text that is shaped in one go.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    face: u16,
    script: Script,
    level: u8,
}

impl Fonts {
    /// Shapes `text` into `out`; `vertical` text runs downwards with each glyph upright.
    pub(crate) fn shape(&mut self, text: &str, typeface: Typeface, vertical: bool, out: &mut Shaped) -> Pending<()> {
        out.items.clear();
        out.paragraphs.clear();
        out.missing.clear();
        if !vertical && self.shape_plain(text, 0, typeface, &mut out.items)? {
            out.paragraphs.push((0..text.len(), 0..out.items.len()));
            return Ok(());
        }
        let mut start = 0;
        loop {
            let rest = &text[start..];
            let (length, next) = match rest
                .char_indices()
                .find(|(_, c)| matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}'))
            {
                Some((at, _)) if rest[at..].starts_with("\r\n") => (at, Some(at + 2)),
                Some((at, c)) => (at, Some(at + c.len_utf8())),
                None => (rest.len(), None),
            };
            let first = out.items.len();
            if vertical || !self.shape_plain(&rest[..length], start, typeface, &mut out.items)? {
                self.shape_fully(&rest[..length], start, typeface, vertical, out)?;
            }
            out.paragraphs.push((start..start + length, first..out.items.len()));
            let Some(next) = next else { return Ok(()) };
            start += next;
        }
    }

    /// Shapes from memory, or adds nothing and returns false.
    fn shape_plain(&mut self, text: &str, offset: usize, typeface: Typeface, items: &mut Vec<Item>) -> Pending<bool> {
        let first = items.len();
        if text.is_empty() || usize::from(typeface.face) >= BUNDLED.len() {
            return Ok(text.is_empty());
        }
        let face = typeface.face;
        let thicken = typeface.bold && !self.is_bold(typeface.face);
        let units = self.face(face)?.units_per_em;
        let mut previous: Option<(char, Single)> = None;
        for (at, c) in text.char_indices() {
            let single = match plain_script(c) {
                Some(script) => self.single(face, c, script)?,
                None => None,
            };
            let pair = match (previous, single) {
                (Some(left), Some(single)) if c.is_ascii() => self.pair(face, left, (c, single))?,
                _ => Pair::Kerned(0),
            };
            let (Some(single), Pair::Kerned(kerning)) = (single, pair) else {
                items.truncate(first);
                return Ok(false);
            };
            if let (true, Some((_, (_, advance))), Some(left)) = (kerning != 0, previous, items.last_mut()) {
                left.advance = (advance + i32::from(kerning)) as f32 / units;
            }
            let at = (offset + at) as u32;
            let advance = single.1 as f32 / units;
            items.push(Item { face, glyph: single.0, thicken, at, advance, ..Item::default() });
            previous = c.is_ascii().then_some((c, single));
        }
        Ok(true)
    }

    #[inline]
    fn single(&mut self, face: u16, c: char, script: Script) -> Pending<Option<Single>> {
        if let Some(&known) = self.face(face)?.memo.singles.get(&c) {
            return Ok(known);
        }
        let single = match self.probe(face, &[c], script)?[..] {
            [Some(single)] => Some(single),
            _ => None,
        };
        self.face(face)?.memo.singles.insert(c, single);
        Ok(single)
    }

    #[inline]
    fn pair(&mut self, face: u16, left: (char, Single), right: (char, Single)) -> Pending<Pair> {
        let index = (left.0 as u32 - ASCII.start) as usize * ASCII.len() + (right.0 as u32 - ASCII.start) as usize;
        if let Some(known @ (Pair::Kerned(_) | Pair::Complex)) = self.face(face)?.memo.pairs.get(index) {
            return Ok(*known);
        }
        let pair = match self.probe(face, &[left.0, right.0], Script::Latin)?[..] {
            [Some((glyph, advance)), Some(second)] if glyph == left.1.0 && second == right.1 => {
                i16::try_from(advance - left.1.1).map_or(Pair::Complex, Pair::Kerned)
            }
            _ => Pair::Complex,
        };
        let pairs = &mut self.face(face)?.memo.pairs;
        pairs.resize(ASCII.len() * ASCII.len(), Pair::Unknown);
        pairs[index] = pair;
        Ok(pair)
    }

    /// What the shaper makes of a few characters; none for a glyph that is missing or displaced.
    #[cold]
    fn probe(&mut self, face: u16, chars: &[char], script: Script) -> Pending<Vec<Option<Single>>> {
        let mut glyphs = Vec::new();
        let chars = chars.iter().map(|&c| (0, c));
        self.run_shaper(face, script, Direction::LeftToRight, chars, |info, place| {
            let plain = info.glyph_id != 0 && place.x_offset == 0 && place.y_offset == 0;
            glyphs.push(plain.then_some((info.glyph_id as u16, place.x_advance)));
        })?;
        Ok(glyphs)
    }

    fn run_shaper(
        &mut self,
        face: u16,
        script: Script,
        direction: Direction,
        chars: impl Iterator<Item = (usize, char)>,
        mut glyph: impl FnMut(&harfrust::GlyphInfo, &harfrust::GlyphPosition),
    ) -> Pending<()> {
        let mut buffer = self.buffer.take().unwrap_or_default();
        let (font, data, plans) = self.face(face)?.split();
        let shaper = data.shaper(&font).build();
        let tag = Tag::new_checked(script.short_name().as_bytes()).ok().and_then(harfrust::Script::from_iso15924_tag);
        // Joined Latin letters would hide characters of a code, and cannot be spaced out.
        let off = [b"liga", b"clig", b"calt"].map(|name| Feature::new(Tag::new(name), 0, ..));
        let features: &[Feature] = if script == Script::Latin { &off } else { &[] };
        // The upright forms of some punctuation differ by country.
        let language = (direction == Direction::TopToBottom).then(|| "zh-Hans".parse().ok()).flatten();
        let plan = plans
            .entry((script, direction))
            .or_insert_with(|| ShapePlan::new(&shaper, direction, tag, language.as_ref(), features));
        chars.for_each(|(at, c)| buffer.add(if c.is_control() { ' ' } else { c }, at as u32));
        buffer.set_direction(direction);
        if let Some(tag) = tag {
            buffer.set_script(tag);
        }
        let shaped = shaper.shape(buffer, ShapeOptions::new().plan(Some(plan)).features(features));
        // This is asked of the glyphs, since the shaper may choose others than those of the characters.
        self.require_outlines(face, shaped.glyph_infos().iter().map(|info| info.glyph_id))?;
        shaped.glyph_infos().iter().zip(shaped.glyph_positions()).for_each(|(info, place)| glyph(info, place));
        self.buffer = Some(shaped.clear());
        Ok(())
    }

    /// The first face that has all of a grapheme, or else its first character.
    fn face_for(&mut self, grapheme: &str, typeface: Typeface) -> Pending<u16> {
        let visible = || grapheme.chars().filter(|&c| !is_invisible(c) && !c.is_control());
        let mut partial = None;
        for number in visible().take(8).flat_map(|c| typeface.candidates(c)) {
            let map = self.face(number)?.font().charmap();
            match visible().position(|c| map.map(c).is_none()) {
                None => return Ok(number),
                Some(0) => {}
                Some(_) => partial = partial.or(Some(number)),
            }
        }
        Ok(partial.unwrap_or(typeface.face))
    }

    fn shape_fully(
        &mut self,
        text: &str,
        offset: usize,
        typeface: Typeface,
        vertical: bool,
        out: &mut Shaped,
    ) -> Pending<()> {
        let may_reverse = |c| matches!(c as u32, 0x590..=0x8ff | 0x200f | 0x202b | 0x202e | 0x2067 | 0xfb1d..=0xfefc | 0x10800..=0x10fff);
        let levels = (!vertical && text.chars().any(may_reverse)).then(|| ParagraphBidiInfo::new(text, None).levels);
        let mut runs: Vec<(Run, Range<usize>)> = Vec::new();
        for (at, grapheme) in text.grapheme_indices(true) {
            let first = grapheme.chars().next().unwrap_or(' ');
            let before = runs.last().map(|(run, _)| *run);
            let face = match before {
                Some(run) if grapheme.chars().all(is_invisible) => run.face,
                _ => self.face_for(grapheme, typeface)?,
            };
            let script = match plain_script(first).unwrap_or_else(|| first.script()) {
                Script::Common | Script::Inherited | Script::Unknown if first >= '\u{2e80}' => Script::Han,
                Script::Common | Script::Inherited | Script::Unknown => before.map_or(Script::Latin, |run| run.script),
                script => script,
            };
            let run = Run { face, script, level: levels.as_ref().map_or(0, |levels| levels[at].number()) };
            match runs.last_mut() {
                Some((last, range)) if *last == run => range.end = at + grapheme.len(),
                _ => runs.push((run, at..at + grapheme.len())),
            }
        }
        for (Run { face, script, level }, range) in runs {
            let direction = match level % 2 {
                _ if vertical => Direction::TopToBottom,
                0 => Direction::LeftToRight,
                _ => Direction::RightToLeft,
            };
            let units = self.face(face)?.units_per_em;
            let thicken = typeface.bold && !self.is_bold(face);
            let first = out.items.len();
            let mut gaps = false;
            let chars = text[range.clone()].char_indices().map(|(at, c)| (offset + range.start + at, c));
            self.run_shaper(face, script, direction, chars, |info, place| {
                gaps |= info.glyph_id == 0;
                let advance = if vertical { -place.y_advance } else { place.x_advance } as f32 / units;
                let dx = place.x_offset as f32 / units;
                let dy = place.y_offset as f32 / units;
                out.items.push(Item {
                    face,
                    glyph: info.glyph_id as u16,
                    thicken,
                    level,
                    at: info.cluster,
                    advance,
                    dx,
                    dy,
                });
            })?;
            if direction == Direction::RightToLeft {
                out.items[first..].reverse();
            }
            if gaps {
                let map = self.face(face)?.font().charmap();
                for c in text[range].chars().filter(|&c| !is_invisible(c) && !c.is_control() && !c.is_whitespace()) {
                    if map.map(c).is_none() && out.missing.len() < 120 && !out.missing.contains(c) {
                        out.missing.push(c);
                    }
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, TestRunner};

    use super::*;
    use crate::report::Need;

    #[test]
    fn remembered_shaping_is_the_shapers() {
        let fonts = std::cell::RefCell::new(Fonts::default());
        let text = "([ -~]{1,6}|[AVTLWfil1=>/.,-]{2,5}|[一-龥]{1,2}|[（），：；。、]{1,3}){1,6}";
        let config = Config { cases: 600, failure_persistence: None, ..Config::default() };
        let seeded = proptest::test_runner::TestRng::deterministic_rng(config.rng_algorithm);
        let remembered = std::cell::Cell::new(0);
        let check = |(text, face): (String, u16)| {
            let mut fonts = fonts.borrow_mut();
            let typeface = Typeface { face, ..Typeface::default() };
            let mut quick = Vec::new();
            let mut full = Shaped::default();
            while let Err(Need::Font { id }) = fonts.shape_fully(&text, 0, typeface, false, &mut full) {
                let extension = if id.contains('.') { "slice" } else { "ttf" };
                let path = format!("{}/../../web/common/generated/fonts/{id}.{extension}", env!("CARGO_MANIFEST_DIR"));
                fonts.add(&id, std::fs::read(path).expect("run `npm run build` first")).unwrap();
                full = Shaped::default();
            }
            if fonts.shape_plain(&text, 0, typeface, &mut quick).unwrap() {
                remembered.set(remembered.get() + 1);
                prop_assert_eq!(quick, full.items);
            }
            Ok(())
        };
        TestRunner::new_with_rng(config, seeded).run(&(text, 0..5u16), check).unwrap();
        assert!(remembered.get() > 300);
    }
}
