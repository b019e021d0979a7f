//! Rectangles, ellipses and lines.

use super::Pen;
use crate::document::{Line, LineType, Rectangle, ShapeType};
use crate::geometry::Rect;
use crate::raster::{Round, Shape};

impl Pen<'_, '_> {
    /// The largest square in the middle of the box.
    pub(super) fn square(&self) -> Rect {
        let Rect { w, h, .. } = self.part.area();
        Rect::new((w - w.min(h)) / 2, (h - w.min(h)) / 2, w.min(h), w.min(h))
    }

    pub(super) fn ellipse(&mut self, area: Rect, stroke: Option<i32>) {
        if stroke != Some(0) {
            let radius_x = f64::from(area.w) / 2.0;
            let radius_y = f64::from(area.h) / 2.0;
            self.mark(area, Shape::Round(Round { radius_x, radius_y, stroke }));
        }
    }

    pub(super) fn rectangle(&mut self, shape: &Rectangle) {
        let area = self.part.area();
        let stroke = (!shape.filled).then(|| self.stroke(shape.line_width));
        let radius = match shape.shape {
            ShapeType::Ellipse => return self.ellipse(area, stroke),
            ShapeType::Circle => return self.ellipse(self.square(), stroke),
            ShapeType::Rectangle => 0.0,
            ShapeType::Rounded => {
                (shape.corner_width * self.context.scale).clamp(0.0, f64::from(area.w.min(area.h)) / 2.0)
            }
        };
        if stroke != Some(0) {
            self.mark(area, Shape::Round(Round { radius_x: radius, radius_y: radius, stroke }));
        }
    }

    pub(super) fn line(&mut self, line: &Line) {
        let Rect { w, h, .. } = self.part.area();
        let frame = &self.part.element.frame;
        let upright = frame.height > frame.width;
        // A box with no thickness is the line's middle.
        let (start, thickness) = match frame.width.min(frame.height) {
            thickness if thickness > 0.0 => (0, self.stroke(thickness)),
            _ => (-self.stroke(line.line_width) / 2, self.stroke(line.line_width)),
        };
        let area = if upright { Rect::new(start, 0, thickness, h) } else { Rect::new(0, start, w, thickness) };
        let dashed = line.line_type == LineType::Dashed && line.dash_gap >= 0.1;
        if self.reserve_work(area.area() * if dashed { 4 } else { 0 } + area.area() / 8) {
            self.turned_mark(
                area,
                u8::from(upright),
                if dashed { Shape::Dashes(self.stroke(line.dash_gap)) } else { Shape::Fill },
            );
        }
    }
}
