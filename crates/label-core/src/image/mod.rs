//! Pictures: decoding within limits, scaling, and the colour modes. All arithmetic is in integers,
//! so every machine gives the same dots.

mod decode;
mod error;
mod jpeg;
mod scale;
mod source;
mod tone;

use std::sync::OnceLock;

pub use decode::{decode, is_svg, work};
pub use error::ImageError;
pub use source::embedded_bytes;

/// How a picture's colours become ink.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ColorMode {
    /// Colours on screen; on paper, cut at the threshold, which keeps a logo's edges clean.
    Original,
    /// Greys on screen; dithered on paper.
    Gray,
    /// Black at or below the threshold.
    BlackWhite,
    /// Dithered. A threshold above 128 darkens it, one below lightens it.
    #[default]
    Halftone,
}

/// A decoded, upright picture of at least one pixel.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    /// Bytes a pixel: 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA. Alpha is not premultiplied.
    channels: usize,
    samples: Vec<u8>,
    /// When `samples` is only a JPEG's brightness: the file, and its colours once a screen has asked for them.
    colour: Option<Box<LazyColour>>,
}

type LazyColour = (Vec<u8>, OnceLock<Option<Picture>>);

/// A picture as ink, laid out like a page: 1 is black, high bit leftmost, rows padded to bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ink {
    /// Dots across.
    pub width: u32,
    /// Dots down.
    pub height: u32,
    /// The rows.
    pub bits: Vec<u8>,
}

impl Picture {
    /// Wraps pixels that the host decoded, such as a rendered SVG. Alpha is not premultiplied.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, ImageError> {
        if rgba.is_empty() || rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return Err(ImageError::Damaged("the pixels do not match the size".into()));
        }
        Ok(Self { width, height, channels: 4, samples: rgba, colour: None })
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The bytes it holds, for a cache's budget.
    pub fn memory(&self) -> usize {
        let late = |(file, decoded): &LazyColour| {
            file.len() + decoded.get().into_iter().flatten().map(Self::memory).sum::<usize>()
        };
        self.samples.len() + self.colour.as_deref().map_or(0, late)
    }

    /// The largest size with this picture's proportions that fits in `width` by `height`.
    pub fn fit(&self, width: u32, height: u32) -> (u32, u32) {
        let scaled = |side: u32, by: u32, over: u32| {
            ((u64::from(side) * u64::from(by) + u64::from(over / 2)) / u64::from(over)).max(1) as u32
        };
        if u64::from(width) * u64::from(self.height) <= u64::from(height) * u64::from(self.width) {
            (width, scaled(self.height, width, self.width).min(height))
        } else {
            (scaled(self.width, height, self.height).min(width), height)
        }
    }

    /// The picture on white, stretched to `width` by `height` dots, as ink. The caller bounds the size.
    pub fn to_ink(&self, width: u32, height: u32, mode: ColorMode, threshold: u8) -> Ink {
        let mut toner = tone::Toner::new(width as usize, height as usize, mode, threshold);
        let grey = |y: usize, row: &mut [u8]| tone::grey_row(self.row(y), self.channels, row);
        scale::resample::<1>((self.width, self.height), (width, height), grey, |row| toner.push(row));
        Ink { width, height, bits: toner.finish() }
    }

    /// The same for a screen, in colour or in grey: RGBA, alpha not premultiplied.
    pub fn to_rgba(&self, width: u32, height: u32, mode: ColorMode) -> Vec<u8> {
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        let late = self.colour.as_deref().filter(|_| mode == ColorMode::Original);
        let shown = late
            .and_then(|(file, decoded)| decoded.get_or_init(|| jpeg::decode(file, true).ok()).as_ref())
            .unwrap_or(self);
        let source = |y: usize, row: &mut [u8]| tone::premultiplied_row(shown.row(y), shown.channels, row);
        scale::resample::<4>((shown.width, shown.height), (width, height), source, |row| {
            rgba.extend(row.chunks_exact(4).flat_map(|pixel| tone::screen_pixel(pixel, mode == ColorMode::Gray)));
        });
        rgba
    }

    fn row(&self, y: usize) -> &[u8] {
        let stride = self.width as usize * self.channels;
        &self.samples[y * stride..][..stride]
    }
}
