use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::property::{choice, properties, value_of};
use super::{Extra, Field, LineSpace, MirrorMode, Region, Rotation, StyleBits};

/// Something drawn on a label, or a table's cell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[tsify(type = "Frame & Kind & { extra: Extra[] }")]
pub struct Element {
    /// Where and how it is drawn.
    #[serde(flatten)]
    pub frame: Frame,
    /// What it is.
    #[serde(flatten)]
    pub kind: Kind,
    /// What we do not understand.
    pub extra: Vec<Extra>,
}

/// The kinds of element, each with its own properties.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Kind {
    Text(Text),
    Barcode(Barcode),
    Qrcode(Qrcode),
    Image(Image),
    Logo(Image),
    Rectangle(Rectangle),
    Line(Line),
    Table(Table),
    Date(DateTime),
    ArcText(ArcText),
    /// Kept under its tag, and not drawn.
    Unknown {
        tag: String,
    },
}

choice! {
    /// Left or top, centre, right or bottom, or spread over the room.
    pub enum Align { Start = 0 | "left" | "top", Center = 1 | "middle", End = 2 | "right" | "bottom", Stretch = 3, }
}
choice! {
    /// Where content comes from.
    pub enum ContentType { Typed = 0 | "input", Serial = 1 | "degree", Column = 2 | "excel", }
}
choice! {
    /// Where lines may break.
    pub enum Wrap { None = 0 | "false" | "no", Character = 1 | "char" | "true" | "yes", Word = 2, }
}
choice! {
    /// Kinds of barcode. `auto` is Code 128.
    pub enum Symbology {
        UpcA = 20, UpcE = 21, Ean13 = 22, Ean8 = 23, Code39 = 24, Itf = 25 | "itf25", Codabar = 26, Code93 = 27,
        Code128 = 28, Isbn = 29, Code39Extended = 30 | "ecode39", Itf14 = 31, ChinaPost = 32, Matrix25 = 33,
        Industrial25 = 34, Gs1128 = 35, Auto = 60,
    }
}
choice! {
    /// Kinds of 2D code.
    pub enum MatrixType { Qr = 0 | "qrcode", Pdf417 = 1, DataMatrix = 2 | "dmcode", GridMatrix = 3 | "gmcode", }
}
choice! {
    /// How much damage a code survives.
    pub enum EccLevel { Low = 0 | "l", Medium = 1 | "m" | "middle", Quartile = 2 | "q", High = 3 | "h", }
}
choice! {
    /// The outline of a Data Matrix.
    pub enum DataMatrixShape { Auto = 0, Square = 1, Rectangle = 2, }
}
choice! {
    /// How a picture's colours become ink.
    pub enum ColorMode { Original = 0, Gray = 1 | "gray256", BlackWhite = 2, Halftone = 3 | "half", }
}
choice! {
    /// Kinds of closed shape.
    pub enum ShapeType { Rectangle = 0, Rounded = 1 | "roundrect", Ellipse = 2, Circle = 3, }
}
choice! {
    /// Kinds of line.
    pub enum LineType { Solid = 0, Dashed = 1 | "dash", }
}

properties! {
    /// What every element has. The box is the upright one after rotation; a cell's is not used.
    pub struct Frame {
        /// The left edge.
        x: f64 = 0.0 => "x",
        /// The top edge.
        y: f64 = 0.0 => "y",
        /// Across the label.
        width: f64 = 0.0 => "width",
        /// Down the label.
        height: f64 = 0.0 => "height",
        /// Turns the content inside the box. Lines and shapes ignore it.
        orientation: Rotation = Rotation(0) => "orientation" | "direction" | "rotation",
        /// Counts only when the label's own mode is not none.
        mirror_mode: MirrorMode = MirrorMode::Both => ? "mirrorMode",
        /// Off shows it in the designer alone.
        printing: bool = true => "printing" | "print",
        /// The designer does not move or resize it.
        lock_movement: bool = false => "lockMovement" | "locked",
        /// White on a filled box.
        anti_color: bool = false => "antiColor",
        /// Six hex digits, or empty for the label's. On paper white erases and the rest is black.
        draw_color_hex: String = String::new() => ? "drawColorHex",
        /// Higher is painted later.
        z_index: i32 = 0 => ? "zIndex",
    }
}

