//! The label's body in dots, and how it becomes the printer's page.

use crate::document::Document;
use crate::geometry::{Placement, Rect, whole};
use crate::label::Options;
use crate::report::{Refusal, RefusalCode};

/// The widest and the longest page, in mm.
const MAX_WIDTH: f64 = 265.0;
const MAX_LENGTH: f64 = 1200.0;
/// The largest page at 600 dpi has a little fewer.
const MAX_DOTS: u64 = 180_000_000;

/// Printers sold as 203, 305, 406 or 609 dpi have a whole number of dots a mm.
fn dots_per_mm(dpi: u32) -> f64 {
    let exact = f64::from(dpi) / 25.4;
    if matches!(dpi, 203 | 305 | 406 | 609 | 610) { exact.round() } else { exact }
}

/// The label's size, orientation and margins at one resolution.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PageSetup {
    pub dots_per_mm: f64,
    /// Dots a mm of the elements, with the print scale.
    pub scale: f64,
    pub body: Rect,
    /// The body in mm.
    pub size: (f64, f64),
    pub turns: u8,
    offset: Placement,
    /// Top, right, bottom, left.
    margin: [i32; 4],
    auto_height: bool,
    auto_center: bool,
    /// The print head's width in dots.
    head: i32,
    /// The dots by which the printer moves each page right and down.
    printer_offset: (i32, i32),
    is_flipped: bool,
}

/// One page's body, once its content is known.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    pub body: Rect,
    /// Inside the margins.
    pub printable: Rect,
    /// Moves the content within the body.
    pub shift: Placement,
    pub page: Rect,
    /// From the body to the page.
    pub to_page: Placement,
}

impl PageSetup {
    pub fn new(document: &Document, options: &Options) -> Result<Self, Refusal> {
        if !(50..=1200).contains(&options.dpi) {
            return Err(Refusal::new(RefusalCode::BadOption, format!("dpi is {}, not 50 to 1200", options.dpi)));
        }
        let dots_per_mm = dots_per_mm(options.dpi);
        let size = document.size();
        let mut turns = document.print_orientation.turns();
        let turned = |turns: u8| if turns % 2 == 1 { (size.1, size.0) } else { size };
        let (width, length) = turned(turns);
        let head = options.print_width.unwrap_or(MAX_WIDTH);
        if document.auto_rotation && width > head && length < width {
            turns = (turns + 1) % 4;
        }
        let (width, length) = turned(turns);
        let dots = |mm: f64| whole(mm * dots_per_mm);
        let body = Rect::sized(dots(size.0).max(1), dots(size.1).max(1));
        if width > MAX_WIDTH || length > MAX_LENGTH {
            let limit = format!("the page is {width} × {length} mm, and the most is {MAX_WIDTH} × {MAX_LENGTH}");
            return Err(Refusal::new(RefusalCode::TooLarge, limit));
        }
        if body.area() > MAX_DOTS {
            let limit = format!("at {} dpi the page has more than {} million dots", options.dpi, MAX_DOTS / 1_000_000);
            return Err(Refusal::new(RefusalCode::TooLarge, limit));
        }
        let margin = match document.margin[..] {
            [] => [0.0; 4],
            [all] => [all; 4],
            [down, across] => [down, across, down, across],
            [top, across, bottom] => [top, across, bottom, across],
            [top, right, bottom, left, ..] => [top, right, bottom, left],
        };
        Ok(Self {
            dots_per_mm,
            scale: dots_per_mm * if document.print_scale > 0.0 { document.print_scale.clamp(0.05, 20.0) } else { 1.0 },
            body,
            size,
            turns,
            offset: Placement::shift(dots(document.print_hor_offset), dots(document.print_ver_offset)),
            margin: margin.map(|mm| dots(mm.max(0.0))),
            auto_height: document.auto_height,
            auto_center: document.auto_center,
            head: options.print_width.map_or(i32::MAX, dots),
            // A half dot is rounded away from zero, as the print plugin does.
            printer_offset: options
                .print_offset
                .map_or((0, 0), |[x, y]| (dots(x.abs()) * x.signum() as i32, dots(y.abs()) * y.signum() as i32)),
            is_flipped: document.hor_flip,
        })
    }

    /// Whether every page has the same frame, whatever its content.
    pub fn has_fixed_frame(&self) -> bool {
        !self.auto_height && !self.auto_center
    }

    /// The part of a page, before it is flipped, that the printer puts on paper. It centres the page on its head.
    pub fn reachable(&self, page: Rect) -> Rect {
        let (right, down) = self.printer_offset;
        let width = self.head.min(page.w);
        let left = (page.w - width) / 2 - right;
        let left = if self.is_flipped { page.w - left - width } else { left };
        Rect::new(left, -down, width, page.h).intersection(page)
    }

    /// The frame of a page whose ink lies in `content`.
    pub fn frame(&self, content: Rect) -> Frame {
        let [top, right, bottom, left] = self.margin;
        let mut body = self.body;
        if self.auto_height && !content.is_empty() {
            // Without a margin, as much stays clear below the content as above it.
            let below = if bottom > 0 { bottom } else { content.y.max(0) };
            let most = whole(if self.turns % 2 == 1 { MAX_WIDTH } else { MAX_LENGTH } * self.dots_per_mm);
            body.h = (content.bottom() + below).clamp(1, most.min((MAX_DOTS / body.w as u64) as i32));
        }
        let printable = Rect::between(left, top, body.w - right, body.h - bottom);
        let mut shift = Placement::default();
        if self.auto_center && !content.is_empty() {
            let down = if self.auto_height { 0 } else { printable.y + (printable.h - content.h) / 2 - content.y };
            shift = Placement::shift(printable.x + (printable.w - content.w) / 2 - content.x, down);
        }
        let (width, height) = body.unturned(self.turns);
        let page = Rect::sized(width, height);
        Frame { body, printable, shift, page, to_page: Placement::onto(page, self.turns).then(self.offset) }
    }
}
