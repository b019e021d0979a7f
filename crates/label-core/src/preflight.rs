//! The checks that look at a whole page: what is off the label, and what gets in a code's way.

use crate::geometry::{Placement, Rect};
use crate::layout::{CodeSite, Drawn, Part};
use crate::raster::Bitmap;
use crate::report::{Severity, Warning, WarningCode};

/// Text that loses this many dots at the edge can still be read.
const TOLERATED_OVERHANG: i32 = 2;

/// A painted page, before it is inverted or flipped.
pub(crate) struct PaintedPage<'a> {
    pub parts: &'a [Part],
    pub drawn: &'a [Drawn],
    pub border: &'a Drawn,
    pub bitmap: &'a Bitmap,
    /// From the parts' dots to the page's.
    pub place: Placement,
    /// What the margins leave, on the page.
    pub printable: Rect,
}

impl PaintedPage<'_> {
    fn printed(&self) -> impl Iterator<Item = (usize, &Part, &Drawn)> {
        let all = self.parts.iter().zip(self.drawn).enumerate();
        all.filter(|(_, (part, _))| part.is_printed()).map(|(at, (part, drawn))| (at, part, drawn))
    }

    /// Adds what the parts reported of themselves, and what the page shows.
    pub fn check(&self, warnings: &mut Vec<Warning>) {
        warnings.extend_from_slice(&self.border.warnings);
        let page = self.bitmap.bounds();
        for (at, part, drawn) in self.printed() {
            warnings.extend_from_slice(&drawn.warnings);
            let mut report = |severity, code, reason| warnings.push(part.warning(severity, code, reason, ""));
            let bounds = self.place.rect(drawn.bounds);
            let code_is_cut = drawn.code.as_ref().is_some_and(|code| !page.contains(self.place.rect(code.symbol)));
            if !page.contains(bounds) {
                // A code or an asset's number is useless if the edge cuts it, so that is an error.
                let tolerated = page.inset(-TOLERATED_OVERHANG, -TOLERATED_OVERHANG);
                let number_is_cut = part.must_not_be_cut && drawn.code.is_none() && !tolerated.contains(bounds);
                let fatal = code_is_cut || number_is_cut;
                report(if fatal { Severity::Error } else { Severity::Warning }, WarningCode::OffLabel, "edge");
            } else if !self.printable.contains(bounds) {
                report(Severity::Warning, WarningCode::OffLabel, "margin");
            }
            if !drawn.overflow.is_empty() && self.is_near_ink(drawn.overflow, at) {
                report(Severity::Warning, WarningCode::TextOverlaps, "");
            }
            if let Some(code) = drawn.code.as_ref().filter(|_| !code_is_cut) {
                self.check_code(code, at, |code, reason| report(Severity::Warning, code, reason));
            }
        }
        if warnings.len() > 1 {
            // A mirror copy would repeat the warnings of its element.
            let mut seen = rustc_hash::FxHashSet::default();
            warnings.retain(|w| seen.insert((w.element, w.cell, w.code as u8, w.reason, w.detail.clone())));
        }
    }

    /// Whether another part has a mark in `area`. Outlines are hollow and erasers have no ink, so they do not count.
    fn is_near_ink(&self, area: Rect, except: usize) -> bool {
        let others = self.printed().filter(|&(at, _, drawn)| at != except && drawn.bounds.meets(area));
        let own = self.drawn[except].bounds;
        let mut marks = others.flat_map(|(_, _, drawn)| &drawn.marks);
        marks.any(|mark| !mark.erase && mark.bounds.meets(area) && !mark.bounds.contains(own))
    }

    fn check_code(&self, code: &CodeSite, own: usize, mut report: impl FnMut(WarningCode, &'static str)) {
        let page = self.bitmap.bounds();
        if !page.contains(self.place.rect(code.least_zone)) {
            report(WarningCode::QuietZone, "edge");
        }
        // Counting dots is only needed where something else comes close.
        let is_close = |(at, _, drawn): (usize, _, &Drawn)| at != own && drawn.bounds.meets(code.zone);
        if !code.inverted && self.border.marks.is_empty() && !self.printed().any(is_close) {
            return;
        }
        let dark = |rect: Rect| {
            let rect = self.place.rect(rect).intersection(page);
            if code.inverted { rect.area() - self.bitmap.count(rect) } else { self.bitmap.count(rect) }
        };
        let modules = &code.modules;
        let in_symbol = dark(code.symbol);
        let set: u32 = (0..modules.height()).flat_map(|y| modules.row(y)).map(|word| word.count_ones()).sum();
        if in_symbol != code.symbol.area() / (modules.width() * modules.height()) as u64 * u64::from(set) {
            report(WarningCode::CodeCovered, "");
        }
        if dark(code.zone) > in_symbol {
            report(WarningCode::QuietZone, "ink");
        }
    }
}
