//! Fitting text in a box: it gives up padding, wraps, shrinks, and at last is cut. It is never squeezed.

use std::ops::Range;

use super::{Pen, WORK_LIMIT, offset};
use crate::bind::splits_number;
use crate::document::{Align, Alignment, Font, Kind, LineSpace, POINT, Paragraph, StyleBits, Wrap};
use crate::geometry::{Rect, whole};
use crate::raster::Shape;
use crate::report::{Pending, WarningCode};
use crate::text::{GlyphKey, Item, Line, Metrics, Shaped, break_lines, visual_order};

/// The height of a line, and the depth of its baseline, in ems: the vendor's, so that its templates keep their look.
pub(super) const LINE_HEIGHT: f64 = 1.172;
pub(super) const BASELINE: f64 = 0.9376;
/// The depth of the middle of an underline, and of a strike-through, in ems.
const UNDERLINE: f64 = 1.0;
const STRIKE_THROUGH: f64 = 0.6;
/// Vertical text has its underline beside the column, this many ems from its left edge.
const VERTICAL_UNDERLINE: f64 = 0.04;
/// Text shrinks no further than 5 pt.
const MIN_SHRUNK_SIZE: f64 = 5.0 * POINT;
/// The most characters of one element.
const MAX_LENGTH: usize = 10_000;
/// The largest em in dots.
const MAX_SIZE: f64 = 2400.0;
/// The room of text that may grow.
const UNLIMITED_ROOM: i32 = 1 << 20;

/// An ellipsis has no place in the text.
const ELLIPSIS_AT: u32 = u32::MAX;

/// Buffers that are used again for each text.
#[derive(Default)]
pub(crate) struct TextScratch {
    pub(super) shaped: Shaped,
    lines: Vec<Line>,
}

/// How to set a piece of text. "Along" is the direction of its lines, "across" that in which they follow each other.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// In dots, not rounded.
    pub em: f64,
    pub spacing: i32,
    /// Between lines: a share of the em, plus dots.
    pub gap: (f64, f64),
    pub style: StyleBits,
    pub along: Align,
    pub across: Align,
    pub wrap: Wrap,
    pub vertical: bool,
    /// The box grows downwards.
    pub grows: bool,
    /// Along and across.
    pub padding: (i32, i32),
    pub must_not_be_cut: bool,
    /// The face is a little wider than the one that the template was made with.
    pub is_wider: bool,
}

impl Block {
    pub fn metrics(&self) -> Metrics {
        // Rounded down as the vendor does, but 2.999 mm is meant as 3.
        Metrics { size: ((self.em + 0.02) as i32).max(1), spacing: self.spacing, is_wider: self.is_wider }
    }

    fn gap(&self) -> f64 {
        (self.gap.0 * self.em + self.gap.1).max(-self.em)
    }

    fn rule_thickness(&self) -> i32 {
        whole(0.05 * self.em).max(1)
    }

    /// Where a rule starts across, whose middle is `depth` ems from the `top` of its line.
    fn rule_start(&self, top: f64, depth: f64) -> i32 {
        whole(top + self.em * depth - f64::from(self.rule_thickness()) / 2.0)
    }

    /// An underline or a strike-through that starts `across` and `along` in `area`.
    fn rule(&self, area: Rect, across: i32, along: i32, length: i32) -> Rect {
        if self.vertical {
            Rect::new(area.x + across, area.y + along, self.rule_thickness(), length)
        } else {
            Rect::new(area.x + along, area.y + across, length, self.rule_thickness())
        }
    }

    /// The dots that so many lines take across.
    fn depth(&self, lines: usize) -> f64 {
        lines as f64 * (self.em * LINE_HEIGHT + self.gap()) - self.gap()
    }

    /// How many lines fit. A line has spare room above and below its ink, so a dot too few does no harm.
    fn capacity(&self, room: i32) -> usize {
        ((f64::from(room) + 1.0 + self.gap()) / (self.em * LINE_HEIGHT + self.gap())) as usize
    }
}

fn widest(lines: &[Line]) -> i32 {
    lines.iter().map(|line| line.width).max().unwrap_or(0)
}

/// The bytes of a text that are shaped and drawn.
pub(super) fn shaped_length(text: &str) -> usize {
    let end = if text.len() > MAX_LENGTH { text.char_indices().nth(MAX_LENGTH) } else { None };
    end.map_or(text.len(), |(at, _)| at)
}

/// The byte of the first of `items` that gave way to the ellipsis in `shortened`.
pub(super) fn first_lost(items: &[Item], shortened: &[Item]) -> Option<usize> {
    let kept = shortened.iter().filter(|item| item.at != ELLIPSIS_AT).count();
    items.get(kept).map(|item| item.at as usize)
}

