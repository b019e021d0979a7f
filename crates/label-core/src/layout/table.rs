//! A table's rules and cells.

use super::Pen;
use crate::document::{Region, Table};
use crate::geometry::{Rect, whole};
use crate::raster::Shape;

/// A cell, or merged cells.
#[derive(Debug, Clone)]
pub(crate) struct Cell {
    /// In the table's list.
    pub index: usize,
    /// In columns and rows.
    pub span: Rect,
    /// Inside the rules, in the table's own box.
    pub area: Rect,
}

#[derive(Debug, Clone)]
pub(crate) struct Grid {
    pub rule: i32,
    pub cells: Vec<Cell>,
}

impl Grid {
    /// The inner sizes in mm of `count` rows or columns, as they fill `total`.
    pub fn sizes(stored: &[f64], count: i32, total: f64, rule: f64) -> Vec<f64> {
        let count = count.clamp(1, Table::MAX_SIDE) as usize;
        let room = (total - (count + 1) as f64 * rule.max(0.0)).max(0.0);
        let given = |at: usize| stored.get(at).copied().filter(|&size| size > 0.0 && size.is_finite());
        let known: Vec<f64> = (0..count).filter_map(given).collect();
        let usual = if known.is_empty() { 1.0 } else { known.iter().sum::<f64>() / known.len() as f64 };
        let mut sizes: Vec<f64> = (0..count).map(|at| given(at).unwrap_or(usual)).collect();
        // Where the sizes fall well short of the box, those of 1 or less are shares of what the others leave.
        let [shares, fixed] =
            [true, false].map(|small| sizes.iter().filter(|&&size| (size <= 1.0) == small).sum::<f64>());
        if shares > 0.0 && shares + fixed < room * 0.9 {
            sizes.iter_mut().filter(|size| **size <= 1.0).for_each(|size| *size *= (room - fixed) / shares);
        }
        let sum: f64 = sizes.iter().sum();
        sizes.iter().map(|size| size / sum * room).collect()
    }

    pub fn new(table: &Table, (width, height): (i32, i32), scale: f64) -> Self {
        let rule =
            if table.line_width > 0.0 { whole(table.line_width * scale).clamp(1, width.min(height).max(1)) } else { 0 };
        // Where each rule starts. Each is rounded from its exact place, so that errors do not add up.
        let edges = |stored: &[f64], count: i32, dots: i32| -> Vec<i32> {
            let sizes = Self::sizes(stored, count, f64::from(dots) / scale, f64::from(rule) / scale);
            let ends = sizes.into_iter().scan(0.0, |at, size| {
                *at += size * scale + f64::from(rule);
                Some(whole(*at).min(dots - rule))
            });
            [0].into_iter().chain(ends).collect()
        };
        let xs = edges(&table.col_width, table.cols, width);
        let ys = edges(&table.row_height, table.rows, height);
        let all = Rect::sized(xs.len() as i32 - 1, ys.len() as i32 - 1);
        let merges = merges(&table.group, all);
        let cells = (0..all.w * all.h).filter_map(|index| {
            let own = Rect::new(index % all.w, index / all.w, 1, 1);
            let span = merges.iter().copied().find(|merge| merge.meets(own)).unwrap_or(own);
            let left = xs[span.x as usize] + rule;
            let top = ys[span.y as usize] + rule;
            let right = xs[span.right() as usize].max(left);
            let bottom = ys[span.bottom() as usize].max(top);
            let area = Rect::between(left, top, right, bottom);
            ((span.x, span.y) == (own.x, own.y)).then_some(Cell { index: index as usize, span, area })
        });
        Self { rule, cells: cells.collect() }
    }
}

/// The regions within the table, those that overlap united.
fn merges(regions: &[Region], all: Rect) -> Vec<Rect> {
    let mut merges: Vec<Rect> = Vec::new();
    for region in regions.iter().take(all.area() as usize * 2) {
        let [x, y, w, h] = [region.col, region.row, region.col_span, region.row_span].map(i32::from);
        let mut merge = Rect::new(x, y, w, h).intersection(all);
        while let Some(at) = merges.iter().position(|other| other.meets(merge)) {
            merge = merge.union(merges.swap_remove(at));
        }
        merges.extend((!merge.is_empty()).then_some(merge));
    }
    merges
}

impl Pen<'_, '_> {
    pub(super) fn rules(&mut self) {
        let Some(Grid { rule, cells }) = &self.part.grid else { return };
        let table = self.part.area();
        self.mark(Rect::sized(table.w, *rule), Shape::Fill);
        self.mark(Rect::sized(*rule, table.h), Shape::Fill);
        for Cell { area, .. } in cells {
            let outer = area.inset(-rule, -rule).intersection(table);
            self.mark(Rect { x: outer.right() - rule, w: *rule, ..outer }, Shape::Fill);
            self.mark(Rect { y: outer.bottom() - rule, h: *rule, ..outer }, Shape::Fill);
        }
    }
}
