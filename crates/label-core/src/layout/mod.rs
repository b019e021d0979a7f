//! From elements to marks. Units, binding and the fitting of text end here.

mod arc;
mod barcode;
mod border;
mod matrix;
mod parts;
mod picture;
mod shape;
mod table;
mod text;

use std::rc::Rc;

pub(crate) use border::draw_border;
pub(crate) use matrix::ecc_level;
pub(crate) use parts::{Part, Role, label_ink, parts_of};
pub(crate) use table::Grid;
pub(crate) use text::TextScratch;

use crate::bind::{Keys, Problem, Row, has_lost_digits};
use crate::codes::{CodeError, Modules};
use crate::document::{Align, Alignment, Kind};
use crate::geometry::{Placement, Rect, whole};
use crate::page_setup::PageSetup;
use crate::pictures::Pictures;
use crate::raster::{Mark, Shape};
use crate::report::{Pending, Severity, Warning, WarningCode};
use crate::text::Fonts;

/// The work that a page may take, in units of roughly a nanosecond with nothing cached. It is counted
/// the same with or without caches, so the outcome is the same on every machine.
pub(crate) const WORK_LIMIT: u64 = 500_000_000;
/// Modules narrower than this many mm are not worth giving up for a quiet zone.
const GOOD_MODULE: f64 = 0.249;

/// A code on the label, for the checks on the finished dots.
pub(crate) struct CodeSite {
    pub symbol: Rect,
    /// The same in the part's own upright box.
    pub upright: Rect,
    /// The modules of its quiet zone to the left and to the right.
    pub side_zones: [u32; 2],
    /// The symbol with the quiet zone that its standard asks for.
    pub whole_zone: Rect,
    /// That, less what rounding may take.
    pub zone: Rect,
    /// The part of that which must at least be on the label.
    pub least_zone: Rect,
    pub modules: Rc<Modules>,
    /// Light on dark.
    pub inverted: bool,
}

/// A part as it is on one page.
#[derive(Default)]
pub(crate) struct Drawn {
    pub marks: Vec<Mark>,
    /// Around all the marks.
    pub bounds: Rect,
    pub code: Option<CodeSite>,
    pub warnings: Vec<Warning>,
    /// The ink of text that its box does not hold back: all of it if the box grows, else what has left the box.
    pub unconfined: Rect,
    /// The height that text with `autoHeight` takes, in mm.
    pub text_height: Option<f64>,
    /// A code's least size in dots, before rotation.
    pub least: (i32, i32),
    pub module_dots: i32,
    pub work: u64,
}

/// What laying out any part needs.
pub(crate) struct LayoutContext<'a> {
    pub fonts: &'a mut Fonts,
    pub pictures: &'a mut Pictures,
    pub scratch: &'a mut TextScratch,
    /// Dots a mm of the document.
    pub scale: f64,
    /// Dots a mm of paper.
    pub dots_per_mm: f64,
    /// What is left of the page's [`WORK_LIMIT`].
    pub work_left: u64,
    /// The ideographs, with their sizes, whose drawing is in that count.
    pub counted: rustc_hash::FxHashSet<(char, u64)>,
}

impl<'a> LayoutContext<'a> {
    pub fn new(
        fonts: &'a mut Fonts,
        pictures: &'a mut Pictures,
        scratch: &'a mut TextScratch,
        setup: &PageSetup,
        work_left: u64,
    ) -> Self {
        let PageSetup { scale, dots_per_mm, .. } = *setup;
        Self { fonts, pictures, scratch, scale, dots_per_mm, work_left, counted: Default::default() }
    }
}

/// The data of one page.
#[derive(Clone, Copy)]
pub(crate) struct PageData<'a> {
    pub keys: &'a Keys,
    pub row: Option<Row<'a>>,
    pub index: u32,
}

/// Draws one part in its own upright box, whose top left corner is the origin.
struct Pen<'a, 'b> {
    context: &'a mut LayoutContext<'b>,
    part: &'a Part,
    page: PageData<'a>,
    out: &'a mut Drawn,
    place: Placement,
    erase: bool,
}

impl Pen<'_, '_> {
    fn dots(&self, mm: f64) -> i32 {
        whole(mm * self.context.scale)
    }

