//! Whether a code that something touches will still scan, judged from the page's final dots.
//!
//! Scanners differ, so no single decoder is asked. A code passes only if what every scanner needs is whole: the
//! patterns by which it is found, some clear space around those, and enough of its data.

use super::PaintedPage;
use crate::codes::{self, qr_survives};
use crate::document::{Kind, MatrixType};
use crate::geometry::{Placement, Rect};
use crate::layout::{CodeSite, Part, ecc_level};

/// A barcode is looked at in this many strips along its bars.
const STRIPS: i32 = 24;
/// A scanner's line needs a whole band of bars that is this many modules high, and a quarter of their height.
const LEAST_BAND: i32 = 8;
/// The percentage of a barcode's quiet zone that the strictest decoders ask for.
const NEEDED_BAR_ZONE: i32 = 85;
/// The side of a QR code's finder pattern, in modules.
const FINDER: i32 = 7;

/// A code as it is on the page. Its rectangles are in the code's own upright box.
pub(super) struct PrintedCode<'a> {
    page: &'a PaintedPage<'a>,
    code: &'a CodeSite,
    kind: &'a Kind,
    to_page: Placement,
    symbol: Rect,
    /// Dots a module.
    module: i32,
}

impl<'a> PrintedCode<'a> {
    pub fn new(page: &'a PaintedPage<'a>, code: &'a CodeSite, part: &'a Part, module: i32) -> Self {
        let to_page = part.place.then(page.place);
        Self { page, code, kind: &part.element.kind, to_page, symbol: code.upright, module }
    }

    /// The dots in a rectangle of the page that have the colour of the code's bars.
    fn dark_on_page(&self, rect: Rect) -> u64 {
        let printed = rect.intersection(self.page.reachable);
        // What is not printed stays white, and so does the liner. On a page that will be inverted, that is a set dot.
        let unprinted = if self.page.inverted { rect.area() - printed.area() } else { 0 };
        let set = self.page.bitmap.count(printed) + unprinted;
        if self.code.inverted { rect.area() - set } else { set }
    }

    fn dark(&self, rect: Rect) -> u64 {
        if rect.is_empty() { 0 } else { self.dark_on_page(self.to_page.rect(rect)) }
    }

    /// Whether there is ink beside the symbol in `zone`, which is on the label and holds the symbol.
    pub fn has_ink_in(&self, zone: Rect) -> bool {
        let symbol = self.code.symbol;
        let sides = [
            Rect::between(zone.x, zone.y, zone.right(), symbol.y),
            Rect::between(zone.x, symbol.bottom(), zone.right(), zone.bottom()),
            Rect::between(zone.x, symbol.y, symbol.x, symbol.bottom()),
            Rect::between(symbol.right(), symbol.y, zone.right(), symbol.bottom()),
        ];
        sides.into_iter().any(|side| !side.is_empty() && self.dark_on_page(self.page.place.rect(side)) > 0)
    }

    /// A quick form of [`Self::has_damage`], for a symbol of which nothing was erased.
    pub fn has_extra_ink(&self) -> bool {
        let modules = &self.code.modules;
        let set: u32 = (0..modules.height()).flat_map(|y| modules.row(y)).map(|word| word.count_ones()).sum();
        self.dark(self.symbol) != self.symbol.area() / (modules.width() * modules.height()) as u64 * u64::from(set)
    }

    /// Whether any dot of the symbol has the wrong colour.
    pub fn has_damage(&self) -> bool {
        let rows = self.code.modules.height();
        let height = self.symbol.h / rows as i32;
        (0..rows).any(|row| !self.is_whole(row, self.symbol.y + row as i32 * height, height))
    }

    /// Whether so many lines of dots, from `top` down, show just this row of modules.
    fn is_whole(&self, row: usize, top: i32, height: i32) -> bool {
        let mut expected = 0;
        for run in self.code.modules.runs(row) {
            let left = self.symbol.x + run.start as i32 * self.module;
            let bar = Rect::new(left, top, run.len() as i32 * self.module, height);
            if self.dark(bar) != bar.area() {
                return false;
            }
            expected += bar.area();
        }
        self.dark(Rect { y: top, h: height, ..self.symbol }) == expected
    }

