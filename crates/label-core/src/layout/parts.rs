//! A document as a flat list of things to draw, in the order of painting.

use std::ops::Range;

use super::{Grid, PageData};
use crate::bind::{Binder, Key, Keys, Source, figure_places};
use crate::document::{Document, Element, Extra, ExtraForm, Frame, Kind, MirrorMode, Table};
use crate::geometry::{Placement, Rect, whole};
use crate::page_setup::PageSetup;
use crate::raster::{Rgb, WHITE, parse_color};
use crate::report::{Severity, Warning, WarningCode};
use crate::text::{Fonts, HostFont, Typeface, choose_family};

/// Words in the name of a column that holds codes.
const CODE_WORDS: [&str; 11] =
    ["编码", "编号", "条码", "序列号", "code", "coding", "tag", "serial", "epc", "tid", "sn"];

/// A finding names a field with at most this many characters.
const MAX_FIELD_LENGTH: usize = 40;

/// Whether a part is printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Printed,
    /// An element's mirror copy.
    Copy,
    /// An element of which only the copy is printed.
    MirrorOnly,
    NotPrinted,
}

/// An element, a table's rules, or a cell.
#[derive(Clone)]
pub(crate) struct Part {
    pub index: usize,
    pub cell: Option<usize>,
    /// Without its cells and its content.
    pub element: Element,
    pub source: Source,
    pub role: Role,
    /// From its own upright box to the label.
    pub place: Placement,
    pub size: (i32, i32),
    pub color: Rgb,
    /// Its ink erases.
    pub white: bool,
    pub typeface: Typeface,
    /// It shows an asset's code or a serial number.
    pub must_not_be_cut: bool,
    pub grid: Option<Grid>,
    /// Those that hold on every page.
    pub warnings: Vec<Warning>,
}

impl Part {
    /// Its own upright box.
    pub fn area(&self) -> Rect {
        Rect::sized(self.size.0, self.size.1)
    }

    pub fn is_printed(&self) -> bool {
        matches!(self.role, Role::Printed | Role::Copy)
    }

    /// Whether it may clear dots, so that the order of painting matters.
    pub fn erases(&self) -> bool {
        self.white || self.element.frame.anti_color
    }

    /// Whether it is a barcode or a 2D code.
    pub fn is_code(&self) -> bool {
        matches!(self.element.kind, Kind::Barcode(_) | Kind::Qrcode(_))
    }

    /// Whether it is such a code, or shows an asset's code or a serial number as text.
    pub fn shows_code(&self) -> bool {
        self.is_code() || self.must_not_be_cut
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.element.kind, Kind::Image(_) | Kind::Logo(_))
    }

    /// What it says on a page.
    pub fn content<'a>(&'a self, page: PageData<'a>, buffer: &'a mut String) -> &'a str {
        self.source.resolve(page.keys, page.row, page.index, buffer, &mut Vec::new())
    }

    /// The values of the page's row that it shows.
    pub fn values<'a>(&self, page: PageData<'a>) -> Vec<&'a str> {
        let shown = self.source.keys_shown(page.keys, page.row);
        shown.into_iter().filter_map(|key| page.keys.value(key, page.row?)).collect()
    }

    /// Where its content has a number, a date or a code as a value of its own, not as a word in a sentence.
    pub fn figures(&self, content: &str, page: PageData) -> Vec<Range<usize>> {
        if matches!(self.element.kind, Kind::Date(_)) {
            return std::iter::once(0..content.len()).collect();
        }
        let mut values = self.values(page);
        values.push(content);
        figure_places(content, &values)
    }

    /// How a finding names it: by its columns, or else by its text.
    pub fn field(&self, page: PageData) -> String {
        let shown = self.source.keys_shown(page.keys, page.row);
        let names: Vec<String> = shown.into_iter().take(MAX_FIELD_LENGTH).map(|key| page.keys.name(key)).collect();
        let mut text = names.join(", ");
        if names.is_empty() && !self.is_picture() {
            text = self.content(page, &mut String::new()).trim().chars().take(MAX_FIELD_LENGTH + 1).collect();
        }
        let mut field: String =
            text.chars().take(MAX_FIELD_LENGTH).map(|c| if c.is_control() { ' ' } else { c }).collect();
        if text.chars().nth(MAX_FIELD_LENGTH).is_some() {
            field.push('…');
        }
        field
    }

    pub fn warning(&self, severity: Severity, code: WarningCode, reason: &'static str, detail: &str) -> Warning {
        use WarningCode::*;
        let is_about_text = match code {
            UnmatchedColumn => !self.is_code(),
            TextCut | MissingGlyph | LostDigits | OffLabel => !self.shows_code(),
            _ => false,
        };
        let overrulable = is_about_text && severity == Severity::Error;
        Warning {
            element: Some(self.index),
            cell: self.cell,
            overrulable,
            ..Warning::new(severity, code, reason, detail)
        }
    }
}

