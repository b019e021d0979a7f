//! The same marks in colour and at any scale, for the designer and for exported pictures.

use super::{Mark, Round, Shape, dashes, module_runs};
use crate::geometry::{Placement, Rect, before_turning, whole};
use crate::pictures::Pictures;
use crate::report::Pending;
use crate::text::Fonts;

pub(crate) type Rgb = [u8; 3];
pub(crate) const WHITE: Rgb = [255; 3];
/// Levels sampled in each row of pixels of a curve.
const LEVELS: u32 = 4;

/// Three or six hex digits, or eight with alpha first. Anything else is automatic.
pub(crate) fn parse_color(text: &str) -> Option<Rgb> {
    let hex = text.trim().trim_start_matches('#');
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    match hex.len() {
        3 => Some([green * 17, (blue >> 4) * 17, (blue & 15) * 17]),
        6 | 8 => Some([red, green, blue]),
        _ => None,
    }
}

/// RGBA pixels, alpha not premultiplied.
pub(crate) struct Canvas<'a> {
    pixels: &'a mut [[u8; 4]],
    bounds: Rect,
    /// Pixels a dot.
    scale: f64,
}

#[inline]
fn blend(under: &mut [u8; 4], [red, green, blue]: Rgb, alpha: u8) {
    if alpha == 255 || (under[3] == 0 && alpha != 0) {
        *under = [red, green, blue, alpha];
    } else if alpha != 0 {
        let over = u32::from(alpha) * 255;
        let kept = u32::from(under[3]) * u32::from(255 - alpha);
        let mix = |top: u8, bottom: u8| ((u32::from(top) * over + u32::from(bottom) * kept) / (over + kept)) as u8;
        *under = [mix(red, under[0]), mix(green, under[1]), mix(blue, under[2]), ((over + kept) / 255) as u8];
    }
}