properties! {
    /// What an element says, and where that comes from.
    pub struct Content {
        /// The typed text, the first serial number, the sample of a bound column, or an embedded picture.
        content: String = String::new() => "content",
        /// Its source.
        content_type: ContentType = ContentType::Typed => "contentType",
        /// The name by which `id=NAME` refers to it.
        content_id: String = String::new() => "contentId" | "ContentId",
        /// The serial step, -10 to 10.
        degree_offset: i32 = 1 => "degreeOffset",
        /// The least number of serial digits, to 9; 0 keeps the typed number's.
        degree_length: i32 = 3 => "degreeLength",
        /// The column by position, from 1, when it has no name.
        data_column: i32 = 1 => "dataColumn",
        /// A column's name, or a pattern of `[column]` and literal text.
        data_column_name: String = String::new() => "dataColumnName" | "dataName",
    }
}

properties! {
    /// Where content sits in its box.
    pub struct Alignment {
        /// Across.
        hor_alignment: Align = Align::Start => "horAlignment",
        /// Down.
        ver_alignment: Align = Align::Start => "verAlignment",
        /// Vertical, horizontal. Empty means none, or a cell's usual 0.5 and 1.
        padding: Vec<f64> = Vec::new() => ? "padding",
    }
}

/// Millimetres in a point.
pub const POINT: f64 = 25.4 / 72.0;

properties! {
    /// The look of letters.
    pub struct Font {
        /// A family's name. Empty is the sans face.
        font_name: String = String::new() => ? "fontName",
        /// The em size in mm.
        font_height: f64 = 2.469 => "fontHeight",
        /// Bold, italic, underline, strike-through.
        font_style: StyleBits = StyleBits(0) => "fontStyle",
        /// An extra gap between characters.
        char_space: f64 = 0.0 => "charSpace",
    }
}

properties! {
    /// How text flows.
    pub struct Paragraph {
        /// Between lines.
        line_space: LineSpace = LineSpace::Lines(1.0) => "lineSpace",
        /// Where lines break.
        auto_return: Wrap = Wrap::Character => "autoReturn",
        /// The box grows with its lines. A cell never does.
        auto_height: bool = true => "autoHeight",
        /// Columns from top to bottom, the first on the right.
        ver_display: bool = false => "verDisplay",
    }
}

properties! {
    /// Text.
    pub struct Text with source: Content, align: Alignment, font: Font, paragraph: Paragraph {}
}

properties! {
    /// A barcode.
    pub struct Barcode with source: Content, align: Alignment, font: Font {
        /// Its kind.
        symbology: Symbology = Symbology::Code128 => "type" | "barcodeType",
        /// Where the text sits along the bars.
        text_alignment: Align = Align::Center => "textAlignment",
        /// Text: 0 none, 1 above, 2 below. 4 hides the start and stop characters.
        flags: i32 = 2 => "flags" | "barcodeFlags",
    }
}

properties! {
    /// A 2D code.
    pub struct Qrcode with source: Content, align: Alignment {
        /// Its kind.
        symbology: MatrixType = MatrixType::Qr => "type" | "barcodeType",
        /// Clear modules on each side, inside the box: 0, 2 or 4.
        zone_size: i32 = 0 => "zoneSize",
        /// Error correction of QR and PDF417.
        ecc_level: EccLevel = EccLevel::Low => "eccLevel",
        /// The smallest QR version; 0 is automatic.
        version: i32 = 0 => "version",
        /// QR packing: 0 automatic, 1 digits, 2 alphanumeric, 4 bytes.
        mode: i32 = 0 => "mode",
        /// QR mask 0 to 7; -1 is automatic.
        mask: i32 = -1 => "mask",
        /// Kept, not drawn.
        water_mark_mode: i32 = -1 => "waterMarkMode",
        /// Kept, not drawn.
        water_mark_seed: i32 = 0 => "waterMarkSeed",
        /// 0 to 8; -1 follows `eccLevel`.
        pdf417_ecc_level: i32 = -1 => ? "pdf417EccLevel",
        /// Data columns, 1 to 30, unless they are automatic.
        pdf417_cols: i32 = 1 => ? "pdf417Cols",
        /// Chooses the columns that fill the box best.
        pdf417_auto_cols: bool = true => ? "pdf417AutoCols",
        /// The outline of a Data Matrix.
        dm_code_shape: DataMatrixShape = DataMatrixShape::Auto => "dmCodeShape",
        /// The smallest Grid Matrix version, 1 to 13; 0 is automatic.
        gm_version: i32 = 0 => ? "gmVersion",
        /// 1 to 5; 0 is automatic.
        gm_ecc_level: i32 = 0 => ? "gmEccLevel",
        /// Width over height, kept for the vendor's app. Here the box itself picks the shape.
        aspectratio: f64 = 1.0 => ? "aspectratio",
    }
}