struct Builder<'a, 'b> {
    binder: &'a mut Binder<'b>,
    fonts: &'a mut Fonts,
    host_fonts: &'a [HostFont],
    scale: f64,
}

impl Builder<'_, '_> {
    /// An element in the box `area` of its parent: the label, or a table.
    fn part(&mut self, element: &Element, area: Rect, parent: &Part) -> Part {
        let turns = if matches!(element.kind, Kind::Line(_) | Kind::Rectangle(_)) {
            0
        } else {
            element.frame.orientation.turns()
        };
        let mut kind = match &element.kind {
            Kind::Table(table) => Kind::Table(Table { line_width: table.line_width, ..Table::default() }),
            kind => kind.clone(),
        };
        if let Some(source) = kind.source_mut() {
            source.content = String::new();
        }
        let color = parse_color(&element.frame.draw_color_hex);
        let font = element.font();
        let mut part = Part {
            index: parent.index,
            cell: parent.cell,
            element: Element { frame: element.frame.clone(), kind, extra: Vec::new() },
            source: self.binder.source(element),
            role: if element.frame.printing { parent.role } else { Role::NotPrinted },
            place: Placement::onto(area, turns).then(parent.place),
            size: area.unturned(turns),
            color: color.filter(|&color| color != WHITE).unwrap_or(parent.color),
            white: color == Some(WHITE) || (parent.white != parent.element.frame.anti_color),
            typeface: font.map_or(Typeface::default(), |font| {
                let style = font.font_style;
                self.fonts.typeface(&font.font_name, style.is_bold(), style.is_italic(), self.host_fonts)
            }),
            must_not_be_cut: false,
            grid: None,
            warnings: Vec::new(),
        };
        if let Kind::Table(table) = &element.kind {
            part.grid = parent.cell.is_none().then(|| Grid::new(table, part.size, self.scale));
        }
        self.check_properties(element, &mut part);
        part
    }

    /// Reports those of an element's properties that cannot be drawn as they are written.
    fn check_properties(&self, element: &Element, part: &mut Part) {
        let is_cell = part.cell.is_some();
        let mut report = |severity, code, detail: &str| part.warnings.push(part.warning(severity, code, "", detail));
        if let Some(font) = element.font().filter(|font| !choose_family(&font.font_name, self.host_fonts).1) {
            report(Severity::Warning, WarningCode::UnknownFont, &font.font_name);
        }
        // Content with tags in it, as `a<br/>b`, is kept as markup and not shown.
        let is_unused = |kept: &&Extra| match kept.form {
            ExtraForm::Unreadable => element.is_default(&kept.name),
            ExtraForm::Xml => kept.name == "content" && element.is_default(&kept.name),
            _ => false,
        };
        for kept in element.extra.iter().filter(is_unused) {
            // The vendor's files use these values to mean the default.
            if kept.name.ends_with("Alignment") && matches!(kept.value.trim(), "4" | "255") {
                continue;
            }
            // Drawing the default instead would be another symbology.
            let fatal = kept.name == "type" && matches!(element.kind, Kind::Barcode(_) | Kind::Qrcode(_));
            report(if fatal { Severity::Error } else { Severity::Warning }, WarningCode::BadProperty, &kept.name);
        }
        if element.source().is_some_and(Binder::step_too_large) {
            report(Severity::Warning, WarningCode::BadProperty, "degreeOffset");
        }
        if let Kind::Table(table) = &element.kind {
            let (cols, rows) = table.size();
            // Neither a table within a cell, nor cells beyond the grid, are drawn.
            let hides_cells = is_cell || table.cells.len() > (cols * rows) as usize;
            for (name, is_bad) in [("rows", rows != table.rows), ("cols", cols != table.cols), ("Cells", hides_cells)] {
                if is_bad {
                    report(Severity::Warning, WarningCode::BadProperty, name);
                }
            }
        }
        if element.source().is_some_and(Binder::is_serial_without_digits) {
            part.warnings.push(part.warning(Severity::Warning, WarningCode::BadProperty, "serial", "content"));
        }
    }

