use crate::geometry::Rect;

/// Word-sized writes may reach this far past the last row.
const SLACK: usize = 8;

/// A page: 1 is black, high bit leftmost, rows padded to bytes with clear bits.
#[derive(Debug, Default)]
pub(crate) struct Bitmap {
    pub width: i32,
    pub height: i32,
    pub(super) stride: usize,
    pub(super) data: Vec<u8>,
}

/// The bytes that hold dots `from..to` of a row, and the masks of the first and the last.
#[inline]
fn span(from: i32, to: i32) -> (usize, usize, u8, u8) {
    let from = from as usize;
    let last = to as usize - 1;
    (from / 8, last / 8, 0xff >> (from % 8), 0xff << (7 - last % 8))
}

/// Sets or clears dots `from..to` of a row.
#[inline]
fn paint_span(row: &mut [u8], from: i32, to: i32, erase: bool) {
    let (first, last, head, tail) = span(from, to);
    let paint = |byte: &mut u8, mask: u8| *byte = if erase { *byte & !mask } else { *byte | mask };
    if first == last {
        return paint(&mut row[first], head & tail);
    }
    paint(&mut row[first], head);
    if last > first + 1 {
        row[first + 1..last].fill(if erase { 0 } else { 0xff });
    }
    paint(&mut row[last], tail);
}

impl Bitmap {
    /// Makes it a white page of this size.
    pub fn reset(&mut self, width: i32, height: i32) {
        self.width = width;
        self.height = height;
        self.stride = (width as usize).div_ceil(8);
        self.data.clear();
        self.data.resize(self.stride * height as usize + SLACK, 0);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.width = other.width;
        self.height = other.height;
        self.stride = other.stride;
        self.data.clone_from(&other.data);
    }

    pub fn bounds(&self) -> Rect {
        Rect::sized(self.width, self.height)
    }

    pub fn bits(&self) -> &[u8] {
        &self.data[..self.stride * self.height as usize]
    }

    fn rows_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u8]> {
        self.data[rect.y as usize * self.stride..rect.bottom() as usize * self.stride].chunks_exact_mut(self.stride)
    }

    pub fn fill(&mut self, rect: Rect, erase: bool) {
        let rect = rect.intersection(self.bounds());
        if !rect.is_empty() {
            self.rows_mut(rect).for_each(|row| paint_span(row, rect.x, rect.right(), erase));
        }
    }

    /// The black dots in `rect`.
    pub fn count(&self, rect: Rect) -> u64 {
        let rect = rect.intersection(self.bounds());
        if rect.is_empty() {
            return 0;
        }
        let (first, last, head, tail) = span(rect.x, rect.right());
        let ones = |row: &[u8]| {
            let all: u32 = row[first..=last].iter().map(|byte| byte.count_ones()).sum();
            u64::from(all - (row[first] & !head).count_ones() - (row[last] & !tail).count_ones())
        };
        self.bits()[rect.y as usize * self.stride..].chunks_exact(self.stride).take(rect.h as usize).map(ones).sum()
    }

    pub fn invert(&mut self) {
        let (_, last, _, tail) = span(0, self.width);
        for row in self.rows_mut(self.bounds()) {
            row.iter_mut().for_each(|byte| *byte = !*byte);
            row[last] &= tail;
        }
    }

    /// Left to right.
    pub fn flip(&mut self) {
        let spare = self.stride * 8 - self.width as usize;
        for row in self.rows_mut(self.bounds()) {
            row.reverse();
            for at in 0..row.len() {
                let next = row.get(at + 1).copied().unwrap_or(0);
                row[at] = (u16::from_be_bytes([row[at].reverse_bits(), next.reverse_bits()]) << spare >> 8) as u8;
            }
        }
    }

    /// Black on white, four bytes a dot.
    pub fn to_rgba(&self, rgba: &mut Vec<u8>) {
        rgba.clear();
        for row in self.bits().chunks_exact(self.stride) {
            let pixel = |x: usize| if row[x / 8] << (x % 8) & 0x80 == 0 { [255; 4] } else { [0, 0, 0, 255] };
            rgba.extend((0..self.width as usize).flat_map(pixel));
        }
    }
}