impl Pen<'_, '_> {
    /// One line at the top left, with no padding.
    pub(super) fn block(&self, font: &Font) -> Block {
        let default = if matches!(self.part.element.kind, Kind::Barcode(_)) { 5.0 } else { 7.0 } * POINT;
        let height = if font.font_height > 0.0 { font.font_height } else { default };
        Block {
            em: (height * self.context.scale).clamp(1.0, MAX_SIZE),
            spacing: self.dots(font.char_space).clamp(0, 4000),
            gap: (0.0, 0.0),
            style: font.font_style,
            along: Align::Start,
            across: Align::Start,
            wrap: Wrap::None,
            vertical: false,
            grows: false,
            padding: (0, 0),
            must_not_be_cut: self.part.must_not_be_cut,
            is_wider: self.part.typeface.is_wider,
        }
    }

    /// Draws a text or date element, and returns its box as it has grown.
    pub(super) fn text_element(
        &mut self,
        text: &str,
        align: &Alignment,
        font: &Font,
        flow: &Paragraph,
    ) -> Pending<Rect> {
        let hor = align.hor_alignment;
        let ver = align.ver_alignment;
        let padding = self.padding(align);
        let vertical = flow.ver_display;
        let block = Block {
            gap: match flow.line_space {
                LineSpace::Lines(lines) if lines > 0.0 => (lines.min(100.0) - 1.0, 0.0),
                LineSpace::Mm(mm) => (0.0, (mm * self.context.scale).min(10_000.0)),
                LineSpace::Lines(_) => (0.0, 0.0),
            },
            along: if vertical { ver } else { hor },
            across: if vertical { hor } else { ver },
            wrap: flow.auto_return,
            vertical,
            grows: flow.auto_height && self.part.cell.is_none(),
            padding: if vertical { (padding.1, padding.0) } else { padding },
            ..self.block(font)
        };
        let area = self.part.area();
        let grown = self.text(text, &block, area)?;
        let allowed = self.place.rect(area.inset(-whole(block.em / 2.0), -whole(block.em / 4.0)));
        if block.grows {
            // Its stored height says nothing: the designer saves the height that the text had grown to.
            self.out.unconfined = self.out.bounds;
        } else if !allowed.contains(self.out.bounds) {
            let below = Rect::between(0, area.h, area.w, UNLIMITED_ROOM);
            self.out.unconfined = self.out.bounds.intersection(self.place.rect(below));
        }
        Ok(grown)
    }

    /// The work of shaping and placing each character, and of drawing each ideograph once.
    fn text_work(&mut self, text: &str, size: u64) -> u64 {
        // Repeated ideographs are looked for only in long text or on a busy page, as it would slow an ordinary label.
        let is_tight = text.len() > 300 || self.context.work_left < WORK_LIMIT / 10 * 9;
        let mut work = 0;
        for c in text.chars() {
            let is_new = c >= '\u{2e80}' && (!is_tight || self.context.counted.insert((c, size)));
            work += 22_000 + 10 * size * size + if is_new { 80_000 } else { 0 };
        }
        work
    }

    /// Shapes into the scratch. Tells whether that is all of the text, or nothing if the page cannot afford it.
    pub(super) fn shape(&mut self, text: &str, block: &Block) -> Pending<Option<bool>> {
        let kept = &text[..shaped_length(text)];
        let size = block.metrics().size as u64;
        let work = self.text_work(kept, size);
        if !self.reserve_work(work) {
            return Ok(None);
        }
        self.context.fonts.shape(kept, self.part.typeface, block.vertical, &mut self.context.scratch.shaped)?;
        if !self.context.scratch.shaped.missing.is_empty() {
            let missing = std::mem::take(&mut self.context.scratch.shaped.missing);
            self.error(WarningCode::MissingGlyph, "", &missing);
        }
        Ok(Some(kept.len() == text.len()))
    }

    pub(super) fn text_width(&mut self, text: &str, block: &Block) -> Pending<i32> {
        let shaped = &mut self.context.scratch.shaped;
        self.context.fonts.shape(text, self.part.typeface, false, shaped)?;
        Ok(block.metrics().width(&shaped.items))
    }

