use super::property::{choice, properties, value_of};
use super::{Element, Extra, Field, Rotation};

const USUAL_WIDTH: f64 = 40.0;
const USUAL_HEIGHT: f64 = 30.0;

choice! {
    /// What separates one label from the next. `printer` leaves it to the printer's own setting.
    pub enum GapType { Continuous = 0 | "none", Hole = 1, Gap = 2, BlackMark = 3 | "black", ClearMark = 4, Printer = 255 | "unset", }
}

choice! {
    /// Whether an element, its copy turned by 180° about the label's centre, or both are printed.
    pub enum MirrorMode { None = 0, Both = 1, MirrorOnly = 16, }
}

choice! {
    /// The side of a flag label that has the tail.
    pub enum TailDirection { Up = 0, Down = 1, Left = 2, Right = 3, }
}

properties! {
    /// A label template.
    pub struct Document {
        /// An upper-case UUID.
        template_id: String = String::new() => "templateID" | "templateId",
        /// The file dialect: 1.3 spells booleans yes and no.
        version: String = "1.3".into() => "version",
        /// Also the name of a print job.
        label_name: String = String::new() => "labelName" | "name",
        /// Such as `en=Asset tag`.
        international_name: String = String::new() => "internationalName",
        /// Kept, not used.
        label_type: i32 = 0 => "labelType",
        /// The body's width.
        label_width: f64 = USUAL_WIDTH => "labelWidth",
        /// The body's height.
        label_height: f64 = USUAL_HEIGHT => "labelHeight",
        /// The media.
        gap_type: GapType = GapType::Gap => "gapType",
        /// The gap or mark between labels.
        gap_length: f64 = 3.0 => "gapLength",
        /// Turns the finished page.
        print_orientation: Rotation = Rotation(0) => "printOrientation" | "orientation" | "direction",
        /// Shifts the finished page to the right.
        print_hor_offset: f64 = 0.0 => "printHorOffset" | "horizontalOffset",
        /// Shifts the finished page down.
        print_ver_offset: f64 = 0.0 => "printVerOffset" | "verticalOffset",
        /// 0 to 14, shown plus one; none leaves it to the printer.
        print_darkness: Option<u8> = None => "printDarkness" | "printStrength",
        /// 0 to 4, shown plus one; none leaves it to the printer.
        print_speed: Option<u8> = None => "printSpeed",
        /// Scales the elements from the top left corner. The page keeps its size.
        print_scale: f64 = 1.0 => ? "printScale",
        /// The resolution that it was designed for.
        source_dpi: i32 = 203 => ? "sourceDpi",
        /// Kept for the host.
        printer_name: String = String::new() => ? "printerName",
        /// Anything but none switches the elements' own mirror modes on.
        mirror_mode: MirrorMode = MirrorMode::None => "mirrorMode",
        /// While mirroring is on, each copy is two prints: without the mirror copies, then with them.
        mirror_print: bool = false => ? "mirrorPrint",
        /// Flips the finished page left to right.
        hor_flip: bool = false => "horFlip",
        /// Inverts the whole label.
        anti_color: bool = false => "antiColor",
        /// The colour of elements that have none: six hex digits, or empty for black.
        draw_color_hex: String = String::new() => ? "drawColorHex",
        /// The colour of the stock. Not printed.
        background_color: String = "#fff".into() => ? "backgroundColor",
        /// A picture of the stock, as `png*****BASE64`. Not printed.
        background: String = String::new() => ? "background" | "backgroundImageSource",
        /// A picture that is printed as a nine-patch frame.
        border: String = String::new() => ? "border" | "borderImageSource",
        /// 0.1 to 1.5.
        border_scale: f64 = 1.0 => "borderScale",
        /// Whether an exported colour picture has the background.
        share_image_with_bg: bool = true => ? "shareImageWithBg",
        /// A label with a tail, to fold around a cable.
        is_flag_label: bool = false => "isFlagLabel" | "flagLabel",
        /// Where the tail is.
        tail_direction: TailDirection = TailDirection::Right => "tailDirection",
        /// How long the tail is.
        tail_length: f64 = 0.0 => "tailLength",
        /// Each page is as long as its content, for continuous media.
        auto_height: bool = false => ? "autoHeight",
        /// Centres each page's content between the margins.
        auto_center: bool = false => ? "autoCenter",
        /// Turns a label that is wider than the print head.
        auto_rotation: bool = false => ? "autoRotation",
        /// Top, right, bottom, left; shorter lists repeat as in CSS.
        margin: Vec<f64> = Vec::new() => ? "margin",
        /// The page in view, from 1.
        curr_page_no: i32 = 1 => "currPageNo" | "currentPageNumber",
        /// Embedded data: a JSON array of rows, or a workbook as `xlsx*****BASE64`.
        data_file: String = String::new() => ? "dataFile",
        /// The workbook's sheet, from 1.
        data_sheet: i32 = 1 => "dataSheet",
        /// Whether the designer colours bound elements.
        high_light_external_data: bool = true => ? "highLightExternalData",
        /// The column that gives each row's number of copies.
        print_copy_bind_name: String = String::new() => ? "printCopyBindName",
        /// That number on the page in view. Kept, not used.
        print_copies_of_bind: i32 = 0 => ? "printCopiesOfBind" | "printCopyBindValue",
        /// Locks every element in the designer.
        lock_movement: bool = false => ? "lockMovement" | "locked",
    }
    plus {
        /// Painted by `zIndex`, then in this order.
        elements: Vec<Element>,
        /// What we do not understand.
        extra: Vec<Extra>,
    }
}

impl Document {
    /// The body's width and height. One that is not above 0 is the usual one.
    pub(crate) fn size(&self) -> (f64, f64) {
        let or = |side: f64, usual: f64| if side > 0.0 { side } else { usual };
        (or(self.label_width, USUAL_WIDTH), or(self.label_height, USUAL_HEIGHT))
    }

    /// With mirroring off, the second print would only repeat the first.
    pub(crate) fn prints_twice(&self) -> bool {
        self.mirror_print && self.mirror_mode != MirrorMode::None
    }

    /// Each element, and a table's cells after it.
    pub(crate) fn all_elements(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.elements.iter().flat_map(|element| std::iter::once(element).chain(element.cells()))
    }

    pub(crate) fn without_elements(&self) -> Self {
        Self { elements: Vec::new(), data_file: String::new(), ..self.clone() }
    }

    pub(crate) fn all_fields(&mut self) -> Vec<Field<'_>> {
        let mut fields = Vec::new();
        self.fields(&mut fields);
        fields
    }

    /// Whether the property of this name is at its default.
    pub(crate) fn is_default(&self, name: &str) -> bool {
        value_of(self.clone().all_fields(), name) == value_of(Self::default().all_fields(), name)
    }
}