    /// An element, and a table's cells after it.
    fn add(&mut self, element: &Element, label: &Part, parts: &mut Vec<Part>) {
        let Frame { x, y, width, height, .. } = element.frame;
        // The size is rounded apart from the place, so that moving an element never changes its dots.
        let [x, y, w, h] = [x, y, width.max(0.0), height.max(0.0)].map(|mm| whole(mm * self.scale));
        let part = self.part(element, Rect::new(x, y, w, h), label);
        let mut cells = Vec::new();
        for cell in part.grid.iter().flat_map(|grid| &grid.cells) {
            if let Some(element) = element.cells().get(cell.index) {
                let table = Part { cell: Some(cell.index), ..part.inherited() };
                cells.push(self.part(element, cell.area, &table));
            }
        }
        parts.push(part);
        parts.append(&mut cells);
    }
}

impl Part {
    /// What its children inherit.
    fn inherited(&self) -> Self {
        Self {
            element: Element { frame: self.element.frame.clone(), ..Element::new("") },
            source: Source::default(),
            grid: None,
            warnings: Vec::new(),
            ..*self
        }
    }
}

fn is_code_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_word = |word: &&str| name.split(|c: char| !c.is_ascii_alphabetic()).any(|part| part == *word);
    CODE_WORDS.iter().any(|word| if word.len() <= 3 { is_word(word) } else { name.contains(word) })
}

/// The colour of the border, and of elements that have none. White would leave the label blank, so it is black.
pub(crate) fn label_ink(document: &Document) -> Rgb {
    parse_color(&document.draw_color_hex).filter(|&color| color != WHITE).unwrap_or([0; 3])
}

/// The parts of a document, in the order of painting.
pub(crate) fn parts_of(
    document: &Document,
    setup: &PageSetup,
    binder: &mut Binder,
    fonts: &mut Fonts,
    host_fonts: &[HostFont],
    code_columns: Option<&[String]>,
) -> Vec<Part> {
    let PageSetup { body, scale, .. } = *setup;
    let label = Part {
        index: 0,
        cell: None,
        element: Element::new(""),
        source: Source::default(),
        role: Role::Printed,
        place: Placement::default(),
        size: (body.w, body.h),
        color: label_ink(document),
        white: false,
        typeface: Typeface::default(),
        must_not_be_cut: false,
        grid: None,
        warnings: Vec::new(),
    };
    let mut builder = Builder { binder, fonts, host_fonts, scale };
    let mut by_element: Vec<(i32, Vec<Part>)> = Vec::new();
    for (index, element) in document.elements.iter().enumerate() {
        let mut parts = Vec::new();
        builder.add(element, &Part { index, ..label.inherited() }, &mut parts);
        if document.mirror_mode != MirrorMode::None && element.frame.mirror_mode != MirrorMode::None {
            add_mirror_copies(&mut parts, element.frame.mirror_mode, body);
        }
        by_element.push((element.frame.z_index, parts));
    }
    by_element.sort_by_key(|(z_index, _)| *z_index);
    let mut parts: Vec<Part> = by_element.into_iter().flat_map(|(_, parts)| parts).collect();
    mark_codes(&mut parts, &binder.keys, code_columns);
    parts
}

/// Adds a copy of each printed part, turned by half a circle about the label's `body`.
fn add_mirror_copies(parts: &mut Vec<Part>, mode: MirrorMode, body: Rect) {
    for at in 0..parts.len() {
        if parts[at].role == Role::Printed {
            let place = parts[at].place.then(Placement::onto(body, 2));
            parts.push(Part { role: Role::Copy, place, ..parts[at].clone() });
            parts[at].role = if mode == MirrorMode::Both { Role::Printed } else { Role::MirrorOnly };
        }
    }
}

/// Notes which parts show an asset's code or a serial number, and so must not be cut.
fn mark_codes(parts: &mut [Part], keys: &Keys, code_columns: Option<&[String]>) {
    let in_barcodes: Vec<Key> = parts
        .iter()
        .filter(|part| matches!(part.element.kind, Kind::Barcode(_)))
        .flat_map(|part| part.source.keys())
        .collect();
    let is_code = |key: &Key| match (code_columns, keys.name(*key)) {
        (Some(names), name) => names.iter().any(|known| known.trim().to_lowercase() == name.to_lowercase()),
        (None, name) => is_code_name(&name) || in_barcodes.contains(key),
    };
    for part in parts {
        part.must_not_be_cut = part.source.serial_limit().is_some() || part.source.keys().iter().any(is_code);
    }
}
