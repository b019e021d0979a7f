//! The page that a label last laid out, in colour.

use super::{MAX_PIXELS, Placeholders, View};
use crate::document::ContentType;
use crate::geometry::{Placement, whole};
use crate::image::ColorMode;
use crate::label::Label;
use crate::layout::{Part, Role, WORK_LIMIT, label_ink};
use crate::pictures::{Found, Pictures};
use crate::raster::{Canvas, Mark, Rgb, Shape, WHITE, parse_color};
use crate::report::Pending;
use crate::text::Fonts;

const BOUND: Rgb = [0x3b, 0x91, 0xc3];
const SERIAL: Rgb = [0x82, 0x32, 0x79];
const MIRROR_ONLY: Rgb = [0xf0; 3];
/// For what is not printed, and for the placeholder.
const FAINT: Rgb = [0xb0; 3];

impl Label {
    fn ink(&self, part: &Part, view: &View) -> Option<Rgb> {
        Some(match (part.role, part.element.source().map(|source| source.content_type)) {
            _ if !view.highlight => return part.is_printed().then_some(part.color),
            (Role::MirrorOnly, _) => MIRROR_ONLY,
            (Role::NotPrinted, _) => FAINT,
            (_, Some(ContentType::Serial)) => SERIAL,
            (_, Some(ContentType::Column)) if self.document.high_light_external_data => BOUND,
            _ => part.color,
        })
    }

    pub(super) fn paint_colors(
        &self,
        view: &View,
        shift: Placement,
        (placeholders, background): (&Placeholders, Option<Found>),
        fonts: &mut Fonts,
        pictures: &mut Pictures,
        rgba: &mut Vec<u8>,
    ) -> Pending<(i32, i32)> {
        let document = &self.document;
        let body = self.frame.body;
        let asked = view.pixels_per_mm.filter(|&scale| scale > 0.0).map_or(1.0, |scale| scale / self.setup.dots_per_mm);
        // Any number of marks can overlap, so the sum of their areas is limited too. A picture's pixels are kept.
        let weight = |mark: &Mark| mark.bounds.area() * if matches!(mark.shape, Shape::Picture(_)) { 4 } else { 1 };
        let painted: u64 = self.drawn.iter().flat_map(|drawn| &drawn.marks).map(weight).sum();
        // A page that has taken much time and memory gets a coarser picture.
        let spent = (self.work(|_| true) + background.as_ref().map_or(0, |found| found.work)).min(WORK_LIMIT);
        let pixels = MAX_PIXELS * (1.0 - 0.75 * spent as f64 / WORK_LIMIT as f64);
        let covered = (painted / 4 + body.area() * (1 + u64::from(background.is_some()))) as f64;
        let scale = asked.min((pixels / covered).sqrt()).min(16_000.0 / f64::from(body.w.max(body.h)));
        let width = whole(f64::from(body.w) * scale).max(1);
        let height = whole(f64::from(body.h) * scale).max(1);
        let whole_label = view.only.is_none();
        let background = background.filter(|_| whole_label && (view.highlight || document.share_image_with_bg));
        let is_clear =
            !whole_label || background.is_some() || (document.is_flag_label && view.highlight && !document.anti_color);
        let ground = (!is_clear).then(|| parse_color(&document.background_color).unwrap_or(WHITE));
        let mut canvas = Canvas::new(rgba, width, height, scale, ground);
        if let Some(Found { key, .. }) = background {
            canvas.cover(&pictures.stretched(key, width, height, ColorMode::Original)?.unwrap_or_default());
        }
        if whole_label {
            canvas.paint(&self.border.marks, Placement::default(), (label_ink(document), false), fonts, pictures)?;
        }
        for (part, drawn) in self.parts.iter().zip(&self.drawn).filter(|(part, _)| view.shows(part)) {
            if let Some(ink) = self.ink(part, view) {
                canvas.paint(&drawn.marks, shift, (ink, !part.is_printed()), fonts, pictures)?;
            }
        }
        for (_, drawn) in placeholders.iter().filter(|(at, _)| view.shows(&self.parts[*at])) {
            canvas.paint(&drawn.marks, shift, (FAINT, true), fonts, pictures)?;
        }
        if document.anti_color {
            canvas.invert();
        }
        Ok((width, height))
    }
}
