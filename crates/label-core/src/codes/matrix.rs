//! The 2D symbologies' options, and the door to their encoders.

use super::{CodeError, Modules};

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
    match kind {
        MatrixKind::Qr(options) => {
            Ok(MatrixCode { modules: super::qr::encode(content, options)?, row_height: 1, quiet_zone: 4 })
        }
        _ => Err(CodeError::Format(format!("{kind:?} in {room:?} is not available"))),
    }
}
