//! Files to pixels, refusing by the header what would not fit in memory.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::{ImageError, Picture, jpeg};

/// Above a 24-megapixel camera's 5712 by 4284.
const MAX_PIXELS: u64 = 25_000_000;
pub(super) const MAX_SIDE: u32 = 16_384;
/// Most of a page's work.
const MAX_WORK: u64 = 440_000_000;
/// A picture of any format may have this many megapixels.
pub(super) const SAFE_MEGAPIXELS: u64 = 4;

/// Whether the file is SVG, which the separate SVG module turns into pixels.
pub fn is_svg(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"<") && text.windows(4).any(|tag| tag == b"<svg" || tag == b":svg")
}

fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xFF\xD8")
}

/// The work of decoding and scaling a file, by its header. It also stands for the memory that this takes:
/// at least five units for each byte, so that a page's budget bounds both.
pub fn work(bytes: &[u8]) -> Result<u64, ImageError> {
    if is_jpeg(bytes) {
        return jpeg::work(bytes);
    }
    let (mut decoder, format) = open(bytes)?;
    let color = decoder.color_type();
    let stored = u64::from(color.bytes_per_pixel());
    let channels = u64::from(color.channel_count());
    let is_turned = decoder.orientation().is_ok_and(|orientation| orientation != Orientation::NoTransforms);
    let copies = u64::from(stored > channels) + u64::from(is_turned);
    let decoding = match format {
        ImageFormat::WebP => 60,
        ImageFormat::Gif => 10,
        _ => 0,
    };
    checked_work(decoder.dimensions(), 6 + decoding + 5 * (stored + copies * channels), bytes)
}

pub(super) fn checked_work((width, height): (u32, u32), each: u64, file: &[u8]) -> Result<u64, ImageError> {
    let pixels = u64::from(width) * u64::from(height);
    let work = pixels.min(MAX_PIXELS) * each + 15 * file.len() as u64;
    match pixels {
        0 => Err(ImageError::Damaged("it has no pixels".into())),
        _ if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE || work > MAX_WORK => Err(ImageError::TooLarge),
        _ => Ok(work),
    }
}

fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, ImageFormat), ImageError> {
    let format = image::guess_format(bytes).map_err(|_| ImageError::UnknownFormat)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    limits.max_alloc = Some(MAX_WORK / 5);
    reader.limits(limits);
    Ok((reader.into_decoder()?, format))
}

/// Decodes PNG, JPEG, BMP, GIF or WebP (the first frame), turned upright as its EXIF data says.
pub fn decode(bytes: &[u8]) -> Result<Picture, ImageError> {
    work(bytes)?;
    if is_jpeg(bytes) {
        return jpeg::decode(bytes, false);
    }
    let (mut decoder, _) = open(bytes)?;
    let orientation = decoder.orientation().ok();
    let (width, height) = decoder.dimensions();
    let color = decoder.color_type();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples)?;
    // Our formats have nothing deeper than 16-bit PNG.
    if color.bytes_per_pixel() > color.channel_count() {
        samples = samples.as_chunks().0.iter().map(|&pair| (u16::from_ne_bytes(pair) >> 8) as u8).collect();
    }
    Ok(upright(Picture { width, height, channels: color.channel_count().into(), samples, colour: None }, orientation))
}

/// Written on bytes: the library's own turns would be compiled for ten kinds of pixel.
pub(super) fn upright(stored: Picture, orientation: Option<Orientation>) -> Picture {
    let Picture { width, height, channels, .. } = stored;
    let exif = orientation.map_or(1, Orientation::to_exif);
    if exif == 1 {
        return stored;
    }
    let mirror_x = matches!(exif, 2 | 3 | 7 | 8);
    let mirror_y = matches!(exif, 3 | 4 | 6 | 7);
    let transpose = exif > 4;
    let (across, down) = if transpose { (height, width) } else { (width, height) };
    // Where each pixel of a stored row, and each stored row, starts.
    let starts = |count: u32, step: usize, mirror: bool| -> Vec<usize> {
        (0..count).map(|at| if mirror { count - 1 - at } else { at } as usize * step).collect()
    };
    let xs = starts(width, channels, mirror_x);
    let ys = starts(height, width as usize * channels, mirror_y);
    let (columns, rows) = if transpose { (ys, xs) } else { (xs, ys) };
    let mut samples = vec![0; stored.samples.len()];
    for (line, row) in samples.chunks_exact_mut(across as usize * channels).zip(rows) {
        for channel in 0..channels {
            let from = &stored.samples[row + channel..];
            for (x, &column) in columns.iter().enumerate() {
                line[x * channels + channel] = from[column];
            }
        }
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