impl<'a> Canvas<'a> {
    pub fn new(rgba: &'a mut Vec<u8>, width: i32, height: i32, scale: f64, ground: Option<Rgb>) -> Self {
        rgba.resize(width as usize * height as usize * 4, 0);
        let pixels = rgba.as_chunks_mut().0;
        pixels.fill(ground.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]));
        Self { pixels, bounds: Rect::sized(width, height), scale }
    }

    /// Dots as pixels. Nothing vanishes.
    fn scaled(&self, dots: Rect) -> Rect {
        let [x, y, right, bottom] =
            [dots.x, dots.y, dots.right(), dots.bottom()].map(|at| whole(f64::from(at) * self.scale));
        Rect::new(x, y, (right - x).max(1), (bottom - y).max(1))
    }

    /// Paints each visible pixel of `area` as `color` says, which is given its place in `area`.
    #[inline]
    fn each(&mut self, area: Rect, color: impl Fn(usize, usize) -> (Rgb, u8)) {
        let visible = area.intersection(self.bounds);
        if visible.is_empty() {
            return;
        }
        for y in visible.y..visible.bottom() {
            let row =
                &mut self.pixels[y as usize * self.bounds.w as usize + visible.x as usize..][..visible.w as usize];
            for (x, pixel) in row.iter_mut().enumerate() {
                let (rgb, alpha) = color(x + (visible.x - area.x) as usize, (y - area.y) as usize);
                blend(pixel, rgb, alpha);
            }
        }
    }

    fn fill(&mut self, dots: Rect, rgb: Rgb) {
        self.each(self.scaled(dots), |_, _| (rgb, 255));
    }

    /// Covers the canvas with a picture of its size.
    pub fn cover(&mut self, rgba: &[u8]) {
        for (pixel, &[red, green, blue, alpha]) in self.pixels.iter_mut().zip(rgba.as_chunks().0) {
            blend(pixel, [red, green, blue], alpha);
        }
    }

    pub fn invert(&mut self) {
        for pixel in self.pixels.iter_mut() {
            *pixel = [!pixel[0], !pixel[1], !pixel[2], pixel[3]];
        }
    }

    /// Paints marks in `ink`. A `faint` picture is one that is not printed.
    pub fn paint(
        &mut self,
        marks: &[Mark],
        place: Placement,
        (ink, faint): (Rgb, bool),
        fonts: &mut Fonts,
        pictures: &mut Pictures,
    ) -> Pending<()> {
        for mark in marks {
            let bounds = place.rect(mark.bounds);
            let turns = (mark.turns + place.turns) % 4;
            let area = self.scaled(bounds);
            let rgb = if mark.erase { WHITE } else { ink };
            if !area.inset(-2, -2).meets(self.bounds) {
                continue;
            }
            match &mark.shape {
                Shape::Fill => self.fill(bounds, rgb),
                Shape::Round(round) => self.round(*round, bounds, turns, rgb),
                Shape::Dashes(dash) => {
                    let (w, h) = bounds.unturned(turns);
                    let place = Placement::onto(bounds, turns);
                    dashes(w, h, *dash).for_each(|dash| self.fill(place.rect(dash), rgb));
                }
                Shape::Modules(modules) => {
                    module_runs(&modules.turned(turns), bounds).for_each(|run| self.fill(run, rgb))
                }
                Shape::Glyph(glyph, _) => {
                    let (x, y) = Placement::onto(bounds, turns).point(-glyph.left, -glyph.top);
                    let origin = self.scaled(Rect::new(x, y, 0, 0));
                    let smooth = fonts.smooth_glyph(glyph.key, self.scale, turns);
                    let area = Placement::shift(origin.x, origin.y).rect(smooth.bounds);
                    self.each(area, |x, y| (rgb, smooth.levels[y * area.w as usize + x]));
                }
                Shape::Stamp(stamp) => self.stamp(stamp.turned(turns), area, rgb),
                Shape::Picture(picture) if mark.erase || faint || area.area() > self.bounds.area() * 4 => {
                    self.stamp(picture.stamp.turned(turns), area, rgb);
                }
                Shape::Picture(picture) => {
                    let (w, h) = area.unturned(turns);
                    let Some(rgba) = pictures.colors(picture, w, h)? else { continue };
                    let source = rgba.as_chunks::<4>().0;
                    self.each(area, |x, y| {
                        let (x, y) = before_turning(x, y, w as usize, h as usize, turns);
                        let [red, green, blue, alpha] = source[y * w as usize + x];
                        ([red, green, blue], alpha)
                    });
                }
            }
        }
        Ok(())
    }

    /// The printer's own dots, enlarged.
    fn stamp(&mut self, stamp: &super::Stamp, area: Rect, rgb: Rgb) {
        let visible = area.intersection(self.bounds);
        let map = |from: i32, count: i32, dots: i32, pixels: i32| -> Vec<usize> {
            (from..from + count)
                .map(|at| ((2 * i64::from(at) + 1) * i64::from(dots) / (2 * i64::from(pixels))) as usize)
                .collect()
        };
        let columns = map(visible.x - area.x, visible.w, stamp.width, area.w);
        let rows = map(visible.y - area.y, visible.h, stamp.height, area.h);
        self.each(visible, |x, y| (rgb, if stamp.get(columns[x], rows[y]) { 255 } else { 0 }));
    }

    fn round(&mut self, round: Round, bounds: Rect, turns: u8, rgb: Rgb) {
        let area = self.scaled(bounds);
        let across = f64::from(area.w) / f64::from(bounds.w);
        let down = f64::from(area.h) / f64::from(bounds.h);
        let half = f64::from(area.w) / 2.0;
        for y in area.y.max(0)..area.bottom().min(self.bounds.h) {
            let spans: [_; LEVELS as usize] = std::array::from_fn(|level| {
                let depth = f64::from(y - area.y) + (level as f64 + 0.5) / f64::from(LEVELS);
                let (from, to) = round.left_span(bounds, turns, depth / down)?;
                // A span that reaches the middle joins its mirror image.
                Some((from * across, if to * across >= half - 0.01 { half + 1.0 } else { to * across }))
            });
            let (from, to) =
                spans.iter().flatten().fold((half, 0.0), |(from, to), span| (span.0.min(from), span.1.max(to)));
            let from = from as i32;
            let to = (to.ceil() as i32).min((area.w + 1) / 2);
            let alpha = |x: i32| {
                let cover = |(from, to): &(f64, f64)| (to.min(f64::from(x + 1)) - from.max(f64::from(x))).max(0.0);
                (spans.iter().flatten().map(cover).sum::<f64>() * 255.0 / f64::from(LEVELS) + 0.5) as u8
            };
            self.each(Rect::new(area.x + from, y, to - from, 1), |x, _| (rgb, alpha(from + x as i32)));
            let to = to.min(area.w / 2);
            self.each(Rect::new(area.right() - to, y, to - from, 1), |x, _| (rgb, alpha(to - 1 - x as i32)));
        }
    }
}
