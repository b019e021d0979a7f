//! A glyph in shades of grey, and its way to one bit.

use crate::geometry::Rect;
use crate::raster::Stamp;

/// The pixels a dot that [`Coverage::sharpest`] takes, and so the steps in which it moves a glyph.
pub(super) const SUBPIXELS: usize = 4;

/// How much of each pixel a glyph covers.
#[derive(Default)]
pub(crate) struct Coverage {
    /// From its origin.
    pub bounds: Rect,
    pub levels: Vec<u8>,
}

/// The least that counts as a thin stroke: the level of the darkest dot across it, and that with its two neighbours.
#[derive(Clone, Copy)]
pub(super) struct Ridge {
    pub peak: u32,
    pub total: u32,
}

impl Coverage {
    /// From [`SUBPIXELS`] pixels a dot to one, moved by up to half a dot each way to where the least of it is grey.
    pub(super) fn sharpest(&self) -> Self {
        const FULL: u16 = (255 * SUBPIXELS * SUBPIXELS) as u16;
        let Rect { x, y, w, h } = self.bounds;
        // At each pixel, the ink of a dot whose last pixel that is.
        let across = w as usize + SUBPIXELS - 1;
        let down = h as usize + SUBPIXELS - 1;
        let mut inks = vec![0; across * down];
        let mut columns = vec![0u16; across + SUBPIXELS];
        let row = |at: usize| self.levels.get(at * w as usize..(at + 1) * w as usize).unwrap_or_default();
        let mut greys = [0; SUBPIXELS * SUBPIXELS];
        for (top, line) in inks.chunks_exact_mut(across).enumerate() {
            let entering = row(top);
            let leaving = top.checked_sub(SUBPIXELS).map_or(&[][..], row);
            for at in 0..entering.len() {
                columns[SUBPIXELS + at] += u16::from(entering[at]);
            }
            for at in 0..leaving.len() {
                columns[SUBPIXELS + at] -= u16::from(leaving[at]);
            }
            let mut ink = 0;
            for left in 0..across {
                ink = ink + columns[SUBPIXELS + left] - columns[left];
                line[left] = ink;
                greys[top % SUBPIXELS * SUBPIXELS + left % SUBPIXELS] += u32::from(ink.min(FULL - ink));
            }
        }
        let best = (0..greys.len()).min_by_key(|&at| greys[at]).unwrap_or(0);
        let left = best % SUBPIXELS;
        let top = best / SUBPIXELS;
        let lines = inks.chunks(across).skip(top).step_by(SUBPIXELS);
        let levels = lines.flat_map(|line| line[left.min(across)..].iter().step_by(SUBPIXELS));
        let nearest_dot = |start: i32, last: usize| (start + last as i32 - 1).div_euclid(SUBPIXELS as i32);
        let count = |all: usize, first: usize| all.saturating_sub(first).div_ceil(SUBPIXELS) as i32;
        Self {
            bounds: Rect::new(nearest_dot(x, left), nearest_dot(y, top), count(across, left), count(down, top)),
            levels: levels.map(|ink| (ink / (SUBPIXELS * SUBPIXELS) as u16) as u8).collect(),
        }
    }

    /// Half covered is black. So is the darkest dot across a thin stroke that falls between two, or it would break.
    fn is_dark(&self, x: i32, y: i32, least: Ridge) -> bool {
        let Rect { w, h, .. } = self.bounds;
        let level = |x: i32, y: i32| {
            if (0..w).contains(&x) && (0..h).contains(&y) { u32::from(self.levels[(y * w + x) as usize]) } else { 0 }
        };
        let here = level(x, y);
        let ridge = |before: u32, after: u32| here > before && here >= after && before + here + after >= least.total;
        here >= 128
            || (here >= least.peak
                && (ridge(level(x - 1, y), level(x + 1, y)) || ridge(level(x, y - 1), level(x, y + 1))))
    }

    /// The black dots, and their bounds from the glyph's origin.
    pub(super) fn to_dots(&self, least: Ridge) -> (Rect, Stamp) {
        let all = Stamp::from_fn(self.bounds.w, self.bounds.h, |x, y| self.is_dark(x as i32, y as i32, least));
        let mut ink = Rect::default();
        for y in 0..all.height {
            let mut dark = (0..all.width).filter(|&x| all.get(x as usize, y as usize));
            if let Some(first) = dark.next() {
                ink = ink.union(Rect::between(first, y, dark.next_back().unwrap_or(first) + 1, y + 1));
            }
        }
        let stamp = Stamp::from_fn(ink.w, ink.h, |x, y| all.get(ink.x as usize + x, ink.y as usize + y));
        (Rect::new(self.bounds.x + ink.x, self.bounds.y + ink.y, ink.w, ink.h), stamp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_of_whole_dots_is_moved_onto_the_nearest_ones() {
        let least = Ridge { peak: 100, total: 150 };
        for (start, dot) in [(-7, -2), (-5, -1), (-1, 0), (0, 0), (1, 0), (3, 1), (4, 1)] {
            let square = Coverage { bounds: Rect::new(start, start, 4, 8), levels: vec![255; 32] }.sharpest();
            assert!(square.levels.iter().all(|&level| level == 0 || level == 255), "{start}");
            assert_eq!(square.to_dots(least).0, Rect::new(dot, dot, 1, 2), "{start}");
        }
        assert!(Coverage::default().sharpest().to_dots(least).0.is_empty());
    }
}
