//! Barcode and 2D code encoders: content and options in, modules out.
//!
//! They know nothing of dots or fonts. Content that a symbology cannot hold is a [`CodeError`]:
//! it is never cut, and never moved to another symbology.

mod bits;
mod data_matrix;
mod error;
mod field;
mod grid_matrix;
mod linear;
mod matrix;
mod modules;
mod pdf417;
mod qr;

pub use error::CodeError;
pub use linear::{Barcode, Symbology, TextGroup, encode_barcode};
pub use matrix::{
    DataMatrixShape, EccLevel, GridMatrixOptions, MatrixCode, MatrixKind, Pdf417Options, QrMode, QrOptions, Room,
    encode_matrix,
};
pub use modules::Modules;
pub(crate) use qr::qr_survives;

/// The ECI that declares UTF-8, without which readers guess at what is not ASCII.
const UTF8_ECI: u32 = 26;