properties! {
    /// A picture or a logo.
    pub struct Image with source: Content, align: Alignment {
        /// How colours become ink.
        color_mode: ColorMode = ColorMode::Halftone => "colorMode",
        /// Greys at or below it are black: 0 to 255.
        threshold: i32 = 128 => "threshold",
        /// Stretches the picture to the box.
        tile: bool = false => "tile" | "imageTile",
        /// An SVG keeps its own colours, whatever `colorMode` says.
        svg_mode: bool = false => ? "svgMode",
    }
}

properties! {
    /// A rectangle, an ellipse or a circle. The stroke lies inside the box.
    pub struct Rectangle {
        /// Its kind.
        shape: ShapeType = ShapeType::Rectangle => "type" | "rectangleType",
        /// The stroke.
        line_width: f64 = 0.5 => "lineWidth",
        /// The radius of rounded corners.
        corner_width: f64 = 1.0 => "cornerWidth",
        /// Solid inside.
        filled: bool = false => "filled" | "fill",
    }
}

properties! {
    /// A line. It fills its box: the longer side is its direction, the shorter its thickness.
    pub struct Line {
        /// Solid or dashed.
        line_type: LineType = LineType::Solid => "type" | "lineType",
        /// The thickness when the box has none.
        line_width: f64 = 0.5 => "lineWidth",
        /// The length of each dash and each gap; under 0.1 the line is solid.
        dash_gap: f64 = 1.0 => "dashGap",
    }
}

properties! {
    /// A table.
    pub struct Table {
        /// 1 to 30.
        rows: i32 = 3 => "rows" | "row" | "rowCount",
        /// 1 to 30.
        cols: i32 = 2 => "cols" | "col" | "colCount",
        /// Inner heights, scaled to fill the box.
        row_height: Vec<f64> = Vec::new() => "rowHeight",
        /// Inner widths, scaled to fill the box.
        col_width: Vec<f64> = Vec::new() => "colWidth",
        /// Merged cells. Only the top left cell of each is drawn.
        group: Vec<Region> = Vec::new() => "group",
        /// The rules; 0 hides them.
        line_width: f64 = 0.5 => "lineWidth",
    }
    plus {
        /// Row by row, covered cells included.
        cells: Vec<Element>,
    }
}

properties! {
    /// The date and time of printing.
    pub struct DateTime with align: Alignment, font: Font, paragraph: Paragraph {
        /// Such as `yyyy-MM-dd`; empty shows no date.
        date_format: String = "yyyy年MM月dd日".into() => "dateFormat",
        /// Such as `HH:mm`; empty shows no time.
        time_format: String = "HH:mm:ss".into() => "timeFormat",
        /// Days to add.
        date_offset: i32 = 0 => "dateOffset" | "dateDiff",
        /// Hours to add.
        hour_offset: i32 = 0 => "hourOffset" | "hourDiff",
        /// Minutes to add.
        minute_offset: i32 = 0 => "minuteOffset" | "minuteDiff",
        /// Seconds to add.
        second_offset: i32 = 0 => "secondOffset" | "secondDiff",
    }
}

properties! {
    /// Text that runs clockwise inside a circle, centred on its top.
    pub struct ArcText with source: Content, font: Font {
        /// The circle's stroke; 0 hides it.
        line_width: f64 = 0.5 => "lineWidth",
    }
}

impl Table {
    /// The most rows, and the most columns.
    pub(crate) const MAX_SIDE: i32 = 30;

    /// Its columns and rows, held to their limits.
    pub(crate) fn size(&self) -> (i32, i32) {
        (self.cols.clamp(1, Self::MAX_SIDE), self.rows.clamp(1, Self::MAX_SIDE))
    }
}

/// The content of a kind that has any, borrowed as that kind is.
macro_rules! source_of {
    ($kind:expr) => {
        match $kind {
            Kind::Text(Text { source, .. })
            | Kind::Barcode(Barcode { source, .. })
            | Kind::Qrcode(Qrcode { source, .. })
            | Kind::Image(Image { source, .. })
            | Kind::Logo(Image { source, .. })
            | Kind::ArcText(ArcText { source, .. }) => Some(source),
            _ => None,
        }
    };
}

