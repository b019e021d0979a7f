//! The label's frame: a picture cut in thirds each way, whose corners stay and whose edges fill the sides.

use super::picture::DOT_WORK;
use super::{Drawn, LayoutContext};
use crate::document::Document;
use crate::geometry::{Rect, whole};
use crate::image::ColorMode;
use crate::pictures::Tone;
use crate::raster::{Mark, Shape, Stamp};
use crate::report::{Pending, Severity, Warning, WarningCode};

/// A picture's pixel is a dot at 203 dpi.
const PIXELS_PER_MM: f64 = 8.0;

/// The picture's dot that shows at `at` of `length`.
fn source(at: usize, length: usize, third: usize, stretch: bool) -> usize {
    match at {
        _ if at < third => at,
        _ if at >= length - third => at + 3 * third - length,
        _ if stretch => third + ((at - third) as u64 * third as u64 / (length - 2 * third) as u64) as usize,
        _ => third + at % third,
    }
}

/// Draws the document's border around `area`.
pub(crate) fn draw_border(document: &Document, area: Rect, context: &mut LayoutContext) -> Pending<Drawn> {
    let mut drawn = Drawn::default();
    if document.border.trim().is_empty() || area.w < 2 || area.h < 2 {
        return Ok(drawn);
    }
    let scale = if (0.1..=1.5).contains(&document.border_scale) { document.border_scale } else { 1.0 };
    let found = context.pictures.find(&document.border)?;
    let too_complex =
        || Drawn { warnings: vec![Warning::new(Severity::Error, WarningCode::TooComplex, "", "")], ..Drawn::default() };
    if found.work > context.work_left {
        return Ok(too_complex());
    }
    let size = context.pictures.size(found.key).ok().flatten();
    // An SVG has no pixels, so it starts as large as the label's shorter side.
    let shorter = f64::from(area.w.min(area.h));
    let dots = |pixels: u32| f64::from(pixels) * context.dots_per_mm / PIXELS_PER_MM;
    let (w, h) = size.map_or((shorter, shorter), |(w, h)| (dots(w), dots(h)));
    let scale = scale * (f64::from(area.w) / w).min(f64::from(area.h) / h).min(1.0);
    let across = whole(w * scale / 3.0).clamp(1, area.w / 2);
    let down = whole(h * scale / 3.0).clamp(1, area.h / 2);
    let middle = area.h - 2 * down;
    let tile = Rect::sized(3 * across, 3 * down);
    let sides = [
        Rect::sized(area.w, down),
        Rect::new(0, area.h - down, area.w, down),
        Rect::new(0, down, across, middle),
        Rect::new(area.w - across, down, across, middle),
    ];
    drawn.work = found.work + (tile.area() + sides.iter().map(|side| side.area()).sum::<u64>()) * DOT_WORK;
    if drawn.work > context.work_left {
        return Ok(too_complex());
    }
    let tone = Tone { width: tile.w, height: tile.h, stretch: true, mode: ColorMode::BlackWhite, threshold: 128 };
    let toned = context.pictures.toned(found.key, tone)?;
    drawn.work = context.work_left.min(drawn.work + context.pictures.drawing_work(found.key, tone));
    context.work_left -= drawn.work;
    let picture = match toned {
        Ok(picture) => picture,
        Err(fault) => return Ok(Drawn { warnings: vec![fault.warning(&document.border)], ..drawn }),
    };
    let stretch = found.is_svg;
    for side in sides.into_iter().filter(|side| !side.is_empty()) {
        let stamp = Stamp::from_fn(side.w, side.h, |x, y| {
            let x = source(side.x as usize + x, area.w as usize, across as usize, stretch);
            picture.stamp.get(x, source(side.y as usize + y, area.h as usize, down as usize, stretch))
        });
        let bounds = Rect { x: area.x + side.x, y: area.y + side.y, ..side };
        drawn.marks.push(Mark { bounds, turns: 0, erase: false, shape: Shape::Stamp(stamp) });
    }
    drawn.bounds = area;
    Ok(drawn)
}
