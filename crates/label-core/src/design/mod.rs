//! A page for the designer: the same layout as the print's, as boxes and as a picture.

mod boxes;
mod colors;

use serde::Deserialize;
use tsify::Tsify;

use crate::bind::Row;
use crate::document::{Document, Kind};
use crate::geometry::Placement;
use crate::image::ImageError;
use crate::label::{Label, Options};
use crate::layout::{Drawn, LayoutContext, PageData, Part, Role, WORK_LIMIT};
use crate::pictures::{Found, Pictures};
use crate::raster::{Bitmap, Shape};
use crate::report::{Layout, Pending, Refusal, Warning};
use crate::text::Fonts;

/// The most pixels of a picture: those of a 4K screen, or of 100 by 150 mm at 600 dpi.
const MAX_PIXELS: f64 = 8.5e6;

/// Which picture to draw.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ViewKind {
    /// Smooth and in colour.
    #[default]
    Color,
    /// The printer's dots, before the page is turned, shifted or flipped.
    Dots,
    /// No picture.
    None,
}

/// How the designer wants a page.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Which picture.
    pub kind: ViewKind,
    /// The page, from 0.
    pub index: u32,
    /// The colour picture's scale; without it, a pixel a dot.
    pub pixels_per_mm: Option<f64>,
    /// For editing: with highlights, and with each element where its box is. Else for an export.
    pub highlight: bool,
    /// Shown in empty text.
    pub placeholder: String,
    /// Only these elements, on no ground.
    pub only: Option<Vec<usize>>,
    /// Not these elements.
    pub hidden: Vec<usize>,
}

impl View {
    fn shows(&self, part: &Part) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&part.index)) && !self.hidden.contains(&part.index)
    }
}

/// A document prepared for the designer.
pub struct Designer {
    document: Document,
    label: Label,
    /// The label without its print scale, if it has one.
    unscaled: Option<Label>,
}

impl Designer {
    /// Prepares a document, as [`Label::new`] does.
    pub fn new(document: Document, options: &Options, fonts: &mut Fonts) -> Result<Self, Refusal> {
        let label = Label::new(&document, options, fonts)?;
        let is_scaled = label.setup.scale != label.setup.dots_per_mm;
        let unscaled =
            is_scaled.then(|| Label::new(&Document { print_scale: 1.0, ..document.clone() }, options, fonts));
        Ok(Self { document, label, unscaled: unscaled.transpose()? })
    }

    /// The label as it prints.
    pub fn label(&mut self) -> &mut Label {
        &mut self.label
    }

    /// Lays a page out, and draws it into `rgba` (alpha not premultiplied). Returns that picture's size too.
    pub fn draw(
        &mut self,
        row: Option<Row>,
        view: &View,
        fonts: &mut Fonts,
        pictures: &mut Pictures,
        rgba: &mut Vec<u8>,
    ) -> Pending<(Layout, u32, u32)> {
        let mut warnings = self.label.paint_and_check(row, view.index, fonts, pictures)?;
        self.label.copies(row, &mut warnings);
        if let Some(unscaled) = &mut self.unscaled {
            unscaled.paint_and_check(row, view.index, fonts, pictures)?;
        }
        let label = self.unscaled.as_mut().unwrap_or(&mut self.label);
        let (texts, placeholders) = label.lay_out_unprinted(row, view, fonts, pictures)?;
        let background = label.background(pictures, &mut warnings)?;
        let layout = boxes::layout(&self.document, label, texts, warnings);

        let (label, placeholders) = if view.highlight { (&*label, placeholders) } else { (&self.label, Vec::new()) };
        let shift = if view.highlight { Placement::default() } else { label.frame.shift };
        let body = label.frame.body;
        let size = match view.kind {
            ViewKind::None => (0, 0),
            ViewKind::Dots if body.area() as f64 <= MAX_PIXELS => {
                let mut bitmap = Bitmap::default();
                bitmap.reset(body.w, body.h);
                label.repaint(&mut bitmap, Placement::default(), shift, |part| part.is_printed() && view.shows(part));
                if label.document.anti_color {
                    bitmap.invert();
                }
                bitmap.to_rgba(rgba);
                (body.w, body.h)
            }
            _ => label.paint_colors(view, shift, (&placeholders, background), fonts, pictures, rgba)?,
        };
        pictures.end_page();
        Ok((layout, size.0 as u32, size.1 as u32))
    }
}

/// Placeholders, each with the index of its part.
type Placeholders = Vec<(usize, Drawn)>;

impl Label {
    /// What the last page's border took, and the parts that `counts` picks.
    fn work(&self, counts: fn(&Part) -> bool) -> u64 {
        let parts = self.parts.iter().zip(&self.drawn).filter(|(part, _)| counts(part));
        self.border.work + parts.map(|(_, drawn)| drawn.work).sum::<u64>()
    }

    /// The background, if there is one. What cannot be drawn, or is more than the page can afford, is a warning.
    fn background(&self, pictures: &mut Pictures, warnings: &mut Vec<Warning>) -> Pending<Option<Found>> {
        let content = &self.document.background;
        if content.trim().is_empty() {
            return Ok(None);
        }
        let found = pictures.find(content)?;
        let is_within_limit = found.work + self.work(|_| true) <= WORK_LIMIT;
        let fault = if is_within_limit { pictures.size(found.key).err() } else { Some(ImageError::TooLarge.into()) };
        warnings.extend(fault.iter().map(|fault| fault.warning(content)));
        Ok(fault.is_none().then_some(found))
    }

    /// Lays out what only the designer shows. Returns each part's content, and the placeholders.
    fn lay_out_unprinted(
        &mut self,
        row: Option<Row>,
        view: &View,
        fonts: &mut Fonts,
        pictures: &mut Pictures,
    ) -> Pending<(Vec<String>, Placeholders)> {
        let work_left = WORK_LIMIT.saturating_sub(self.work(Part::is_printed));
        let mut context = LayoutContext::new(fonts, pictures, &mut self.scratch, &self.setup, work_left);
        let page = PageData { keys: &self.keys, row, index: view.index };
        let mut texts = Vec::new();
        let mut placeholders = Vec::new();
        let mut buffer = String::new();
        for (at, (part, drawn)) in self.parts.iter().zip(&mut self.drawn).enumerate() {
            if !part.is_printed() {
                part.lay_out(page, &mut context, &mut buffer, drawn)?;
            }
            let content = part.content(page, &mut buffer);
            let is_empty =
                content.is_empty() && !part.source.varies() && part.cell.is_none() && part.role != Role::Copy;
            if is_empty && view.highlight && matches!(part.element.kind, Kind::Text(_) | Kind::ArcText(_)) {
                let mut drawn = Drawn::default();
                let mut part = part.clone();
                if let Kind::Text(text) = &mut part.element.kind {
                    text.paragraph.auto_height = false;
                }
                part.lay_out_content(&view.placeholder, &[], page, &mut context, &mut drawn)?;
                drawn.marks.retain(|mark| matches!(mark.shape, Shape::Glyph(..)));
                placeholders.push((at, drawn));
            }
            texts.push(if part.is_picture() { String::new() } else { content.into() });
        }
        Ok((texts, placeholders))
    }
}
