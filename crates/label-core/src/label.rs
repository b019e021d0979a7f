//! A template prepared for printing: what never changes is laid out and painted once.

use serde::Deserialize;
use tsify::Tsify;

use crate::bind::{Binder, Key, Keys, Row};
use crate::document::{Document, Element, ExtraForm, Kind};
use crate::geometry::{Placement, Rect};
use crate::layout::{Drawn, PageData, Part, Role, TextScratch, Tools, WORK_LIMIT, draw_border, parts_of};
use crate::pictures::Pictures;
use crate::preflight::Proof;
use crate::raster::Bitmap;
use crate::report::{FontChoice, LabelSummary, Pending, Refusal, RefusalCode, Severity, Warning, WarningCode};
use crate::sheet::{Frame, Sheet};
use crate::text::{Fonts, HostFont, choose_family};
use crate::wdfx::{MAX_ELEMENTS, too_many_elements};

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
    /// The print head's width in mm, for `autoRotation`.
    pub print_width: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { dpi: 203, now: 0.0, fonts: Vec::new(), code_columns: None, print_width: None }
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
    /// Without its elements.
    pub(crate) document: Document,
    pub(crate) sheet: Sheet,
    pub(crate) keys: Keys,
    pub(crate) parts: Vec<Part>,
    /// Each part as it was on the last page.
    pub(crate) drawn: Vec<Drawn>,
    pub(crate) border: Drawn,
    pub(crate) frame: Frame,
    pub(crate) scratch: TextScratch,
    summary: LabelSummary,
    copies: Option<Key>,
    /// Those of the label itself.
    warnings: Vec<Warning>,
    /// The parts to lay out, and those to paint, for each page.
    varying: Vec<usize>,
    repainted: Vec<usize>,
    /// The fixed layer and the work it took, once the host has supplied all it needs.
    base: Option<(Bitmap, u64)>,
    bitmaps: [Bitmap; 2],
    buffer: String,
}