    /// A stroke's width in dots: at least one, unless its width is 0.
    fn stroke(&self, mm: f64) -> i32 {
        if mm > 0.0 { self.dots(mm).max(1) } else { 0 }
    }

    /// Counts work that is about to be done. False, with an error, if it would pass the page's limit.
    fn reserve_work(&mut self, work: u64) -> bool {
        let is_within_limit = self.out.work + work <= self.context.work_left;
        if is_within_limit {
            self.out.work += work;
        } else {
            self.error(WarningCode::TooComplex, "", "");
        }
        is_within_limit
    }

    fn mark(&mut self, rect: Rect, shape: Shape) {
        self.turned_mark(rect, 0, shape);
    }

    #[inline(always)]
    fn turned_mark(&mut self, rect: Rect, turns: u8, shape: Shape) {
        if !rect.is_empty() {
            let bounds = self.place.rect(rect);
            self.out.bounds = self.out.bounds.union(bounds);
            self.out.marks.push(Mark { bounds, turns: (self.place.turns + turns) % 4, erase: self.erase, shape });
        }
    }

    fn report(&mut self, severity: Severity, code: WarningCode, reason: &'static str, detail: &str) -> &mut Warning {
        self.out.warnings.push_mut(self.part.warning(severity, code, reason, detail))
    }

    fn warn(&mut self, code: WarningCode, detail: &str) {
        self.report(Severity::Warning, code, "", detail);
    }

    fn error(&mut self, code: WarningCode, reason: &'static str, detail: &str) -> &mut Warning {
        self.report(Severity::Error, code, reason, detail)
    }

    /// The padding in dots, across and down. A table's cell has some by default.
    fn padding(&self, align: &Alignment) -> (i32, i32) {
        let (down, across) = match align.padding[..] {
            [] if self.part.cell.is_some() => (0.5, 1.0),
            [] => return (0, 0),
            [both] => (both, both),
            [down, across, ..] => (down, across),
        };
        (self.dots(across.max(0.0)), self.dots(down.max(0.0)))
    }

    /// The box without its padding, which gives way where content of `least` size would not fit.
    fn padded(&self, align: &Alignment, least: (i32, i32)) -> Rect {
        let area = self.part.area();
        let (across, down) = self.padding(align);
        area.inset(across.min((area.w - least.0) / 2).max(0), down.min((area.h - least.1) / 2).max(0))
    }

    fn refuse_content(&mut self, error: &CodeError) {
        let detail = match error {
            CodeError::Character(c) | CodeError::CheckDigit(c) => c.to_string(),
            CodeError::Length(digits) => digits.to_string(),
            CodeError::Format(rule) => rule.clone(),
            _ => String::new(),
        };
        self.error(WarningCode::CodeContent, error.code(), &detail).message =
            format!("The code cannot be drawn: {error}");
    }

    /// Reports modules that are too small. False when there is no room for the code at all.
    fn accept_module(&mut self, dots: i32) -> bool {
        self.out.module_dots = dots.max(0);
        if dots < 1 {
            let mm = |dots: i32| (f64::from(dots) / self.context.scale * 10.0).ceil() / 10.0;
            let size = format!("{} × {}", mm(self.out.least.0), mm(self.out.least.1));
            self.error(WarningCode::CodeTooLarge, "", &size);
        } else if dots < 2 {
            self.warn(WarningCode::SmallModules, "");
        }
        dots >= 1
    }

    /// The module of at most `largest` dots: smaller if that makes room for the quiet zone, but never too fine to scan.
    fn module_with_quiet_zone(&self, largest: i32, with_zone: i32) -> i32 {
        let good = ((GOOD_MODULE * self.context.dots_per_mm).ceil() as i32).max(2);
        largest.min(with_zone.max(good))
    }

