//! A template prepared for printing: what never changes is laid out and painted once.

mod prepare;

use serde::Deserialize;
use tsify::Tsify;

use crate::bind::{Key, Keys, Row};
use crate::document::Document;
use crate::geometry::{Placement, Rect};
use crate::layout::{Drawn, LayoutContext, PageData, Part, Role, TextScratch, WORK_LIMIT, draw_border};
use crate::page_setup::{Frame, PageSetup};
use crate::pictures::Pictures;
use crate::preflight::PaintedPage;
use crate::raster::Bitmap;
use crate::report::{LabelSummary, Pending, Refusal, Severity, Warning, WarningCode};
use crate::text::{Fonts, HostFont};
use prepare::{Bound, bind, check_element_count, document_warnings, repainted_parts, summarize, varying_parts};

/// A larger number in a copies column is more likely a code or a price.
const MAX_COPIES: f64 = 9999.0;

/// What a label is prepared for.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    /// The printer's resolution.
    pub dpi: u32,
    /// The wall clock's reading, in seconds since 1970 on that clock.
    pub now: f64,
    /// The fonts that the host can supply.
    pub fonts: Vec<HostFont>,
    /// The columns whose text must not be cut; without a list, those named like a code or bound to a barcode.
    pub code_columns: Option<Vec<String>>,
    /// The print head's width in mm, for `autoRotation` and for the checks.
    pub print_width: Option<f64>,
    /// How far the printer moves each page right and down, in mm. It is checked for, and changes no dot.
    pub print_offset: Option<[f64; 2]>,
}

impl Default for Options {
    fn default() -> Self {
        Self { dpi: 203, now: 0.0, fonts: Vec::new(), code_columns: None, print_width: None, print_offset: None }
    }
}

/// One finished label: 1 is black, high bit leftmost, rows padded to bytes.
#[derive(Debug)]
pub struct Page<'a> {
    /// Dots across.
    pub width: u32,
    /// Dots down.
    pub height: u32,
    /// The rows.
    pub bits: &'a [u8],
    /// With `mirrorPrint`, the rows of the print that comes first.
    pub without_mirror: Option<&'a [u8]>,
    /// How often to print it.
    pub copies: u32,
    /// What preflight found.
    pub warnings: Vec<Warning>,
}

/// A prepared template. It must always be given the same [`Fonts`] and [`Pictures`].
pub struct Label {
    /// The document without its elements, which have become `parts`.
    pub(crate) document: Document,
    pub(crate) setup: PageSetup,
    pub(crate) keys: Keys,
    pub(crate) parts: Vec<Part>,
    /// Each part as it was on the last page.
    pub(crate) drawn: Vec<Drawn>,
    pub(crate) border: Drawn,
    pub(crate) frame: Frame,
    pub(crate) scratch: TextScratch,
    summary: LabelSummary,
    copies: Option<Key>,
    /// The warnings about the document itself, which every page gets.
    warnings: Vec<Warning>,
    /// The indexes of the parts that are laid out again for each page.
    varying: Vec<usize>,
    /// The indexes of the parts that are painted again for each page.
    repainted: Vec<usize>,
    /// The fixed layer and the work it took, once the host has supplied all it needs.
    base: Option<(Bitmap, u64)>,
    bitmap: Bitmap,
    /// With `mirrorPrint`, the print that comes first.
    without_mirror: Bitmap,
    buffer: String,
}

impl Label {
    /// Prepares a document. It needs no font or picture yet.
    pub fn new(document: &Document, options: &Options, fonts: &mut Fonts) -> Result<Self, Refusal> {
        check_element_count(document)?;
        let setup = PageSetup::new(document, options)?;
        let Bound { parts, keys, copies } = bind(document, &setup, options, fonts)?;
        let frame = setup.frame(Rect::default());
        Ok(Self {
            summary: summarize(document, &setup, options, &parts, &keys),
            warnings: document_warnings(document),
            varying: varying_parts(&parts),
            repainted: repainted_parts(&parts, &setup),
            document: document.without_elements(),
            setup,
            keys,
            drawn: parts.iter().map(|_| Drawn::default()).collect(),
            parts,
            border: Drawn::default(),
            frame,
            scratch: TextScratch::default(),
            copies,
            base: None,
            bitmap: Bitmap::default(),
            without_mirror: Bitmap::default(),
            buffer: String::new(),
        })
    }

    /// What is known before any row. A row gives its columns, then the optional ones, then those by position.
    pub fn summary(&self) -> &LabelSummary {
        &self.summary
    }

    /// How many values a row has.
    pub fn row_length(&self) -> usize {
        self.keys.len()
    }

