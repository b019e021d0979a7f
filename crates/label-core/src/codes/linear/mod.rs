//! One-dimensional barcodes.

mod bars;
mod codabar;
mod code128;
mod code39;
mod ean;
mod gs1;
mod gtin;
mod two_of_five;

use std::ops::Range;

use super::{CodeError, Modules};

/// A kind of barcode. The discriminants are the type numbers of .wdfx files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Symbology {
    /// UPC-A.
    UpcA = 20,
    /// UPC-E.
    UpcE = 21,
    /// EAN-13.
    Ean13 = 22,
    /// EAN-8.
    Ean8 = 23,
    /// Code 39.
    Code39 = 24,
    /// Interleaved 2 of 5.
    Itf = 25,
    /// Codabar.
    Codabar = 26,
    /// Code 93.
    Code93 = 27,
    /// Code 128, in its shortest encoding.
    #[default]
    Code128 = 28,
    /// An ISBN, as EAN-13 with a caption.
    Isbn = 29,
    /// Code 39 with all of ASCII.
    Code39Extended = 30,
    /// ITF-14.
    Itf14 = 31,
    /// China Post.
    ChinaPost = 32,
    /// Matrix 2 of 5.
    Matrix25 = 33,
    /// Industrial 2 of 5.
    Industrial25 = 34,
    /// GS1-128, from `(01)…(10)…`.
    Gs1128 = 35,
}

impl Symbology {
    /// The symbology of a .wdfx type number. 60, "automatic", is Code 128.
    pub fn from_number(number: i64) -> Option<Self> {
        use Symbology::*;
        const ALL: [Symbology; 16] = [
            UpcA,
            UpcE,
            Ean13,
            Ean8,
            Code39,
            Itf,
            Codabar,
            Code93,
            Code128,
            Isbn,
            Code39Extended,
            Itf14,
            ChinaPost,
            Matrix25,
            Industrial25,
            Gs1128,
        ];
        if number == 60 { Some(Code128) } else { ALL.into_iter().find(|&kind| kind as i64 == number) }
    }
}

/// Human-readable text, centred on a span of modules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextGroup {
    /// The characters.
    pub text: String,
    /// Counted from the first bar. The outer digits of EAN and UPC lie in the quiet zones.
    pub span: Range<i32>,
}

/// An encoded barcode.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Barcode {
    /// One row, from the first bar to the last.
    pub modules: Modules,
    /// The text as one line, with any check digit.
    pub text: String,
    /// EAN and UPC only: the text as it is set between the guard bars. Else empty.
    pub groups: Vec<TextGroup>,
    /// EAN and UPC only: the modules whose bars reach down between the groups.
    pub guards: &'static [Range<usize>],
    /// ISBN only: a line that goes above the bars.
    pub caption: Option<String>,
    /// ITF-14 only: the thickness in modules of a rule along the top and bottom of the bars. Else 0.
    pub bearer: u32,
    /// The clear modules that the symbology's standard asks for, left and right.
    pub quiet_zone: [u32; 2],
}

impl Barcode {
    /// Bars with one line of text and the usual quiet zones.
    fn plain(modules: Modules, text: String) -> Self {
        Self { modules, text, groups: Vec::new(), guards: &[], caption: None, bearer: 0, quiet_zone: [10, 10] }
    }
}

/// Longer content would be over a metre of bars at two dots a module.
const MAX_LENGTH: usize = 256;

/// Encodes `content` as a barcode. `hide_start_stop` keeps the start and stop characters of
/// Code 39 and Codabar out of the text.
pub fn encode_barcode(content: &str, symbology: Symbology, hide_start_stop: bool) -> Result<Barcode, CodeError> {
    if content.is_empty() {
        return Err(CodeError::Empty);
    }
    if let Some(foreign) = content.chars().find(|c| !c.is_ascii()) {
        return Err(CodeError::Character(foreign));
    }
    if content.len() > MAX_LENGTH {
        return Err(CodeError::TooLong);
    }
    let plain = |modules| Barcode::plain(modules, printable(content));
    let starred = |modules, data: &str| {
        let star = if hide_start_stop { "" } else { "*" };
        Barcode::plain(modules, [star, &printable(data), star].concat())
    };
    match symbology {
        Symbology::Code128 => Ok(plain(code128::encode(content.as_bytes()))),
        Symbology::Gs1128 => Ok(plain(code128::encode(&gs1::data(content)?))),
        Symbology::Code39 => {
            // People used to barcode fonts type the start and stop characters themselves.
            let typed = content.strip_prefix('*').and_then(|rest| rest.strip_suffix('*'));
            let data = typed.filter(|data| !data.is_empty()).unwrap_or(content);
            Ok(starred(code39::code39(data)?, data))
        }
        Symbology::Code39Extended => Ok(starred(code39::code39_extended(content)?, content)),
        Symbology::Code93 => Ok(plain(code39::code93(content))),
        Symbology::Codabar => codabar::encode(content, hide_start_stop),
        Symbology::Ean13 => ean::ean13(content),
        Symbology::Ean8 => ean::ean8(content),
        Symbology::UpcA => ean::upc_a(content),
        Symbology::UpcE => ean::upc_e(content),
        Symbology::Isbn => ean::isbn(content),
        Symbology::Itf => two_of_five::interleaved(content),
        Symbology::Itf14 => two_of_five::itf14(content),
        Symbology::ChinaPost => two_of_five::china_post(content),
        Symbology::Matrix25 => two_of_five::matrix(content),
        Symbology::Industrial25 => two_of_five::industrial(content),
    }
}

/// Control characters have no glyph, so the text shows them as spaces.
fn printable(content: &str) -> String {
    content.replace(|c: char| c.is_ascii_control(), " ")
}
