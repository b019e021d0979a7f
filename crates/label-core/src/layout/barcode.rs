//! Barcodes and their text.

use super::text::{Block, LINE_HEIGHT};
use super::{Pen, offset};
use crate::codes::{Symbology, TextGroup, encode_barcode};
use crate::document::{Align, Barcode};
use crate::geometry::{Rect, whole};
use crate::raster::Shape;
use crate::report::Pending;

const TEXT_MASK: i32 = 3;
const TEXT_ABOVE: i32 = 1;
const HIDE_START_STOP: i32 = 4;
/// The widest digit of the bundled faces, in ems, with a little air.
const DIGIT_WIDTH: f64 = 0.62;

impl Pen<'_, '_> {
    pub(super) fn barcode(&mut self, content: &str, barcode: &Barcode) -> Pending<()> {
        let symbology = Symbology::from_number(barcode.symbology as i64).unwrap_or_default();
        let code = match encode_barcode(content, symbology, barcode.flags & HIDE_START_STOP != 0) {
            Ok(code) => code,
            Err(error) => {
                self.refuse_content(&error);
                return Ok(());
            }
        };
        let shown = barcode.flags & TEXT_MASK != 0;
        let above = barcode.flags & TEXT_MASK == TEXT_ABOVE;
        let groups: &[TextGroup] = if shown && !above { &code.groups } else { &[] };
        let caption = code.caption.as_deref().filter(|_| shown);
        let mut block = self.block(&barcode.font);
        let line = whole(block.em * LINE_HEIGHT);
        let top_lines = i32::from(caption.is_some() || above);
        let bottom_lines = i32::from(shown && !above);

        // The outer digits of EAN and UPC stand beside the bars, and must be in the box too.
        let bars = code.modules.width() as i32;
        let first = groups.iter().map(|group| group.span.start).fold(0, i32::min);
        let span = groups.iter().map(|group| group.span.end).fold(bars, i32::max) - first;
        let with_zone = bars + (code.quiet_zone[0] + code.quiet_zone[1]) as i32;
        let least_height = (top_lines + bottom_lines) * (line + 1) + 2 * code.bearer as i32 + self.stroke(0.5);
        self.out.least = (with_zone, least_height);
        let room = self.padded(&barcode.align, (2 * span, 2 * least_height));
        let dots = self.module_with_quiet_zone(room.w / span, self.part.size.0 / with_zone);
        let bearer = code.bearer as i32 * dots;
        let top = room.y + top_lines * (line + dots);
        let bottom = room.bottom() - bottom_lines * (line + dots);
        let x = room.x + offset(barcode.align.hor_alignment, room.w, span * dots) - first * dots;
        let symbol = Rect::between(x, top + bearer, x + bars * dots, bottom - bearer);
        if !self.accept_module(if symbol.h < self.stroke(0.5) { 0 } else { dots }) {
            return Ok(());
        }

        for y in [top, bottom - bearer] {
            self.mark(Rect::new(x, y, symbol.w, bearer), Shape::Fill);
        }
        for guard in code.guards.iter().filter(|_| !groups.is_empty()) {
            for module in guard.clone().filter(|&module| code.modules.get(module, 0)) {
                self.mark(Rect::new(x + module as i32 * dots, bottom, dots, dots + line / 2), Shape::Fill);
            }
        }
        self.symbol(symbol, code.modules, [code.quiet_zone[0], code.quiet_zone[1], 0]);

        block.must_not_be_cut = true;
        let mut line_of = |text: &str, along: Align, y: i32| {
            let block = Block { along, ..block };
            // Text that is wider than the bars may use the whole box.
            let centred = along == Align::Center && barcode.align.hor_alignment == Align::Center && groups.is_empty();
            let Rect { x, w, .. } = if centred || self.text_width(text, &block)? > symbol.w { room } else { symbol };
            self.text(text, &block, Rect::new(x, y, w, line)).map(drop)
        };
        match caption {
            Some(caption) => line_of(caption, Align::Center, room.y)?,
            None if above => line_of(&code.text, barcode.text_alignment, room.y)?,
            None => {}
        }
        if bottom_lines > 0 && groups.is_empty() {
            line_of(&code.text, barcode.text_alignment, bottom + dots)?;
        }
        // Each digit stands under its own seven modules.
        let digit =
            Block { along: Align::Center, em: block.em.min(f64::from(7 * dots) / DIGIT_WIDTH), spacing: 0, ..block };
        for TextGroup { text, span } in groups {
            let count = text.len() as i32;
            let width = (span.end - span.start) * dots;
            for (at, character) in text.matches(|_| true).enumerate() {
                let middle = x + span.start * dots + width * (2 * at as i32 + 1) / (2 * count);
                self.text(character, &digit, Rect::new(middle - line, bottom + dots, 2 * line, line))?;
            }
        }
        Ok(())
    }
}
