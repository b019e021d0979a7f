//! What the engine tells its host besides dots: warnings, geometry, refusals and needs.

use serde::Serialize;
use tsify::Tsify;

/// What is wrong with a label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum WarningCode {
    /// The text was made smaller to fit; `detail` is its size in points.
    TextShrunk,
    /// The text ends in an ellipsis; `detail` is the whole of it.
    TextCut,
    /// Text that may grow runs into another element.
    TextOverlaps,
    /// No font has the characters in `detail`.
    MissingGlyph,
    /// There is no usable font with the name in `detail`, so a bundled face stands in.
    UnknownFont,
    /// The row has no column with the name in `detail`.
    UnmatchedColumn,
    /// A spreadsheet has turned the value in `detail` into scientific notation.
    LostDigits,
    /// The code cannot hold its content; `reason` says why.
    CodeContent,
    /// The code does not fit its box at one dot a module; `detail` is the size it needs in mm.
    CodeTooLarge,
    /// The code's modules are under two dots.
    SmallModules,
    /// The code's quiet zone has ink in it (`reason` is `ink`) or runs off the label (`edge`).
    QuietZone,
    /// Another element is painted over the code.
    CodeCovered,
    /// The code is light on dark.
    CodeInverted,
    /// Ink falls off the label (`reason` is `edge`), in its margin (`margin`), or where the printer's offset or head
    /// cannot put it (`printer`).
    OffLabel,
    /// The serial number has left its range.
    SerialRange,
    /// The picture cannot be drawn, or gives no ink; `reason` says why.
    Picture,
    /// The element, whose tag is `detail`, is kept but not drawn.
    UnknownElement,
    /// The property in `detail` has a value that cannot be used.
    BadProperty,
    /// The element is left out, because the page would take too long to draw.
    TooComplex,
}

/// Whether a label may still be printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// It may.
    Warning,
    /// It must not.
    Error,
}

/// A fault of one element on one page.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Warning {
    /// Its kind.
    pub code: WarningCode,
    /// Its weight.
    pub severity: Severity,
    /// The index in the document's elements; none for the label itself.
    pub element: Option<usize>,
    /// The index in that table's cells.
    pub cell: Option<usize>,
    /// The columns that the element shows, or else the start of its typed text. Empty if it has neither.
    pub field: String,
    /// Whether it is an error of text, which a user who has seen the label may overrule.
    pub overrulable: bool,
    /// A stable word that narrows the code down; often empty.
    pub reason: &'static str,
    /// The value at fault.
    pub detail: String,
    /// An English sentence.
    pub message: String,
}

impl Warning {
    /// A warning about the label itself, in the usual words.
    pub(crate) fn new(severity: Severity, code: WarningCode, reason: &'static str, detail: &str) -> Self {
        use WarningCode::*;
        let detail: String = detail.chars().take(200).collect();
        let is_error = severity == Severity::Error;
        let message = match (code, reason) {
            (TextShrunk, _) => format!("The text does not fit, and was shrunk to {detail} pt"),
            (TextCut, "code") => format!("The code does not fit, and must not be cut: {detail}"),
            (TextCut, "figure") => format!("A number or date does not fit, and would read as another: {detail}"),
            (TextCut, _) => format!("The text does not fit, and was cut: {detail}"),
            (TextOverlaps, _) => "The text runs into another element".into(),
            (MissingGlyph, _) => format!("No font has these characters: {detail}"),
            (UnknownFont, _) => format!("There is no font \"{detail}\", so a bundled one is used"),
            (UnmatchedColumn, _) => format!("The data has no column \"{detail}\""),
            (LostDigits, _) => format!("A spreadsheet has destroyed the digits of {detail}"),
            (CodeContent, _) => "The code cannot hold its content".into(),
            (CodeTooLarge, _) => format!("The code does not fit its box: it needs at least {detail} mm"),
            (SmallModules, _) => "The code's modules are under 2 dots, and it may not scan".into(),
            (QuietZone, "edge") => "The code is too close to the label's edge, and may not scan".into(),
            (QuietZone, _) if is_error => "Ink is so close to the code that it will not scan reliably".into(),
            (QuietZone, _) => "There is ink in the code's quiet zone, and it may not scan".into(),
            (CodeCovered, _) if is_error => "So much of the code is covered that it will not scan reliably".into(),
            (CodeCovered, _) => "Another element covers part of the code, and it may not scan".into(),
            (OffLabel, "margin") => "Part of it is in the label's margin".into(),
            (OffLabel, "printer") => "The printer's offset or the width of its head cuts part of it off".into(),
            (CodeInverted, _) => "The code is light on dark, which many scanners cannot read".into(),
            (OffLabel, _) => "Part of it is off the label".into(),
            (SerialRange, _) => "The serial number is outside 1 to 999999999".into(),
            (Picture, "pale") => "The picture's colours are too pale to give any ink".into(),
            (Picture, "blank") => "The picture is white, so it gives no ink".into(),
            (Picture, _) => "The picture cannot be drawn".into(),
            (UnknownElement, _) => format!("The element <{detail}> is not known: it is kept, but not printed"),
            (BadProperty, "copies") => format!("{detail} copies are more than the 9999 allowed"),
            (BadProperty, "notCopies") => format!("\"{detail}\" is no number of copies, so one is printed"),
            (BadProperty, "serial") => {
                "The serial number has no digits 0 to 9, so it is the same on every label".into()
            }
            (BadProperty, "page") => "Its elements are not in a <Page> under its root, so it is blank".into(),
            (BadProperty, _) => format!("The value of {detail} cannot be used"),
            (TooComplex, _) => "It is left out, because the label has too much to draw".into(),
        };
        let overrulable = is_error && code == UnmatchedColumn;
        Self { code, severity, element: None, cell: None, field: String::new(), overrulable, reason, detail, message }
    }

