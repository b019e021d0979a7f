//! JPEG, which can be decoded smaller than it is stored, and without its colours.

use std::sync::OnceLock;

use image::metadata::Orientation;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::decode::{checked_work, upright};
use super::{ImageError, Picture};

/// A picture with more samples is decoded at a half or a quarter of its size, which is still finer than a label.
const MAX_SAMPLES: usize = 8_000_000;
/// Encoders write 10 to 18, and each is a pass over the whole picture.
const MAX_SCANS: usize = 20;

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

fn damaged(error: DecodeErrors) -> ImageError {
    ImageError::Damaged(error.to_string())
}

fn decoder(bytes: &[u8], space: ColorSpace, scale: Option<JpegScale>) -> Decoder<'_> {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.jpeg_set_max_scans(MAX_SCANS).jpeg_set_out_colorspace(space).jpeg_set_scale(scale);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

fn headers(bytes: &[u8]) -> Result<(Decoder<'_>, zune_jpeg::ImageInfo), ImageError> {
    let mut headers = decoder(bytes, ColorSpace::RGB, None);
    headers.decode_headers().map_err(damaged)?;
    let info = headers.info().ok_or(ImageError::UnknownFormat)?;
    Ok((headers, info))
}

pub(super) fn work(bytes: &[u8]) -> Result<u64, ImageError> {
    // The decoder would fill in the missing part with grey.
    if !is_whole(bytes) {
        return Err(ImageError::Damaged("the file is cut short".into()));
    }
    let (_, info) = headers(bytes)?;
    // A progressive file is held whole, at two bytes a sample.
    let each = u64::from(info.components) * if info.sof.is_progressive() { 11 } else { 4 };
    checked_work((info.width.into(), info.height.into()), each, bytes)
}

/// Most JPEGs store brightness apart from colour, and ink needs only that: a third of the work and memory.
pub(super) fn decode(bytes: &[u8], in_colour: bool) -> Result<Picture, ImageError> {
    let (headers, info) = headers(bytes)?;
    let stored = headers.input_colorspace();
    let colour_waits = !in_colour && stored == Some(ColorSpace::YCbCr);
    let space = if colour_waits || stored == Some(ColorSpace::Luma) { ColorSpace::Luma } else { ColorSpace::RGB };
    let channels = space.num_components();
    let (scale, by) = match usize::from(info.width) * usize::from(info.height) * channels / MAX_SAMPLES {
        0 => (None, 1),
        1..4 => (Some(JpegScale::Half), 2),
        _ => (Some(JpegScale::Quarter), 4),
    };
    let [width, height] = [info.width, info.height].map(|side| u32::from(side).div_ceil(by));
    let samples = decoder(bytes, space, scale).decode().map_err(damaged)?;
    if samples.len() != width as usize * height as usize * channels {
        return Err(ImageError::UnknownFormat);
    }
    let orientation = headers.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let picture = upright(Picture { width, height, channels, samples, colour: None }, orientation);
    Ok(Picture { colour: colour_waits.then(|| Box::new((bytes.into(), OnceLock::new()))), ..picture })
}

/// Whether an end marker follows the header segments, where a thumbnail may have one of its own.
fn is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xFF, 0xE0..=0xFE | 0xC0..=0xCF | 0xDB | 0xDD, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == b"\xFF\xD9")
}
