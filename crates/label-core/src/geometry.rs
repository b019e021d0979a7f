//! Rectangles and quarter turns, in whole dots.
//!
//! The wasm is built for size, so what is done for each glyph has to ask to be inlined.

/// No coordinate is larger, so sums of a few cannot overflow.
const MAX_COORDINATE: f64 = 1_000_000.0;

/// The nearest whole number of dots.
pub(crate) fn whole(dots: f64) -> i32 {
    (dots.clamp(-MAX_COORDINATE, MAX_COORDINATE) + 0.5).floor() as i32
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub const fn sized(w: i32, h: i32) -> Self {
        Self::new(0, 0, w, h)
    }

    pub fn between(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub fn right(self) -> i32 {
        self.x + self.w
    }

    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    pub fn area(self) -> u64 {
        if self.is_empty() { 0 } else { self.w as u64 * self.h as u64 }
    }

    pub fn inset(self, across: i32, down: i32) -> Self {
        Self::new(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        Self::between(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// Its width and height before it was turned.
    pub fn unturned(self, turns: u8) -> (i32, i32) {
        if turns % 2 == 1 { (self.h, self.w) } else { (self.w, self.h) }
    }
}

/// Clockwise quarter turns about the origin, then a shift.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    pub turns: u8,
    dx: i32,
    dy: i32,
}

impl Placement {
    pub fn shift(dx: i32, dy: i32) -> Self {
        Self { turns: 0, dx, dy }
    }

    /// Takes a box at the origin, turned, to fill `target`.
    pub fn onto(target: Rect, turns: u8) -> Self {
        let (dx, dy) = match turns {
            0 => (target.x, target.y),
            1 => (target.right(), target.y),
            2 => (target.right(), target.bottom()),
            _ => (target.x, target.bottom()),
        };
        Self { turns, dx, dy }
    }

    #[inline]
    pub fn point(self, x: i32, y: i32) -> (i32, i32) {
        let Rect { x, y, .. } = self.rect(Rect::new(x, y, 0, 0));
        (x, y)
    }

    #[inline(always)]
    pub fn rect(self, r: Rect) -> Rect {
        match self.turns {
            0 => Rect::new(self.dx + r.x, self.dy + r.y, r.w, r.h),
            1 => Rect::new(self.dx - r.bottom(), self.dy + r.x, r.h, r.w),
            2 => Rect::new(self.dx - r.right(), self.dy - r.bottom(), r.w, r.h),
            _ => Rect::new(self.dx + r.y, self.dy - r.right(), r.h, r.w),
        }
    }

    /// This placement followed by `outer`.
    pub fn then(self, outer: Self) -> Self {
        let (dx, dy) = outer.point(self.dx, self.dy);
        Self { turns: (self.turns + outer.turns) % 4, dx, dy }
    }
}

/// Which cell of a `width` by `height` grid shows at (`x`, `y`) once the grid is turned.
#[inline]
pub(crate) fn before_turning(x: usize, y: usize, width: usize, height: usize, turns: u8) -> (usize, usize) {
    match turns {
        0 => (x, y),
        1 => (y, height - 1 - x),
        2 => (width - 1 - x, height - 1 - y),
        _ => (width - 1 - y, x),
    }
}
