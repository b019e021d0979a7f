//! The geometry that the designer selects, snaps and resizes by, in mm.

use crate::document::{Align, Document, Element, Frame, Kind, Table, TailDirection};
use crate::label::Label;
use crate::layout::{Drawn, Grid, Role};
use crate::report::{Area, CellLayout, ElementLayout, FlagLayout, Layout, Warning};

const MIN_SIDE: f64 = 0.5;
const MIN_LINE: f64 = 0.25;
const MIN_ARC: f64 = 5.0;

/// To the three decimals that a file holds.
fn tidy(mm: f64) -> f64 {
    (mm * 1000.0).round() / 1000.0
}

/// A box inside an element's own upright one, as it lies on the label.
fn on_label(frame: &Frame, x: f64, y: f64, width: f64, height: f64) -> Area {
    let (x, y, width, height) = match frame.orientation.turns() {
        0 => (x, y, width, height),
        1 => (frame.width - y - height, x, height, width),
        2 => (frame.width - x - width, frame.height - y - height, width, height),
        _ => (y, frame.height - x - width, height, width),
    };
    Area { x: tidy(frame.x + x), y: tidy(frame.y + y), width: tidy(width), height: tidy(height) }
}

/// A size before rotation, or after it.
fn swapped(frame: &Frame, (width, height): (f64, f64)) -> (f64, f64) {
    if frame.orientation.turns() % 2 == 1 { (height, width) } else { (width, height) }
}

fn element(element: &Element, drawn: &Drawn, text: String, scale: f64) -> ElementLayout {
    let frame = &element.frame;
    let (width, height) = swapped(frame, (frame.width, frame.height));
    let mut area = Area { x: frame.x, y: frame.y, width: frame.width, height: frame.height };
    if let Some(needed) = drawn.text_height {
        // Spare height stays where it shows: as a filled box, or in where the lines sit.
        let at_top = match &element.kind {
            Kind::Text(text) => text.align.ver_alignment == Align::Start,
            Kind::Date(date) => date.align.ver_alignment == Align::Start,
            _ => true,
        };
        if needed > height || (at_top && !frame.anti_color) {
            area = on_label(frame, 0.0, 0.0, width, needed.max(MIN_SIDE));
        }
    }
    let dots = |count: i32| ((f64::from(count) / scale * 1000.0).ceil() / 1000.0).max(MIN_SIDE);
    let (min_width, min_height) = match &element.kind {
        Kind::Line(_) => (MIN_LINE, MIN_LINE),
        Kind::Rectangle(shape) => ((2.0 * shape.line_width).max(MIN_SIDE), (2.0 * shape.line_width).max(MIN_SIDE)),
        Kind::ArcText(_) => (MIN_ARC, MIN_ARC),
        Kind::Table(table) => {
            let side = |count: i32| f64::from(count) * MIN_SIDE + f64::from(count + 1) * table.line_width.max(0.0);
            let (cols, rows) = table.size();
            swapped(frame, (side(cols), side(rows)))
        }
        _ => swapped(frame, (dots(drawn.least.0), dots(drawn.least.1))),
    };
    ElementLayout { area, min_width, min_height, text, module_dots: drawn.module_dots, ..ElementLayout::default() }
}

fn table(frame: &Frame, table: &Table, grid: &Grid, layout: &mut ElementLayout) {
    let (width, height) = swapped(frame, (frame.width, frame.height));
    let rule = table.line_width.max(0.0);
    let widths = Grid::sizes(&table.col_width, table.cols, width, rule);
    let heights = Grid::sizes(&table.row_height, table.rows, height, rule);
    let before = |sizes: &[f64], at: i32| sizes[..at as usize].iter().map(|size| size + rule).sum::<f64>();
    for cell in &grid.cells {
        let span = cell.span;
        let x = before(&widths, span.x) + rule;
        let y = before(&heights, span.y) + rule;
        layout.cells.push(CellLayout {
            index: cell.index,
            row: span.y as usize,
            col: span.x as usize,
            row_span: span.h as usize,
            col_span: span.w as usize,
            area: on_label(frame, x, y, before(&widths, span.right()) - x, before(&heights, span.bottom()) - y),
            text: String::new(),
        });
    }
    layout.col_widths = widths.into_iter().map(tidy).collect();
    layout.row_heights = heights.into_iter().map(tidy).collect();
}

/// The body folds along the tail's direction, and the tail leaves the middle of its first half.
fn flag(document: &Document, width: f64, height: f64) -> FlagLayout {
    let length = document.tail_length.max(0.0);
    let area = |x, y, width, height| Area { x, y, width, height };
    let level = area(0.0, height / 2.0, width, 0.0);
    let upright = area(width / 2.0, 0.0, 0.0, height);
    let (tail, midline) = match document.tail_direction {
        TailDirection::Right => (area(width, 0.15 * height, length, 0.2 * height), level),
        TailDirection::Left => (area(-length, 0.15 * height, length, 0.2 * height), level),
        TailDirection::Down => (area(0.15 * width, height, 0.2 * width, length), upright),
        TailDirection::Up => (area(0.15 * width, -length, 0.2 * width, length), upright),
    };
    FlagLayout { tail, midline }
}

/// The geometry of the page that `label` last laid out. `texts` has each part's content.
pub(super) fn layout(document: &Document, label: &Label, texts: Vec<String>, warnings: Vec<Warning>) -> Layout {
    let mut elements = vec![ElementLayout::default(); document.elements.len()];
    for ((part, drawn), text) in
        label.parts.iter().zip(&label.drawn).zip(texts).filter(|((part, _), _)| part.role != Role::Copy)
    {
        let source = &document.elements[part.index];
        let layout = &mut elements[part.index];
        if let Some(index) = part.cell {
            if let Ok(at) = layout.cells.binary_search_by_key(&index, |cell| cell.index) {
                layout.cells[at].text = text;
            }
            continue;
        }
        *layout = element(source, drawn, text, label.setup.scale);
        if let (Kind::Table(stored), Some(grid)) = (&source.kind, &part.grid) {
            table(&source.frame, stored, grid, layout);
        }
    }
    let (width, stored) = label.setup.size;
    let height = if document.auto_height { f64::from(label.frame.body.h) / label.setup.dots_per_mm } else { stored };
    let flag = document.is_flag_label.then(|| flag(document, width, height));
    Layout { width, height, elements, flag, warnings, summary: label.summary().clone() }
}