impl Label {
    /// Prepares a document. It needs no font or picture yet.
    pub fn new(document: &Document, options: &Options, fonts: &mut Fonts) -> Result<Self, Refusal> {
        let all = || document.all_elements();
        let grids = |element: &Element| match &element.kind {
            Kind::Table(table) => (table.size().0 * table.size().1) as usize,
            _ => 0,
        };
        if all().count() > MAX_ELEMENTS || all().map(grids).sum::<usize>() > MAX_ELEMENTS {
            return Err(too_many_elements());
        }
        let sheet = Sheet::new(document, options)?;
        let mut binder = Binder::new(document, options.now.clamp(-1e13, 1e13) as i64);
        let code_columns = options.code_columns.as_deref();
        let parts = parts_of(document, (sheet.body, sheet.scale), &mut binder, (fonts, &options.fonts), code_columns);
        let copies_column = Some(document.print_copy_bind_name.trim()).filter(|name| !name.is_empty());
        let copies = copies_column.map(|name| binder.column(name, false));
        if binder.overflowed() {
            return Err(Refusal::new(
                RefusalCode::TooLarge,
                "its patterns have too many keys, or refer to each other in a circle",
            ));
        }

        let mut substituted_fonts: Vec<FontChoice> = Vec::new();
        for name in all().filter_map(|element| Some(element.font()?.font_name.trim())) {
            let family = choose_family(name, &options.fonts).0;
            if !name.is_empty() && name != family && substituted_fonts.iter().all(|known| known.name != name) {
                substituted_fonts.push(FontChoice { name: name.into(), family: family.into() });
            }
        }
        let frame = sheet.frame(Rect::default());
        let (width_mm, height_mm) = if sheet.turns % 2 == 1 { (sheet.size.1, sheet.size.0) } else { sheet.size };
        let summary = LabelSummary {
            dpi: options.dpi,
            dots_per_mm: sheet.dots_per_mm,
            width: frame.page.w as u32,
            height: frame.page.h as u32,
            width_mm,
            height_mm,
            columns: binder.keys.columns.clone(),
            optional_columns: binder.keys.optional.clone(),
            column_positions: binder.keys.positions.clone(),
            serial_limit: parts
                .iter()
                .filter(|part| part.is_printed())
                .filter_map(|part| part.source.serial_limit())
                .min(),
            prints_per_copy: if document.prints_twice() { 2 } else { 1 },
            has_clock: all().any(|element| matches!(element.kind, Kind::Date(_))),
            substituted_fonts,
        };

        // A fixed part joins the fixed layer unless an eraser makes its place in the order matter.
        let (mut varying, mut repainted, mut erased) = (Vec::new(), Vec::new(), false);
        for (at, part) in parts.iter().enumerate().filter(|(_, part)| part.is_printed()) {
            let varies = part.source.varies();
            if varies {
                varying.push(at);
            }
            if varies || !sheet.is_steady() || erased || (part.erases() && !repainted.is_empty()) {
                repainted.push(at);
                erased |= part.erases();
            }
        }
        // Elements outside a `Page` are only kept, so such a file prints blank.
        let lacks_page = document.elements.is_empty()
            && document.extra.iter().any(|kept| kept.form == ExtraForm::Xml && holds_elements(&kept.value));
        let document = document.without_elements();
        let unreadable =
            document.extra.iter().filter(|kept| kept.form == ExtraForm::Unreadable && document.is_default(&kept.name));
        Ok(Self {
            warnings: unreadable
                .map(|kept| Warning::new(Severity::Warning, WarningCode::BadProperty, "", &kept.name))
                .chain(lacks_page.then(|| Warning::new(Severity::Error, WarningCode::BadProperty, "page", "Page")))
                .collect(),
            document,
            sheet,
            keys: binder.keys,
            drawn: parts.iter().map(|_| Drawn::default()).collect(),
            parts,
            border: Drawn::default(),
            frame,
            scratch: TextScratch::default(),
            summary,
            copies,
            varying,
            repainted,
            base: None,
            bitmaps: Default::default(),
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
        let warnings = self.proof(row, index, fonts, pictures)?;
        pictures.end_page();
        Ok(self.finish(row, warnings))
    }

    /// Lays a page out, paints it and checks it.
    pub(crate) fn proof(
        &mut self,
        row: Option<Row>,
        index: u32,
        fonts: &mut Fonts,
        pictures: &mut Pictures,
    ) -> Pending<Vec<Warning>> {
        let steady = self.sheet.is_steady();
        let mut tools = Tools::new(fonts, pictures, &mut self.scratch, &self.sheet, WORK_LIMIT);
        let page = PageData { keys: &self.keys, row, index };
        let (base, work) = match &mut self.base {
            Some(base) => base,
            None => {
                let mut base = Bitmap::default();
                if steady {
                    self.border = draw_border(&self.document, self.frame.printable, &mut tools)?;
                    base.reset(self.frame.page.w, self.frame.page.h);
                    base.paint(&self.border.marks, self.frame.to_page);
                }
                for (at, part) in
                    self.parts.iter().enumerate().filter(|(_, part)| part.is_printed() && !part.source.varies())
                {
                    part.lay_out(page, &mut tools, &mut self.buffer, &mut self.drawn[at])?;
                }
                for at in (0..self.parts.len())
                    .filter(|at| self.parts[*at].is_printed() && self.repainted.binary_search(at).is_err())
                {
                    base.paint(&self.drawn[at].marks, self.frame.to_page);
                }
                self.base.insert((base, WORK_LIMIT - tools.work_left))
            }
        };
        tools.work_left = WORK_LIMIT - *work;
        tools.counted.clear();
        for &at in &self.varying {
            self.parts[at].lay_out(page, &mut tools, &mut self.buffer, &mut self.drawn[at])?;
        }

        let bitmap = &mut self.bitmaps[0];
        if steady {
            bitmap.copy_from(base);
        } else {
            let content = self.repainted.iter().fold(Rect::default(), |all, &at| all.union(self.drawn[at].bounds));
            self.frame = self.sheet.frame(content);
            if self.border.bounds != self.frame.printable {
                self.border = draw_border(&self.document, self.frame.printable, &mut tools)?;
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
        Proof { parts: &self.parts, drawn: &self.drawn, border: &self.border, bitmap, place, printable }
            .check(&mut warnings);
        Ok(warnings)
    }

    /// Paints the last page's parts that `wanted` picks, with the border, on a white bitmap.
    pub(crate) fn repaint(
        &self,
        bitmap: &mut Bitmap,
        (frame, content): (Placement, Placement),
        wanted: impl Fn(&Part) -> bool,
    ) {
        bitmap.paint(&self.border.marks, frame);
        for (_, drawn) in self.parts.iter().zip(&self.drawn).filter(|(part, _)| wanted(part)) {
            bitmap.paint(&drawn.marks, content);
        }
    }

    /// The number in the copies column, if it is whole and above 1.
    pub(crate) fn copies(&self, row: Option<Row>, warnings: &mut Vec<Warning>) -> u32 {
        let (Some(key), Some(row)) = (self.copies, row) else { return 1 };
        let Some(value) = self.keys.value(key, row) else {
            warnings.push(Warning::new(Severity::Warning, WarningCode::UnmatchedColumn, "", &self.keys.name(key)));
            return 1;
        };
        let narrow = |c: char| if ('０'..='９').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
        match value.trim().chars().map(narrow).collect::<String>().parse::<f64>() {
            Ok(count) if count.fract() == 0.0 && count > MAX_COPIES => {
                warnings.push(Warning::new(Severity::Error, WarningCode::BadProperty, "copies", value));
                1
            }
            Ok(count) if count.fract() == 0.0 && count > 1.0 => count as u32,
            _ => 1,
        }
    }

    fn finish(&mut self, row: Option<Row>, mut warnings: Vec<Warning>) -> Page<'_> {
        let (Frame { page, shift, to_page, .. }, twice) = (self.frame, self.document.prints_twice());
        if twice {
            let mut plain = std::mem::take(&mut self.bitmaps[1]);
            plain.reset(page.w, page.h);
            self.repaint(&mut plain, (to_page, shift.then(to_page)), |part| part.role == Role::Printed);
            self.bitmaps[1] = plain;
        }
        for bitmap in &mut self.bitmaps[..1 + usize::from(twice)] {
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
            bits: self.bitmaps[0].bits(),
            without_mirror: twice.then(|| self.bitmaps[1].bits()),
            copies: self.copies(row, &mut warnings),
            warnings,
        }
    }
}

/// Whether kept markup, which may be cut short, opens an element that a `Page` would draw.
fn holds_elements(markup: &str) -> bool {
    let mut tags = markup.split('<').filter_map(|rest| rest.split([' ', '/', '>']).next());
    tags.any(|tag| !matches!(Element::new(tag).kind, Kind::Unknown { .. }))
}
