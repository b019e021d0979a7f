//! A glyph's outline, and the pixels that it covers.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::outline::OutlinePen;

use super::coverage::Coverage;
use crate::geometry::Rect;

/// A glyph that reaches further from its origin, or has more pixels, is left out: only a hostile font has one.
const MAX_REACH: f32 = 4000.0;
const MAX_PIXELS: u64 = 16_000_000;

/// Collects an outline with y downwards, slanted and turned.
#[derive(Default)]
pub(super) struct Path {
    points: Vec<Point>,
    /// How many of the points each step takes. 0 is the move to a contour's first point.
    steps: Vec<usize>,
    start: Point,
    slant: f32,
    cos: f32,
    sin: f32,
}

impl Path {
    pub fn new(slant: f32, radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians);
        Self { slant, cos, sin, ..Self::default() }
    }

    fn add(&mut self, step: usize, points: &[(f32, f32)]) {
        self.steps.push(step);
        for &(x, y) in points {
            let x = x + y * self.slant;
            let y = -y;
            self.points.push(point(x * self.cos - y * self.sin, x * self.sin + y * self.cos));
        }
    }

    /// Fills it once at each of these distances along the baseline.
    pub fn fill(&self, shifts: &[f32]) -> Coverage {
        let moved = |at: &Point, by: f32| point(at.x + by * self.cos, at.y + by * self.sin);
        let mut bounds = Rect::default();
        for at in shifts.iter().flat_map(|&by| self.points.iter().map(move |at| moved(at, by))) {
            if !(at.x.abs() < MAX_REACH && at.y.abs() < MAX_REACH) {
                return Coverage::default();
            }
            // With a pixel to spare at each side, a rounding error cannot reach into another row.
            bounds = bounds.union(Rect::new(at.x.floor() as i32 - 1, at.y.floor() as i32, 3, 1));
        }
        if bounds.area() > MAX_PIXELS {
            return Coverage::default();
        }
        let mut raster = Rasterizer::new(bounds.w as usize, bounds.h as usize);
        for &by in shifts {
            let mut points = self.points.iter().map(|at| moved(at, by) - point(bounds.x as f32, bounds.y as f32));
            let mut from = Point::default();
            for &step in &self.steps {
                let mut to = [from; 3];
                to.iter_mut().take(step.max(1)).zip(&mut points).for_each(|(slot, at)| *slot = at);
                match step {
                    0 => {}
                    1 => raster.draw_line(from, to[0]),
                    2 => raster.draw_quad(from, to[0], to[1]),
                    _ => raster.draw_cubic(from, to[0], to[1], to[2]),
                }
                from = to[step.max(1) - 1];
            }
        }
        let mut levels = vec![0; bounds.area() as usize];
        raster.for_each_pixel(|at, covered| levels[at] = (covered * 255.0 + 0.5) as u8);
        Coverage { bounds, levels }
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = point(x, y);
        self.add(0, &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(1, &[(x, y)]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.add(2, &[(cx, cy), (x, y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.add(3, &[(cx0, cy0), (cx1, cy1), (x, y)]);
    }

    fn close(&mut self) {
        self.line_to(self.start.x, self.start.y);
    }
}
