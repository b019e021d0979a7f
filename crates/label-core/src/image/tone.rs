//! From colours to greys, and from greys to ink.

use super::ColorMode;

/// 0.30 R + 0.59 G + 0.11 B, in 256ths.
fn grey(red: u8, green: u8, blue: u8) -> u8 {
    ((77 * u16::from(red) + 151 * u16::from(green) + 28 * u16::from(blue) + 128) >> 8) as u8
}

/// `value * alpha / 255`, rounded.
fn times(value: u8, alpha: u8) -> u8 {
    let product = u16::from(value) * u16::from(alpha) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// The greys of a row of pixels laid on white.
pub(super) fn grey_row(row: &[u8], channels: usize, greys: &mut [u8]) {
    fn each<const N: usize>(row: &[u8], greys: &mut [u8], convert: impl Fn([u8; N]) -> u8) {
        for (grey, &pixel) in greys.iter_mut().zip(row.as_chunks().0) {
            *grey = convert(pixel);
        }
    }
    match channels {
        1 => greys.copy_from_slice(row),
        2 => each(row, greys, |[value, alpha]| !times(!value, alpha)),
        3 => each(row, greys, |[red, green, blue]| grey(red, green, blue)),
        _ => each(row, greys, |[red, green, blue, alpha]| !times(!grey(red, green, blue), alpha)),
    }
}

/// A row as premultiplied RGBA, so that the colour of transparent pixels does not bleed in scaling.
pub(super) fn premultiplied_row(row: &[u8], channels: usize, rgba: &mut [u8]) {
    for (output, pixel) in rgba.chunks_exact_mut(4).zip(row.chunks_exact(channels)) {
        let alpha = if channels.is_multiple_of(2) { pixel[channels - 1] } else { 255 };
        let colour = if channels < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        output[..3].copy_from_slice(&colour.map(|value| times(value, alpha)));
        output[3] = alpha;
    }
}

/// Undoes the premultiplication of one pixel.
pub(super) fn screen_pixel(pixel: &[u8], as_grey: bool) -> [u8; 4] {
    let alpha = u32::from(pixel[3]).max(1);
    let [red, green, blue] = [0, 1, 2].map(|at| ((u32::from(pixel[at]) * 255 + alpha / 2) / alpha).min(255) as u8);
    let [red, green, blue] = if as_grey { [grey(red, green, blue); 3] } else { [red, green, blue] };
    [red, green, blue, pixel[3]]
}

/// How a grey is dithered. Black and white are left alone, so paper around a picture stays clean.
#[derive(Clone, Copy)]
struct Level {
    /// The grey as the threshold bends it.
    bent: i32,
    /// All ones if it takes its neighbours' error, else 0.
    inherits: i32,
}

impl Level {
    fn new(grey: i32, threshold: u8) -> Self {
        let from_nearest_end = grey.min(255 - grey);
        let bend = 128 - i32::from(threshold);
        Self { bent: grey + ((bend * from_nearest_end) >> 7), inherits: -i32::from(from_nearest_end > 0) }
    }
}

/// Turns rows of greys into rows of packed ink.
pub(super) struct Toner {
    threshold: u8,
    levels: [Level; 256],
    /// When dithering, the sixteenths of error that each dot of the next row inherits, from index 1.
    errors: Option<Vec<i32>>,
    bits: Vec<u8>,
}

impl Toner {
    pub(super) fn new(width: usize, height: usize, mode: ColorMode, threshold: u8) -> Self {
        let errors = matches!(mode, ColorMode::Gray | ColorMode::Halftone).then(|| vec![0; width + 1]);
        let levels = std::array::from_fn(|grey| Level::new(grey as i32, threshold));
        Self { threshold, levels, errors, bits: Vec::with_capacity(width.div_ceil(8) * height) }
    }

    #[inline(never)]
    pub(super) fn push(&mut self, greys: &[u8]) {
        let Some(errors) = &mut self.errors else {
            let pack = |dots: &[u8]| {
                dots.iter().fold(0, |byte, &grey| byte << 1 | u8::from(grey <= self.threshold)) << (8 - dots.len())
            };
            self.bits.extend(greys.chunks(8).map(pack));
            return;
        };
        // Floyd and Steinberg's diffusion. Whether a dot is black cannot be predicted, so masks stand in for branches.
        let mut right = 0;
        let mut below = 0;
        let mut below_right = 0;
        for (index, dots) in greys.chunks(8).enumerate() {
            let mut whites = 0;
            let errors = &mut errors[index * 8..][..=dots.len()];
            for (x, &grey) in dots.iter().enumerate() {
                let Level { bent, inherits } = self.levels[usize::from(grey)];
                let value = bent + (((right + errors[x + 1] + 8) >> 4) & inherits);
                let if_white = (127 - value) >> 31;
                let error = value - (255 & if_white);
                errors[x] = below + 3 * error;
                right = 7 * error;
                below = below_right + 5 * error;
                below_right = error;
                whites = 2 * whites - if_white;
            }
            self.bits.push((!whites << (8 - dots.len())) as u8);
        }
        errors[greys.len()] = below;
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.bits
    }
}
