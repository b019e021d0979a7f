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
    Glyph(Rc<Glyph>),
    Modules(Rc<Modules>),
    Picture(Rc<Toned>),
    Stamp(Stamp),
}

/// The dashes of a line that is `w` by `h` at the origin.
fn dashes(w: i32, h: i32, dash: i32) -> impl Iterator<Item = Rect> {
    (0..w).step_by(2 * dash as usize).map(move |x| Rect::new(x, 0, dash.min(w - x), h))
}

/// Calls `run` with the row, the first column and the end of each dark run of the turned modules.
#[inline]
fn module_runs(modules: &Modules, turns: u8, row: usize, mut run: impl FnMut(i32, i32)) {
    if turns == 0 {
        return modules.runs(row).for_each(|dark| run(dark.start as i32, dark.end as i32));
    }
    let (width, height) = (modules.width(), modules.height());
    let across = if turns == 2 { width } else { height };
    let mut start = None;
    for column in 0..=across {
        let dark = column < across && {
            let (x, y) = crate::geometry::before_turning(column, row, width, height, turns);
            modules.get(x, y)
        };
        match start {
            None if dark => start = Some(column),
            Some(first) if !dark => {
                run(first as i32, column as i32);
                start = None;
            }
            _ => {}
        }
    }
}

/// The rows of the turned modules, and the dots across and down of each module.
fn module_grid(modules: &Modules, bounds: Rect, turns: u8) -> (i32, i32, i32) {
    let (across, down) = Rect::sized(modules.width() as i32, modules.height() as i32).unturned(turns);
    (down, bounds.w / across, bounds.h / down)
}
