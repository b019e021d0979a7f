use crate::geometry::Rect;

/// A rectangle with elliptical corners: with no radius a plain one, with the largest an ellipse.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Round {
    pub radius_x: f64,
    pub radius_y: f64,
    /// Inside the box. None fills it.
    pub stroke: Option<i32>,
}

impl Round {
    /// The stretches of ink on the level `y`, from the left edge of `bounds`. The shape is symmetric,
    /// so these are the left one's ends; the right one mirrors it.
    pub(super) fn left_span(self, bounds: Rect, turns: u8, y: f64) -> Option<(f64, f64)> {
        let width = f64::from(bounds.w);
        let height = f64::from(bounds.h);
        let (rx, ry) = if turns % 2 == 1 { (self.radius_y, self.radius_x) } else { (self.radius_x, self.radius_y) };
        let depth = y.min(height - y);
        let edge = |inset: f64| {
            let rx = (rx - inset).max(0.0);
            let ry = (ry - inset).max(0.0);
            let depth = depth - inset;
            let rise = if depth < ry { 1.0 - depth / ry } else { 0.0 };
            (depth > 0.0).then(|| inset + rx * (1.0 - (1.0 - rise * rise).max(0.0).sqrt()))
        };
        let inner = self.stroke.and_then(|stroke| edge(f64::from(stroke)));
        Some((edge(0.0)?, inner.map_or(width / 2.0, |inner| inner.min(width / 2.0))))
    }
}