    /// Renders page `index`, counted from 0. Without a row, bound elements show their sample content.
    pub fn render(
        &mut self,
        row: Option<Row>,
        index: u32,
        fonts: &mut Fonts,
        pictures: &mut Pictures,
    ) -> Pending<Page<'_>> {
        let warnings = self.paint_and_check(row, index, fonts, pictures)?;
        pictures.end_page();
        Ok(self.finish(row, warnings))
    }

    /// Lays a page out, paints it and checks it.
    pub(crate) fn paint_and_check(
        &mut self,
        row: Option<Row>,
        index: u32,
        fonts: &mut Fonts,
        pictures: &mut Pictures,
    ) -> Pending<Vec<Warning>> {
        let has_fixed_frame = self.setup.has_fixed_frame();
        let mut context = LayoutContext::new(fonts, pictures, &mut self.scratch, &self.setup, WORK_LIMIT);
        let page = PageData { keys: &self.keys, row, index };
        let (base, work) = match &mut self.base {
            Some(base) => base,
            None => {
                let mut base = Bitmap::default();
                if has_fixed_frame {
                    self.border = draw_border(&self.document, self.frame.printable, &mut context)?;
                    base.reset(self.frame.page.w, self.frame.page.h);
                    base.paint(&self.border.marks, self.frame.to_page);
                }
                let printed = || self.parts.iter().enumerate().filter(|(_, part)| part.is_printed());
                for (at, part) in printed().filter(|(_, part)| !part.source.varies()) {
                    part.lay_out(page, &mut context, &mut self.buffer, &mut self.drawn[at])?;
                }
                for (at, _) in printed().filter(|(at, _)| self.repainted.binary_search(at).is_err()) {
                    base.paint(&self.drawn[at].marks, self.frame.to_page);
                }
                self.base.insert((base, WORK_LIMIT - context.work_left))
            }
        };
        context.work_left = WORK_LIMIT - *work;
        context.counted.clear();
        for &at in &self.varying {
            self.parts[at].lay_out(page, &mut context, &mut self.buffer, &mut self.drawn[at])?;
        }

        let bitmap = &mut self.bitmap;
        if has_fixed_frame {
            bitmap.copy_from(base);
        } else {
            let content = self.repainted.iter().fold(Rect::default(), |all, &at| all.union(self.drawn[at].bounds));
            self.frame = self.setup.frame(content);
            if self.border.bounds != self.frame.printable {
                self.border = draw_border(&self.document, self.frame.printable, &mut context)?;
            }
            bitmap.reset(self.frame.page.w, self.frame.page.h);
            bitmap.paint(&self.border.marks, self.frame.to_page);
        }
        let place = self.frame.shift.then(self.frame.to_page);
        for &at in &self.repainted {
            bitmap.paint(&self.drawn[at].marks, place);
        }
        let mut warnings = self.warnings.clone();
        let has_margin = self.frame.printable != self.frame.body;
        let printable = if has_margin { self.frame.to_page.rect(self.frame.printable) } else { self.frame.page };
        let painted = PaintedPage {
            parts: &self.parts,
            drawn: &self.drawn,
            border: &self.border,
            bitmap,
            data: page,
            place,
            printable,
            reachable: self.setup.reachable(self.frame.page),
            inverted: self.document.anti_color,
        };
        painted.check(&mut warnings);
        Ok(warnings)
    }

    /// Paints the last page's parts that `wanted` picks, with the border, on a white bitmap.
    pub(crate) fn repaint(
        &self,
        bitmap: &mut Bitmap,
        frame: Placement,
        content: Placement,
        wanted: impl Fn(&Part) -> bool,
    ) {
        bitmap.paint(&self.border.marks, frame);
        for (_, drawn) in self.parts.iter().zip(&self.drawn).filter(|(part, _)| wanted(part)) {
            bitmap.paint(&drawn.marks, content);
        }
    }

    /// The number in the copies column, if it is whole and above 1. Other text in it is reported.
    pub(crate) fn copies(&self, row: Option<Row>, warnings: &mut Vec<Warning>) -> u32 {
        let (Some(key), Some(row)) = (self.copies, row) else { return 1 };
        let mut report = |severity, code, reason, detail: &str| {
            warnings.push_mut(Warning::new(severity, code, reason, detail)).name_field(&self.keys.name(key));
        };
        let Some(value) = self.keys.value(key, row) else {
            report(Severity::Error, WarningCode::UnmatchedColumn, "", &self.keys.name(key));
            return 1;
        };
        let narrow = |c: char| if ('０'..='９').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
        match value.trim().chars().map(narrow).collect::<String>().parse::<f64>() {
            Ok(count) if count.fract() == 0.0 && count > MAX_COPIES => {
                report(Severity::Error, WarningCode::BadProperty, "copies", value);
                1
            }
            Ok(count) if count.fract() == 0.0 && count >= 1.0 => count as u32,
            _ if value.trim().is_empty() => 1,
            _ => {
                report(Severity::Warning, WarningCode::BadProperty, "notCopies", value);
                1
            }
        }
    }

    fn finish(&mut self, row: Option<Row>, mut warnings: Vec<Warning>) -> Page<'_> {
        let Frame { page, shift, to_page, .. } = self.frame;
        let twice = self.document.prints_twice();
        if twice {
            let mut plain = std::mem::take(&mut self.without_mirror);
            plain.reset(page.w, page.h);
            self.repaint(&mut plain, to_page, shift.then(to_page), |part| part.role == Role::Printed);
            self.without_mirror = plain;
        }
        for bitmap in std::iter::once(&mut self.bitmap).chain(twice.then_some(&mut self.without_mirror)) {
            if self.document.anti_color {
                bitmap.invert();
            }
            if self.document.hor_flip {
                bitmap.flip();
            }
        }
        Page {
            width: page.w as u32,
            height: page.h as u32,
            bits: self.bitmap.bits(),
            without_mirror: twice.then(|| self.without_mirror.bits()),
            copies: self.copies(row, &mut warnings),
            warnings,
        }
    }
}