    /// Whether nothing is dark within these many dots of `rect`, outside the symbol.
    fn is_clear_around(&self, rect: Rect, across: i32, down: i32) -> bool {
        let grown = rect.inset(-across, -down);
        self.dark(grown) == self.dark(grown.intersection(self.symbol))
    }

    pub fn scans(&self, is_covered: bool) -> bool {
        // Modules of one dot are at the limit of what scans when nothing is near them.
        if self.module < 2 && (is_covered || self.has_ink_in(self.code.zone)) {
            return false;
        }
        let Kind::Qrcode(matrix) = self.kind else { return self.has_whole_band() };
        match matrix.symbology {
            MatrixType::Qr => self.has_clear_finders() && (!is_covered || self.is_repairable(ecc_level(matrix))),
            MatrixType::DataMatrix => !is_covered && self.has_clear_outline(),
            // Its rows are read like a barcode's, so it needs room mainly at their ends.
            MatrixType::Pdf417 => !is_covered && self.is_clear_around(self.symbol, 2 * self.module, self.module),
            MatrixType::GridMatrix => {
                !is_covered && self.is_clear_around(self.symbol, 3 * self.module, 3 * self.module)
            }
        }
    }

    /// Whether a scanner's line can cross all the bars, and the clear space at both ends, without meeting damage.
    fn has_whole_band(&self) -> bool {
        let symbol = self.symbol;
        let [left, right] =
            self.code.side_zones.map(|modules| (modules as i32 * self.module * NEEDED_BAR_ZONE + 99) / 100);
        let needed = (LEAST_BAND * self.module).max(symbol.h / 4).min(symbol.h);
        let step = (symbol.h / STRIPS).max(1);
        let mut band = 0;
        for top in (symbol.y..symbol.bottom()).step_by(step as usize) {
            let height = step.min(symbol.bottom() - top);
            let is_good = self.dark(Rect::new(symbol.x - left, top, left, height)) == 0
                && self.dark(Rect::new(symbol.right(), top, right, height)) == 0
                && self.is_whole(0, top, height);
            band = if is_good { band + height } else { 0 };
            if band >= needed {
                return true;
            }
        }
        false
    }

    /// Whether each of a QR code's three finder patterns has a clear module around it.
    fn has_clear_finders(&self) -> bool {
        let symbol = self.symbol;
        let side = FINDER * self.module;
        let corners = [(symbol.x, symbol.y), (symbol.right() - side, symbol.y), (symbol.x, symbol.bottom() - side)];
        corners.into_iter().all(|(x, y)| self.is_clear_around(Rect::new(x, y, side, side), self.module, self.module))
    }

    /// Whether a QR code's error correction makes up for every module that has a wrong dot.
    fn is_repairable(&self, ecc: codes::EccLevel) -> bool {
        let modules = &self.code.modules;
        let is_damaged = |x: usize, y: usize| {
            let left = self.symbol.x + x as i32 * self.module;
            let top = self.symbol.y + y as i32 * self.module;
            let dots = Rect::new(left, top, self.module, self.module);
            self.dark(dots) != if modules.get(x, y) { dots.area() } else { 0 }
        };
        qr_survives(modules.width(), ecc, &is_damaged)
    }

    /// A Data Matrix is found by its solid left and bottom edges, which need a clear module. Two thirds of one are
    /// enough beside the other two.
    fn has_clear_outline(&self) -> bool {
        let Self { symbol, module, .. } = *self;
        let left = Rect::new(symbol.x - module, symbol.y, module, symbol.h + module);
        let below = Rect::new(symbol.x, symbol.bottom(), symbol.w, module);
        let gap = (2 * module + 2) / 3;
        self.dark(left) + self.dark(below) == 0 && self.is_clear_around(symbol, gap, gap)
    }
}
