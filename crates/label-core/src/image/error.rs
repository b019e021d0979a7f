use std::fmt;

use super::decode::{MAX_SIDE, SAFE_MEGAPIXELS};

/// Why a picture cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ImageError {
    /// The bytes are in no format that we read.
    UnknownFormat,
    /// Decoding it would take too much memory or time.
    TooLarge,
    /// The file is broken, as the text says.
    Damaged(String),
}

impl ImageError {
    /// A stable name for the kind of error, for programs and translations.
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnknownFormat => "unknownFormat",
            Self::TooLarge => "tooLarge",
            Self::Damaged(_) => "damaged",
        }
    }
}

impl fmt::Display for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownFormat => write!(f, "the picture is not PNG, JPEG, BMP, GIF, WebP or SVG"),
            Self::TooLarge => write!(
                f,
                "the picture is too large: make it smaller than {SAFE_MEGAPIXELS} megapixels and {MAX_SIDE} pixels a side"
            ),
            Self::Damaged(cause) => write!(f, "the picture is damaged: {cause}"),
        }
    }
}

impl std::error::Error for ImageError {}
