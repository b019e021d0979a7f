//! Files to pixels, refusing by the header what would not fit in memory.

use std::io::Cursor;
use std::sync::OnceLock;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageReader, Limits};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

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
    if !bytes.starts_with(b"\xFF\xD8") {
        return other_format(bytes);
    }
    // The JPEG decoder would fill in the missing part with grey.
    if !jpeg_is_whole(bytes) {
        return Err(ImageError::Damaged("the file is cut short".into()));
    }
    jpeg(bytes, false)
}

fn other_format(bytes: &[u8]) -> Result<Picture, ImageError> {
    let format = image::guess_format(bytes).map_err(|_| ImageError::UnknownFormat)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    check_size(decoder.dimensions())?;
    if decoder.total_bytes() > MAX_BYTES {
        return Err(ImageError::TooLarge);
    }
    let orientation = decoder.orientation().ok();
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples)?;
    // Our formats have nothing deeper than 16-bit PNG.
    if color.bytes_per_pixel() > color.channel_count() {
        samples = samples.as_chunks().0.iter().map(|&pair| (u16::from_ne_bytes(pair) >> 8) as u8).collect();
    }
    Ok(upright(Picture { width, height, channels: color.channel_count().into(), samples, colour: None }, orientation))
}

/// Most JPEGs store brightness apart from colour, and ink needs only that: a third of the work and memory.
pub(super) fn jpeg(bytes: &[u8], in_colour: bool) -> Result<Picture, ImageError> {
    let damaged = |error: DecodeErrors| ImageError::Damaged(error.to_string());
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let reader = |space| JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(space));
    let mut headers = reader(ColorSpace::RGB);
    headers.decode_headers().map_err(damaged)?;
    let (width, height) = headers.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    check_size((width, height))?;
    let stored = headers.input_colorspace();
    let colour_waits = !in_colour && stored == Some(ColorSpace::YCbCr);
    let space = if colour_waits || stored == Some(ColorSpace::Luma) { ColorSpace::Luma } else { ColorSpace::RGB };
    let (samples, channels) = (reader(space).decode().map_err(damaged)?, space.num_components());
    if samples.len() != width as usize * height as usize * channels {
        return Err(ImageError::UnknownFormat);
    }
    let orientation = headers.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let picture = upright(Picture { width, height, channels, samples, colour: None }, orientation);
    Ok(Picture { colour: colour_waits.then(|| Box::new((bytes.into(), OnceLock::new()))), ..picture })
}

/// Whether an end marker follows the header segments, where a thumbnail may have one of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xFF, 0xE0..=0xFE | 0xC0..=0xCF | 0xDB | 0xDD, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == b"\xFF\xD9")
}

fn check_size((width, height): (u32, u32)) -> Result<(), ImageError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(ImageError::Damaged("it has no pixels".into())),
        pixels if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE => Err(ImageError::TooLarge),
        _ => Ok(()),
    }
}

/// Written on bytes: the library's own turns would be compiled for ten kinds of pixel.
fn upright(stored: Picture, orientation: Option<Orientation>) -> Picture {
    let Picture { width, height, channels, .. } = stored;
    let exif = orientation.map_or(1, Orientation::to_exif);
    if exif == 1 {
        return stored;
    }
    let (mirror_x, mirror_y, transpose) = (matches!(exif, 2 | 3 | 7 | 8), matches!(exif, 3 | 4 | 6 | 7), exif > 4);
    let (across, down) = if transpose { (height, width) } else { (width, height) };
    let mut samples = Vec::with_capacity(stored.samples.len());
    for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| if transpose { (y, x) } else { (x, y) })) {
        let (x, y) = (if mirror_x { width - 1 - x } else { x }, if mirror_y { height - 1 - y } else { y });
        samples.extend(stored.row(y as usize)[x as usize * channels..][..channels].iter().copied());
    }
    Picture { width: across, height: down, channels, samples, colour: None }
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