    /// Says which field it is about, in its message too.
    pub(crate) fn name_field(&mut self, field: &str) {
        if !field.is_empty() {
            self.field = field.into();
            self.message = format!("“{field}”: {}", self.message);
        }
    }
}

/// A rectangle on the label, in mm.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Tsify)]
#[allow(missing_docs)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// Where a table's cell is. A cell that a merge covers has none.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct CellLayout {
    /// The index in the table's cells.
    pub index: usize,
    pub row: usize,
    pub col: usize,
    pub row_span: usize,
    pub col_span: usize,
    /// Inside the rules, upright on the label.
    #[serde(rename = "box")]
    pub area: Area,
    /// What it says on this page.
    pub text: String,
}

/// Where an element is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ElementLayout {
    /// The stored box; for text with `autoHeight`, the one that its lines take.
    #[serde(rename = "box")]
    pub area: Area,
    /// The least width of that box.
    pub min_width: f64,
    /// The least height of that box.
    pub min_height: f64,
    /// What it says on this page; empty for pictures.
    pub text: String,
    /// A code's dots a module; else 0.
    pub module_dots: i32,
    /// A table's cells.
    pub cells: Vec<CellLayout>,
    /// A table's inner row heights, as they fill its box.
    pub row_heights: Vec<f64>,
    /// A table's inner column widths, as they fill its box.
    pub col_widths: Vec<f64>,
}

/// The parts of a flag label that the designer shows and the printer does not print.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct FlagLayout {
    /// Outside the body, so `x` or `y` may be negative.
    pub tail: Area,
    /// The fold; its width or its height is 0.
    pub midline: Area,
}

/// The geometry of one page, in mm.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    /// The body's width.
    pub width: f64,
    /// The body's height; with the label's `autoHeight`, what the content takes.
    pub height: f64,
    /// One for each of the document's elements.
    pub elements: Vec<ElementLayout>,
    /// Only for a flag label.
    pub flag: Option<FlagLayout>,
    /// What printing this page would report.
    pub warnings: Vec<Warning>,
    /// The rest of what is known about the label.
    pub summary: LabelSummary,
}

/// The face that a font name in a template leads to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct FontChoice {
    /// As the template has it.
    pub name: String,
    /// As it is drawn.
    pub family: String,
}

/// What is known about a label before any row.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LabelSummary {
    /// The resolution.
    pub dpi: u32,
    /// Exactly 8 at 203 dpi.
    pub dots_per_mm: f64,
    /// Dots across a finished page.
    pub width: u32,
    /// Dots down a finished page, unless the label has `autoHeight`.
    pub height: u32,
    /// `width` in mm, not rounded to dots.
    pub width_mm: f64,
    /// `height` in mm, not rounded to dots.
    pub height_mm: f64,
    /// The names of the bound columns, the copies column among them, in order of first use.
    pub columns: Vec<String>,
    /// Names that are read from a row if it has them: see `id=` in the format's reference.
    pub optional_columns: Vec<String>,
    /// Columns bound by position alone, from 1.
    pub column_positions: Vec<u32>,
    /// How many pages there can be before a serial number leaves its range; none without serials.
    pub serial_limit: Option<u32>,
    /// Labels printed for each copy: 2 with `mirrorPrint` while mirroring is on, else 1.
    pub prints_per_copy: u32,
    /// Whether it shows the date or the time.
    pub has_clock: bool,
    /// Each font name that is drawn with another family.
    pub substituted_fonts: Vec<FontChoice>,
}

/// Why a template, a font or an option is refused.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Refusal {
    /// Its kind.
    pub code: RefusalCode,
    /// The format, place or limit at fault.
    pub detail: String,
    /// An English sentence.
    pub message: String,
}

/// Kinds of [`Refusal`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RefusalCode {
    /// Neither a .wdfx nor its JSON form.
    NotATemplate,
    /// Another program's format, which `detail` names.
    OtherFormat,
    /// Broken XML or JSON.
    Malformed,
    /// Over one of the limits.
    TooLarge,
    /// An option out of its range.
    BadOption,
    /// No usable font.
    BadFont,
}

impl Refusal {
    pub(crate) fn new(code: RefusalCode, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        let message = match code {
            RefusalCode::NotATemplate => {
                format!("This is no label template ({detail}). Choose a .wdfx or its JSON form.")
            }
            RefusalCode::OtherFormat => format!("This is a {detail} file, not a .wdfx label template."),
            RefusalCode::Malformed => format!("The template is damaged: {detail}."),
            RefusalCode::TooLarge => format!("The template is over a limit: {detail}."),
            RefusalCode::BadOption => format!("An option is out of range: {detail}."),
            RefusalCode::BadFont => format!("The font cannot be used: {detail}."),
        };
        Self { code, detail, message }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

/// Something that only the host can supply. It does so, and asks for the same page again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "need", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Need {
    /// The file of a bundled face, of a slice of one, or of a host's font.
    Font { id: String },
    /// The file of a picture that is named, not embedded.
    Picture { name: String },
    /// An SVG as pixels: stretched to this size, or the largest that fits in it.
    Svg { key: u32, width: u32, height: u32, stretch: bool },
}

/// The host must supply something first.
pub type Pending<T> = Result<T, Need>;
