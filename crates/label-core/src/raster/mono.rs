//! Marks as the printer's dots.

use super::bitmap::paint_span;
use super::{Bitmap, Mark, Round, Shape, dashes, module_grid, module_runs};
use crate::codes::Modules;
use crate::geometry::{Placement, Rect, whole};

impl Bitmap {
    pub fn paint(&mut self, marks: &[Mark], place: Placement) {
        for mark in marks {
            let (bounds, turns, erase) = (place.rect(mark.bounds), (mark.turns + place.turns) % 4, mark.erase);
            let stamp = match &mark.shape {
                Shape::Glyph(glyph) => &glyph.stamp,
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

    fn shape(&mut self, shape: &Shape, bounds: Rect, turns: u8, erase: bool) {
        match shape {
            Shape::Round(round) => self.round(*round, bounds, turns, erase),
            Shape::Modules(modules) => self.modules(modules, bounds, turns, erase),
            Shape::Dashes(dash) => {
                let ((w, h), place) = (bounds.unturned(turns), Placement::onto(bounds, turns));
                dashes(w, h, *dash).for_each(|dash| self.fill(place.rect(dash), erase));
            }
            _ => self.fill(bounds, erase),
        }
    }

    fn round(&mut self, round: Round, bounds: Rect, turns: u8, erase: bool) {
        for y in bounds.y.max(0)..bounds.bottom().min(self.height) {
            let Some((from, to)) = round.left_span(bounds, turns, f64::from(y - bounds.y) + 0.5) else { continue };
            // At least one dot, so that a thin curve has no gaps.
            let (from, to) = (whole(from), whole(to).max(whole(from) + 1));
            self.fill(Rect::new(bounds.x + from, y, to - from, 1), erase);
            self.fill(Rect::new(bounds.right() - to, y, to - from, 1), erase);
        }
    }

    /// Builds each row of modules once, and paints it on all the rows of dots that it covers.
    fn modules(&mut self, modules: &Modules, bounds: Rect, turns: u8, erase: bool) {
        let (rows, across, down) = module_grid(modules, bounds, turns);
        let visible = bounds.intersection(self.bounds());
        let bytes = visible.x as usize / 8..(visible.right() as usize).div_ceil(8);
        self.line.resize(self.stride, 0);
        for row in 0..rows {
            self.line[bytes.clone()].fill(0);
            module_runs(modules, turns, row as usize, |start, end| {
                let (from, to) = ((bounds.x + start * across).max(0), (bounds.x + end * across).min(self.width));
                if from < to {
                    paint_span(&mut self.line, from, to, false);
                }
            });
            let top = bounds.y + row * down;
            for y in top.max(0)..(top + down).min(self.height) {
                let pairs =
                    self.data[y as usize * self.stride..][bytes.clone()].iter_mut().zip(&self.line[bytes.clone()]);
                if erase {
                    pairs.for_each(|(byte, dots)| *byte &= !dots);
                } else {
                    pairs.for_each(|(byte, dots)| *byte |= dots);
                }
            }
        }
    }
}
