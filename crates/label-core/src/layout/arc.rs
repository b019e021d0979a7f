//! Text along the inside of a circle.

use std::f64::consts::TAU;

use super::Pen;
use super::text::{BASELINE, Block, first_lost, shaped_length};
use crate::document::ArcText;
use crate::geometry::whole;
use crate::report::Pending;
use crate::text::{Item, visual_order};

impl Pen<'_, '_> {
    pub(super) fn arc_text(&mut self, text: &str, arc: &ArcText) -> Pending<()> {
        let circle = self.square();
        let stroke = self.stroke(arc.line_width);
        self.ellipse(circle, Some(stroke));
        let asked = self.block(&arc.font);
        let Some(complete) = self.shape(text, &asked)? else { return Ok(()) };
        let mut items: Vec<Item> = self.context.scratch.shaped.items.clone();
        let outer = f64::from(circle.w) / 2.0;
        let radius = |block: &Block| (outer - f64::from(stroke) - (BASELINE + 0.1) * block.em).max(1.0);
        // Half an em stays clear between the end and the start.
        let room = |block: &Block| (TAU * radius(block) - block.em / 2.0) as i32;
        let block = self.largest_fit(&asked, |_, block| block.metrics().width(&items) <= room(block));
        let metrics = block.metrics();
        let cut = !complete || metrics.width(&items) > room(&block);
        let mut lost = Vec::new();
        if cut {
            let shortened = self.with_ellipsis(&items, &block, room(&block))?;
            lost.push(first_lost(&items, &shortened).unwrap_or_else(|| shaped_length(text))..text.len());
            items = shortened;
        }
        self.report_fit(text, &asked, &block, &lost);

        let items = visual_order(&items).unwrap_or(items);
        let radius = radius(&block);
        let mut along = -metrics.width(&items) / 2;
        for cluster in items.chunk_by(|a, b| a.at == b.at) {
            // A cluster turns as one about the middle of its baseline.
            let width = metrics.width(cluster);
            let angle = (f64::from(along) + f64::from(width) / 2.0) / radius;
            let (sin, cos) = libm::sincos(angle);
            let mut pen = -f64::from(width) / 2.0;
            for item in cluster {
                let x = pen + f64::from(metrics.dots(item.dx));
                let y = -radius - f64::from(metrics.dots(item.dy));
                let (x, y) = (outer + x * cos - y * sin, outer + x * sin + y * cos);
                let turn = whole(angle / TAU * 65536.0) as u16;
                self.glyph(item, metrics.size, Some(turn), circle.x + whole(x), circle.y + whole(y));
                pen += f64::from(metrics.advance(item));
            }
            along += width + metrics.spacing;
        }
        Ok(())
    }
}