    /// The block at its own size or the largest smaller one that `fits`; failing all, at the smallest allowed.
    pub(super) fn largest_fit(
        &mut self,
        block: &Block,
        mut fits: impl FnMut(&mut TextScratch, &Block) -> bool,
    ) -> Block {
        let size = block.metrics().size;
        let smallest = (MIN_SHRUNK_SIZE * self.context.dots_per_mm) as i32;
        if size <= smallest || fits(self.context.scratch, block) {
            return *block;
        }
        let sized = |size: i32| Block { em: f64::from(size), ..*block };
        let mut low = smallest;
        let mut high = size;
        while high - low > 1 {
            let middle = (low + high) / 2;
            if fits(self.context.scratch, &sized(middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        sized(low)
    }

    /// Whether a number, a date or a code is among the `lost` bytes, or the first digits of a number are left.
    fn loses_figure(&self, text: &str, lost: &[Range<usize>]) -> bool {
        let figures = self.part.figures(&text[..shaped_length(text)], self.page);
        let meets_figure = |lost: &Range<usize>| figures.iter().any(|at| at.start < lost.end && lost.start < at.end);
        lost.iter().any(|lost| splits_number(text, lost.start) || meets_figure(lost))
    }

    /// `lost` has the bytes that each ellipsis stands for.
    pub(super) fn report_fit(&mut self, text: &str, asked: &Block, block: &Block, lost: &[Range<usize>]) {
        let cut = !lost.is_empty();
        if cut && block.must_not_be_cut {
            self.error(WarningCode::TextCut, "code", text);
        } else if cut && self.loses_figure(text, lost) {
            self.error(WarningCode::TextCut, "figure", text);
        } else if cut {
            self.warn(WarningCode::TextCut, text);
        } else if block.em < asked.em {
            self.warn(WarningCode::TextShrunk, &format!("{:.1}", block.em / self.context.dots_per_mm / POINT));
        }
    }

    /// As many whole clusters as fit in `room` before an ellipsis, and that ellipsis.
    pub(super) fn with_ellipsis(&mut self, items: &[Item], block: &Block, room: i32) -> Pending<Vec<Item>> {
        let mut dots = Shaped::default();
        let metrics = block.metrics();
        self.context.fonts.shape("…", self.part.typeface, block.vertical, &mut dots)?;
        let mut left = room - metrics.width(&dots.items);
        let fitting = items.chunk_by(|a, b| a.at == b.at).take_while(|cluster| {
            left -= metrics.width(cluster) + metrics.spacing;
            left >= 0
        });
        let level = items.iter().map(|item| item.level).min().unwrap_or(0);
        let ellipsis = dots.items.iter().map(|item| Item { at: ELLIPSIS_AT, level, ..*item });
        Ok(fitting.flatten().copied().chain(ellipsis).collect())
    }

    /// Sets text in `area`, and returns that box as it has grown.
    pub(super) fn text(&mut self, text: &str, asked: &Block, mut area: Rect) -> Pending<Rect> {
        let Some(complete) = self.shape(text, asked)? else { return Ok(area) };
        let (mut along, mut across) = area.unturned(u8::from(asked.vertical));
        if asked.grows && asked.vertical {
            along = UNLIMITED_ROOM;
        } else if asked.grows {
            across = UNLIMITED_ROOM;
        }
        let mut room = along;
        let mut set = |scratch: &mut TextScratch, block: &Block, wrap: Wrap, width: i32| {
            let TextScratch { shaped, lines } = scratch;
            break_lines(text, shaped, block.metrics(), wrap, width, lines);
            // A line break at the very end is not worth shrinking for.
            while lines.len() > block.capacity(across).max(1) && lines.last().is_some_and(|line| line.items.is_empty())
            {
                lines.pop();
            }
            room = width;
            widest(lines) <= width && lines.len() <= block.capacity(across)
        };
        // Padding that the user asked for goes only when nothing else helps; a cell's goes before its text wraps.
        let unwrapped = asked.padding.0 == 0 || self.part.cell.is_some();
        let scratch = &mut *self.context.scratch;
        let mut block = *asked;
        let mut fits = (unwrapped && set(scratch, asked, Wrap::None, along))
            || set(scratch, asked, asked.wrap, along - 2 * asked.padding.0);
        if !fits {
            // Full lines would touch a cell's rules, so a little of its padding stays.
            let tight = along - 2 * asked.padding.0.min(self.stroke(0.125)) * i32::from(self.part.cell.is_some());
            block = self.largest_fit(asked, |scratch, block| set(scratch, block, asked.wrap, tight));
            fits = set(self.context.scratch, &block, asked.wrap, tight);
        }

        let TextScratch { shaped, mut lines } = std::mem::take(self.context.scratch);
        let shown = if fits { lines.len() } else { lines.len().min(block.capacity(across).max(1)) };
        let ends_early = shown < lines.len() || !complete;
        let hidden_from = lines.get(shown).and_then(|line| shaped.items.get(line.items.start));
        let hidden_from = hidden_from.map_or_else(|| shaped_length(text), |item| item.at as usize);
        lines.truncate(shown);
        let longest = widest(&lines).min(room);
        let depth = block.depth(shown);
        if block.grows {
            let needed = if block.vertical {
                f64::from(longest + 2 * block.padding.0)
            } else {
                depth + 2.0 * f64::from(block.padding.1)
            };
            self.out.text_height = Some(needed / self.context.scale);
            area.h = area.h.max(whole(needed));
        }

        let (along, across) = area.unturned(u8::from(block.vertical));
        let inset = block.padding.0.min((along - longest) / 2).max(0);
        let margin = f64::from(block.padding.1).min((f64::from(across) - depth) / 2.0).max(0.0);
        let spare = f64::from(across) - 2.0 * margin - depth;
        let (mut top, spread) = match block.across {
            Align::Start => (margin, 0.0),
            Align::Stretch if shown > 1 => (margin, spare.max(0.0) / (shown - 1) as f64),
            Align::Center | Align::Stretch => (margin + spare / 2.0, 0.0),
            Align::End => (margin + spare, 0.0),
        };
        let mut lost = Vec::new();
        for index in 0..shown {
            // Columns follow each other from right to left.
            let index = if block.vertical { shown - 1 - index } else { index };
            let line = &lines[index];
            let mut items = &shaped.items[line.items.clone()];
            let mut width = line.width;
            let shortened;
            let hides_rest = ends_early && index == shown - 1;
            if width > room || hides_rest {
                shortened = self.with_ellipsis(items, &block, along - 2 * inset)?;
                let line_end = items.last().map_or(0, |item| item.at as usize + 1);
                lost.push(
                    first_lost(items, &shortened).unwrap_or(hidden_from)..if hides_rest {
                        text.len()
                    } else {
                        line_end
                    },
                );
                items = &shortened;
                width = block.metrics().width(&shortened);
            }
            let reordered = visual_order(items);
            self.line_of_text(reordered.as_deref().unwrap_or(items), width, &block, area, inset, top);
            top += block.em * LINE_HEIGHT + block.gap() + spread;
        }
        self.report_fit(text, asked, &block, &lost);
        *self.context.scratch = TextScratch { shaped, lines };
        Ok(area)
    }

    /// Draws a line that starts `inset` along the box and `top` across it.
    fn line_of_text(&mut self, items: &[Item], width: i32, block: &Block, area: Rect, inset: i32, top: f64) {
        let metrics = block.metrics();
        let room = area.unturned(u8::from(block.vertical)).0 - 2 * inset;
        let stretched = block.along == Align::Stretch && width < room;
        // The gaps between characters take up what a line is stretched by, or was tightened by when it was broken.
        let natural = if block.is_wider { metrics.width(items) } else { width };
        let gaps = if stretched || natural > width {
            items.windows(2).filter(|two| two[0].at != two[1].at).count() as i64
        } else {
            0
        };
        let width = if stretched && gaps > 0 { room } else { width };
        let start = inset + offset(block.along, room, width);
        let spare = i64::from(width - natural);
        let baseline = whole(top + block.em * if block.vertical { LINE_HEIGHT / 2.0 } else { BASELINE });
        let mut pen = start;
        let mut passed = 0;
        for (index, item) in items.iter().enumerate() {
            if index > 0 && item.at != items[index - 1].at {
                pen += metrics.spacing;
                if gaps > 0 {
                    pen += (spare * (passed + 1) / gaps - spare * passed / gaps) as i32;
                    passed += 1;
                }
            }
            let (dx, dy) =
                if item.dx == 0.0 && item.dy == 0.0 { (0, 0) } else { (metrics.dots(item.dx), metrics.dots(item.dy)) };
            let (x, y) = if block.vertical { (baseline, pen) } else { (pen, baseline) };
            self.glyph(item, metrics.size, None, area.x + x + dx, area.y + y - dy);
            pen += metrics.advance(item);
        }
        if block.style.is_underlined() {
            let depth = if block.vertical { VERTICAL_UNDERLINE } else { UNDERLINE };
            let at = block.rule_start(top, depth);
            // An underline stays clear of the baseline.
            let at = if block.vertical { at } else { at.max(baseline + 1) };
            self.mark(block.rule(area, at, start, width), Shape::Fill);
        }
        if block.style.is_struck_through() {
            let depth = if block.vertical { LINE_HEIGHT / 2.0 } else { STRIKE_THROUGH };
            self.mark(block.rule(area, block.rule_start(top, depth), start, width), Shape::Fill);
        }
    }

    /// Draws a glyph with its origin at (`x`, `y`).
    #[inline(always)]
    pub(super) fn glyph(&mut self, item: &Item, size: i32, angle: Option<u16>, x: i32, y: i32) {
        let Item { face, glyph, thicken, .. } = *item;
        let key = GlyphKey { face, glyph, size: size as u16, angle, thicken, italic: self.part.typeface.slants(face) };
        let glyph = self.context.fonts.glyph(key);
        let rect = Rect::new(x + glyph.left, y + glyph.top, glyph.stamp.width, glyph.stamp.height);
        self.turned_mark(rect, 0, Shape::Glyph(glyph, item.at));
    }
}
