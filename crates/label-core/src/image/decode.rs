//! Files to pixels, refusing by the header what would not fit in memory.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits};

use super::{ImageError, Picture};

/// Above a 24-megapixel camera's 5712 by 4284.
pub(super) const MAX_PIXELS: u64 = 25_000_000;
pub(super) const MAX_SIDE: u32 = 16_384;
const MAX_BYTES: u64 = MAX_PIXELS * 4;

/// Whether the file is SVG, which the separate SVG module turns into pixels.
pub fn is_svg(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"<") && text.windows(4).any(|tag| tag == b"<svg" || tag == b":svg")
}

/// Decodes PNG, JPEG, BMP, GIF or WebP (the first frame), turned upright as its EXIF data says.
pub fn decode(bytes: &[u8]) -> Result<Picture, ImageError> {
    let format = image::guess_format(bytes).map_err(|_| ImageError::UnknownFormat)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || decoder.total_bytes() > MAX_BYTES {
        return Err(ImageError::TooLarge);
    }
    if width == 0 || height == 0 {
        return Err(ImageError::Damaged("it has no pixels".into()));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    Picture::from_rgba(image.width(), image.height(), image.into_raw())
}

impl From<image::ImageError> for ImageError {
    fn from(error: image::ImageError) -> Self {
        match error {
            image::ImageError::Limits(_) => Self::TooLarge,
            image::ImageError::Unsupported(_) => Self::UnknownFormat,
            other => Self::Damaged(other.to_string()),
        }
    }
}
