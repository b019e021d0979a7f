//! Marks as the printer's dots.

use super::{Bitmap, Mark, Round, Shape, dashes, module_runs, module_size};
use crate::codes::Modules;
use crate::geometry::{Placement, Rect, whole};

/// Four modules of this many dots still fit in a word.
const WIDEST_SPREAD: i32 = 15;

impl Bitmap {
    pub fn paint(&mut self, marks: &[Mark], place: Placement) {
        for mark in marks {
            let bounds = place.rect(mark.bounds);
            let turns = (mark.turns + place.turns) % 4;
            let erase = mark.erase;
            let stamp = match &mark.shape {
                Shape::Glyph(glyph, _) => &glyph.stamp,
                Shape::Picture(picture) => &picture.stamp,
                Shape::Stamp(stamp) => stamp,
                shape => {
                    if bounds.meets(self.bounds()) {
                        self.shape(shape, bounds, turns, erase);
                    }
                    continue;
                }
            };
            self.stamp(stamp.turned(turns), bounds.x, bounds.y, erase);
        }
    }

    #[inline(never)]
    fn shape(&mut self, shape: &Shape, bounds: Rect, turns: u8, erase: bool) {
        match shape {
            Shape::Round(round) => self.round(*round, bounds, turns, erase),
            Shape::Modules(modules) => self.modules(&modules.turned(turns), bounds, erase),
            Shape::Dashes(dash) => {
                let (w, h) = bounds.unturned(turns);
                let place = Placement::onto(bounds, turns);
                dashes(w, h, *dash).for_each(|dash| self.fill(place.rect(dash), erase));
            }
            _ => self.fill(bounds, erase),
        }
    }

    fn round(&mut self, round: Round, bounds: Rect, turns: u8, erase: bool) {
        for y in bounds.y.max(0)..bounds.bottom().min(self.height) {
            let Some((from, to)) = round.left_span(bounds, turns, f64::from(y - bounds.y) + 0.5) else { continue };
            // At least one dot, so that a thin curve has no gaps.
            let from = whole(from);
            let to = whole(to).max(from + 1);
            self.fill(Rect::new(bounds.x + from, y, to - from, 1), erase);
            self.fill(Rect::new(bounds.right() - to, y, to - from, 1), erase);
        }
    }

    /// Builds each row of modules once, four modules at a step, and paints it a word at a time.
    #[inline(never)]
    fn modules(&mut self, modules: &Modules, bounds: Rect, erase: bool) {
        let (across, down) = module_size(modules, bounds);
        if across > WIDEST_SPREAD || !self.bounds().contains(bounds) {
            return module_runs(modules, bounds).for_each(|run| self.fill(run, erase));
        }
        let step = 4 * across as u32;
        let dot = u64::MAX << (64 - across);
        let mut spread = [0; 16];
        for nibble in 1..16_usize {
            spread[nibble] = spread[nibble & (nibble - 1)] | dot >> ((3 - nibble.trailing_zeros()) * across as u32);
        }
        let first = bounds.x as usize / 8;
        let indent = bounds.x as u32 % 8;
        let stride = self.stride;
        let data = &mut self.data[..];
        let erased = if erase { u64::MAX } else { 0 };
        let mut top = bounds.y as usize * stride + first;
        for row in 0..modules.height() {
            let mut at = top;
            let mut write = |word: u64| {
                if word != 0 {
                    let dots = word.to_be();
                    for line in 0..down as usize {
                        // The slack after the last row keeps a word that has a dot on the page within the data.
                        let Some(bytes) = data[at + line * stride..].first_chunk_mut() else { return };
                        *bytes = ((u64::from_ne_bytes(*bytes) | dots) ^ (dots & erased)).to_ne_bytes();
                    }
                }
                at += 8;
            };
            let mut word = 0;
            let mut filled = indent;
            let mut left = modules.width().div_ceil(4);
            for mut source in modules.row(row).iter().copied() {
                for _ in 0..left.min(16) {
                    let dots = spread[(source >> 60) as usize];
                    source <<= 4;
                    word |= dots >> filled;
                    filled += step;
                    if filled >= 64 {
                        write(word);
                        filled -= 64;
                        word = dots << (step - filled);
                    }
                }
                left = left.saturating_sub(16);
            }
            write(word);
            top += down as usize * stride;
        }
    }
}