    /// Draws a symbol whose quiet zone is so many modules to the left, to the right, and above and below.
    fn symbol(&mut self, rect: Rect, modules: Modules, [left, right, vertical]: [u32; 3]) {
        let dots = self.out.module_dots;
        let modules = Rc::new(modules);
        let grown = |by: &dyn Fn(i32) -> i32| {
            let [left, right, vertical] = [left, right, vertical].map(|zone| by(zone as i32 * dots).max(0));
            self.place.rect(Rect::between(
                rect.x - left,
                rect.y - vertical,
                rect.right() + right,
                rect.bottom() + vertical,
            ))
        };
        // Rounding may take half a module from the quiet zone. At the label's edge half the zone is enough, because
        // the liner beyond it is pale too.
        let zone = grown(&|zone| zone - dots / 2);
        let least_zone = grown(&|zone| zone / 2);
        let whole_zone = grown(&|zone| zone);
        let symbol = self.place.rect(rect);
        let inverted = self.erase;
        self.out.code = Some(CodeSite {
            symbol,
            upright: rect,
            side_zones: [left, right],
            whole_zone,
            zone,
            least_zone,
            modules: modules.clone(),
            inverted,
        });
        self.mark(rect, Shape::Modules(modules));
    }
}

/// Where content of `size` starts in `room`.
fn offset(align: Align, room: i32, size: i32) -> i32 {
    match align {
        Align::Start => 0,
        Align::Center | Align::Stretch => (room - size) >> 1,
        Align::End => room - size,
    }
}

fn aligned(align: &Alignment, room: Rect, w: i32, h: i32) -> Rect {
    Rect::new(room.x + offset(align.hor_alignment, room.w, w), room.y + offset(align.ver_alignment, room.h, h), w, h)
}

impl Part {
    /// Lays the part out for one page. `buffer` is for its content.
    pub fn lay_out(
        &self,
        page: PageData,
        context: &mut LayoutContext,
        buffer: &mut String,
        out: &mut Drawn,
    ) -> Pending<()> {
        let mut problems = Vec::new();
        let content = self.source.resolve(page.keys, page.row, page.index, buffer, &mut problems);
        self.lay_out_content(content, &problems, page, context, out)
    }

    /// The same with its content given.
    pub fn lay_out_content(
        &self,
        content: &str,
        problems: &[Problem],
        page: PageData,
        context: &mut LayoutContext,
        out: &mut Drawn,
    ) -> Pending<()> {
        let mut marks = std::mem::take(&mut out.marks);
        marks.clear();
        *out = Drawn { marks, warnings: self.warnings.clone(), ..Drawn::default() };
        let inverted = self.element.frame.anti_color;
        let mut pen = Pen { context, part: self, page, out, place: self.place, erase: self.white != inverted };
        for problem in problems {
            match problem {
                Problem::Unmatched(name) => _ = pen.error(WarningCode::UnmatchedColumn, "", name),
                Problem::SerialRange => _ = pen.error(WarningCode::SerialRange, "", ""),
            }
        }
        // A code with the wrong content is worse than none.
        let refused = self.is_code() && pen.out.warnings.iter().any(|warning| warning.severity == Severity::Error);
        // Few labels have a plus sign, so the others need no look at their values.
        if !self.is_picture()
            && content.as_bytes().contains(&b'+')
            && let Some(value) = self.values(page).into_iter().find(|value| has_lost_digits(value))
        {
            pen.error(WarningCode::LostDigits, "", value.trim());
        }
        let mut area = self.area();
        if !refused && pen.reserve_work(area.area() / 4 + 40 * area.w.max(area.h) as u64) {
            match &self.element.kind {
                Kind::Text(text) => area = pen.text_element(content, &text.align, &text.font, &text.paragraph)?,
                Kind::Date(date) => area = pen.text_element(content, &date.align, &date.font, &date.paragraph)?,
                Kind::ArcText(arc) => pen.arc_text(content, arc)?,
                Kind::Barcode(barcode) => pen.barcode(content, barcode)?,
                Kind::Qrcode(code) => pen.matrix(content, code),
                Kind::Image(image) | Kind::Logo(image) => pen.picture(content, image)?,
                Kind::Rectangle(shape) => pen.rectangle(shape),
                Kind::Line(line) => pen.line(line),
                Kind::Table(_) => pen.rules(),
                Kind::Unknown { tag } => pen.warn(WarningCode::UnknownElement, tag),
            }
            if inverted && !area.is_empty() {
                pen.erase = self.white;
                pen.mark(area, Shape::Fill);
                out.marks.rotate_right(1);
            }
        }
        context.work_left -= out.work;
        Ok(())
    }
}
