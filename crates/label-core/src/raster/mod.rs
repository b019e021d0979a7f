//! Painting. It knows only marks: resolved shapes at whole dots.

mod bitmap;
mod color;
mod mono;
mod round;
mod stamp;

use std::rc::Rc;

pub(crate) use bitmap::Bitmap;
pub(crate) use color::{Canvas, Rgb, WHITE, parse_color};
pub(crate) use round::Round;
pub(crate) use stamp::Stamp;

use crate::codes::Modules;
use crate::geometry::Rect;
use crate::pictures::Toned;
use crate::text::Glyph;

/// One thing to paint.
pub(crate) struct Mark {
    /// On the label. The shape, turned, fills it.
    pub bounds: Rect,
    pub turns: u8,
    /// It clears dots instead of setting them.
    pub erase: bool,
    pub shape: Shape,
}

pub(crate) enum Shape {
    Fill,
    Round(Round),
    /// Dashes and gaps of this length, from the left.
    Dashes(i32),
    /// With the byte of its text at which its character starts.
    Glyph(Rc<Glyph>, u32),
    Modules(Rc<Modules>),
    Picture(Rc<Toned>),
    Stamp(Stamp),
}

/// The dashes of a line that is `w` by `h` at the origin.
fn dashes(w: i32, h: i32, dash: i32) -> impl Iterator<Item = Rect> {
    (0..w).step_by(2 * dash as usize).map(move |x| Rect::new(x, 0, dash.min(w - x), h))
}

/// The dots across and down of each module of a grid that fills `bounds`.
fn module_size(modules: &Modules, bounds: Rect) -> (i32, i32) {
    (bounds.w / modules.width() as i32, bounds.h / modules.height() as i32)
}

/// Each dark run of that grid.
fn module_runs(modules: &Modules, bounds: Rect) -> impl Iterator<Item = Rect> {
    let (across, down) = module_size(modules, bounds);
    (0..modules.height()).flat_map(move |row| {
        let y = bounds.y + row as i32 * down;
        modules
            .runs(row)
            .map(move |run| Rect::new(bounds.x + run.start as i32 * across, y, run.len() as i32 * across, down))
    })
}
