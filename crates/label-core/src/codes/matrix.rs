//! The 2D symbologies' options, and the door to their encoders.

use super::{CodeError, Modules, data_matrix, grid_matrix, pdf417, qr};

/// A 2D symbology with its options.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MatrixKind {
    /// QR Code, model 2.
    Qr(QrOptions),
    /// PDF417.
    Pdf417(Pdf417Options),
    /// Data Matrix, ECC 200.
    DataMatrix(DataMatrixShape),
    /// Grid Matrix.
    GridMatrix(GridMatrixOptions),
}

/// How much damage a code survives, least first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum EccLevel {
    /// About 7% of a QR code.
    #[default]
    Low,
    /// About 15%.
    Medium,
    /// About 25%.
    Quartile,
    /// About 30%.
    High,
}

/// How a QR code packs its characters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum QrMode {
    /// The shortest mix of the others.
    #[default]
    Auto,
    /// Digits only.
    Numeric,
    /// Digits, capitals, space and `$%*+-./:`.
    Alphanumeric,
    /// UTF-8.
    Byte,
}

/// Options of a QR code. A number out of its range means automatic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct QrOptions {
    /// Error correction.
    pub ecc: EccLevel,
    /// The smallest version to use, 1 to 40; longer content takes a larger one.
    pub version: Option<u8>,
    /// Character packing.
    pub mode: QrMode,
    /// Mask 0 to 7; without it, the one with the lowest penalty.
    pub mask: Option<u8>,
}

/// Options of a PDF417 code. A number out of its range means automatic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pdf417Options {
    /// Error correction level 0 to 8; without it, `ecc` decides.
    pub level: Option<u8>,
    /// Low is the level that the standard recommends for the content's length; each step adds one.
    pub ecc: EccLevel,
    /// Data columns, 1 to 30; without it, those that fill the room best.
    pub columns: Option<u8>,
}

/// The outline of a Data Matrix.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DataMatrixShape {
    /// Whichever fills the room best.
    #[default]
    Auto,
    /// Square.
    Square,
    /// One of the six rectangles.
    Rectangle,
}

/// Options of a Grid Matrix. A number out of its range means automatic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GridMatrixOptions {
    /// The smallest version to use, 1 to 13.
    pub version: Option<u8>,
    /// Error correction level, 1 to 5.
    pub level: Option<u8>,
}

/// The box that a code is to fill, before rotation. It picks the shape of PDF417 and Data Matrix.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Room {
    /// Dots across.
    pub width: u32,
    /// Dots down.
    pub height: u32,
    /// Modules to keep clear inside the box, on each side.
    pub zone: u32,
}

impl Room {
    /// Ranks a symbol of `width` by `height` modules: larger modules first, since they scan best, then
    /// how much of the room it covers. Among symbols that do not fit, the one that comes nearest.
    pub(super) fn rank(self, width: usize, height: usize) -> (u64, u64) {
        let scale = |dots: u32, modules: usize| (u64::from(dots) << 16) / (modules as u64 + 2 * u64::from(self.zone));
        let scale = scale(self.width, width).min(scale(self.height, height));
        (scale >> 16, if scale >> 16 == 0 { scale } else { (width * height) as u64 })
    }
}

/// An encoded 2D code.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MatrixCode {
    /// The symbol, without its quiet zone.
    pub modules: Modules,
    /// How many modules high each row is drawn: 3 for PDF417, else 1.
    pub row_height: u32,
    /// The clear modules that the symbology's standard asks for on each side.
    pub quiet_zone: u32,
}

/// Encodes `content` as a 2D code.
pub fn encode_matrix(content: &str, kind: MatrixKind, room: Room) -> Result<MatrixCode, CodeError> {
    if content.is_empty() {
        return Err(CodeError::Empty);
    }
    let (modules, row_height, quiet_zone) = match kind {
        MatrixKind::Qr(options) => (qr::encode(content, options)?, 1, 4),
        MatrixKind::Pdf417(options) => (pdf417::encode(content, options, room)?, pdf417::ROW_HEIGHT as u32, 2),
        MatrixKind::DataMatrix(shape) => (data_matrix::encode(content, shape, room)?, 1, 1),
        MatrixKind::GridMatrix(options) => (grid_matrix::encode(content, options)?, 1, 6),
    };
    Ok(MatrixCode { modules, row_height, quiet_zone })
}