impl Kind {
    pub(crate) fn source_mut(&mut self) -> Option<&mut Content> {
        source_of!(self)
    }
}

impl Element {
    /// The element that a file's tag names, with every default. Tags match in any letter case.
    pub fn new(tag: &str) -> Self {
        let align = Alignment { hor_alignment: Align::Center, ver_alignment: Align::Center, padding: Vec::new() };
        let shape = |shape| Kind::Rectangle(Rectangle { shape, ..Default::default() });
        let (kind, width, height) = match tag.to_ascii_lowercase().as_str() {
            "text" | "string" => (Kind::Text(Text::default()), 17.283, 2.894),
            "barcode" => {
                let font = Font { font_height: 1.764, ..Default::default() };
                (Kind::Barcode(Barcode { align, font, ..Default::default() }), 30.0, 10.0)
            }
            "qrcode" => (Kind::Qrcode(Qrcode { align, ..Default::default() }), 10.0, 10.0),
            "image" | "photo" | "picture" => (Kind::Image(Image { align, ..Default::default() }), 10.0, 10.0),
            "logo" => (Kind::Logo(Image { align, color_mode: ColorMode::Original, ..Default::default() }), 10.0, 10.0),
            "rectangle" | "rect" => (shape(ShapeType::Rectangle), 15.0, 5.0),
            "ellipse" => (shape(ShapeType::Ellipse), 15.0, 5.0),
            "circle" => (shape(ShapeType::Circle), 15.0, 5.0),
            "line" => (Kind::Line(Line::default()), 10.0, 0.5),
            "table" => (Kind::Table(Table::default()), 17.5, 17.0),
            "date" | "time" => (Kind::Date(DateTime::default()), 30.0, 2.894),
            "arctext" => (Kind::ArcText(ArcText::default()), 20.0, 20.0),
            _ => (Kind::Unknown { tag: tag.into() }, 0.0, 0.0),
        };
        Self { frame: Frame { width, height, ..Default::default() }, kind, extra: Vec::new() }
    }

    /// The tag that we write.
    pub fn tag(&self) -> &str {
        match &self.kind {
            Kind::Text(_) => "Text",
            Kind::Barcode(_) => "Barcode",
            Kind::Qrcode(_) => "Qrcode",
            Kind::Image(_) => "Image",
            Kind::Logo(_) => "Logo",
            Kind::Rectangle(_) => "Rectangle",
            Kind::Line(_) => "Line",
            Kind::Table(_) => "Table",
            Kind::Date(_) => "Date",
            Kind::ArcText(_) => "ArcText",
            Kind::Unknown { tag } => tag,
        }
    }

    /// Its content, if it is of a kind that has any.
    pub fn source(&self) -> Option<&Content> {
        source_of!(&self.kind)
    }

    /// Its font, if it is of a kind that has one.
    pub fn font(&self) -> Option<&Font> {
        match &self.kind {
            Kind::Text(Text { font, .. })
            | Kind::Barcode(Barcode { font, .. })
            | Kind::Date(DateTime { font, .. })
            | Kind::ArcText(ArcText { font, .. }) => Some(font),
            _ => None,
        }
    }

    /// A table's cells; empty for any other kind.
    pub fn cells(&self) -> &[Element] {
        if let Kind::Table(table) = &self.kind { &table.cells } else { &[] }
    }

    /// Whether the property of this name is at its default.
    pub(crate) fn is_default(&self, name: &str) -> bool {
        value_of(self.clone().fields(), name) == value_of(Self::new(self.tag()).fields(), name)
    }

    pub(crate) fn fields(&mut self) -> Vec<Field<'_>> {
        let mut fields = Vec::new();
        if !matches!(self.kind, Kind::Unknown { .. }) {
            self.frame.fields(&mut fields);
        }
        match &mut self.kind {
            Kind::Text(text) => text.fields(&mut fields),
            Kind::Barcode(barcode) => barcode.fields(&mut fields),
            Kind::Qrcode(code) => code.fields(&mut fields),
            Kind::Image(image) | Kind::Logo(image) => image.fields(&mut fields),
            Kind::Rectangle(shape) => shape.fields(&mut fields),
            Kind::Line(line) => line.fields(&mut fields),
            Kind::Table(table) => table.fields(&mut fields),
            Kind::Date(date) => date.fields(&mut fields),
            Kind::ArcText(arc) => arc.fields(&mut fields),
            Kind::Unknown { .. } => {}
        }
        fields
    }
}
