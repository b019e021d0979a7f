//! The checks that look at a whole page: what is off the label, what overlaps, and whether its codes scan.

mod scanning;

use crate::geometry::{Placement, Rect};
use crate::layout::{CodeSite, Drawn, PageData, Part};
use crate::raster::{Bitmap, Mark, Shape};
use crate::report::{Severity, Warning, WarningCode};
use scanning::PrintedCode;

/// Text that loses this many dots at the edge can still be read.
const TOLERATED_OVERHANG: i32 = 2;

/// A painted page, before it is inverted or flipped.
pub(crate) struct PaintedPage<'a> {
    pub parts: &'a [Part],
    pub drawn: &'a [Drawn],
    pub border: &'a Drawn,
    pub bitmap: &'a Bitmap,
    pub data: PageData<'a>,
    /// From the parts' dots to the page's.
    pub place: Placement,
    /// What the margins leave, on the page.
    pub printable: Rect,
    /// The part of the page that the printer's offset and head let it print.
    pub reachable: Rect,
    /// It will be inverted.
    pub inverted: bool,
}

impl PaintedPage<'_> {
    fn printed(&self) -> impl Iterator<Item = (usize, &Part, &Drawn)> {
        let all = self.parts.iter().zip(self.drawn).enumerate();
        all.filter(|(_, (part, _))| part.is_printed()).map(|(at, (part, drawn))| (at, part, drawn))
    }

    /// The marks of the parts other than `own` that reach into `area`.
    fn other_marks(&self, own: usize, area: Rect) -> impl Iterator<Item = &Mark> {
        let near = self.printed().filter(move |&(at, _, drawn)| at != own && drawn.bounds.meets(area));
        near.flat_map(|(_, _, drawn)| &drawn.marks).filter(move |mark| mark.bounds.meets(area))
    }

    /// Adds what the parts reported of themselves, and what the page shows.
    pub fn check(&self, warnings: &mut Vec<Warning>) {
        warnings.extend_from_slice(&self.border.warnings);
        for (at, part, drawn) in self.printed() {
            let first = warnings.len();
            warnings.extend_from_slice(&drawn.warnings);
            self.check_edges(part, drawn, warnings);
            if self.runs_into_another(at) {
                warnings.push(part.warning(Severity::Warning, WarningCode::TextOverlaps, "", ""));
            }
            if let Some(code) = &drawn.code {
                self.check_code(code, at, warnings);
            }
            if warnings.len() > first {
                let field = part.field(self.data);
                warnings[first..].iter_mut().for_each(|warning| warning.name_field(&field));
            }
        }
        if warnings.len() > 1 {
            // A mirror copy would repeat the warnings of its element.
            let mut seen = rustc_hash::FxHashSet::default();
            let key = |w: &Warning| (w.element, w.cell, w.code as u8, w.severity as u8, w.reason, w.detail.clone());
            warnings.retain(|warning| seen.insert(key(warning)));
        }
    }

    fn check_edges(&self, part: &Part, drawn: &Drawn, warnings: &mut Vec<Warning>) {
        let bounds = self.place.rect(drawn.bounds);
        let page = self.bitmap.bounds();
        let is_off_page = !page.contains(bounds);
        let is_fatal = is_off_page && self.loses_value(part, drawn, page);
        let mut report = |is_error, reason| {
            let severity = if is_error { Severity::Error } else { Severity::Warning };
            warnings.push(part.warning(severity, WarningCode::OffLabel, reason, ""));
        };
        if is_off_page {
            report(is_fatal, "edge");
        } else if !self.printable.contains(bounds) {
            report(false, "margin");
        }
        if !is_fatal && !self.reachable.contains(bounds.intersection(page)) {
            report(self.loses_value(part, drawn, self.reachable), "printer");
        }
    }

    /// Whether some of a code, a number or a date lies outside `kept`.
    fn loses_value(&self, part: &Part, drawn: &Drawn, kept: Rect) -> bool {
        if drawn.code.as_ref().is_some_and(|code| !kept.contains(self.place.rect(code.symbol))) {
            return true;
        }
        let tolerated = kept.inset(-TOLERATED_OVERHANG, -TOLERATED_OVERHANG);
        let lost_character = |mark: &Mark| match mark.shape {
            Shape::Glyph(_, at) => {
                let bounds = self.place.rect(mark.bounds);
                (!tolerated.contains(bounds) || !kept.meets(bounds)).then_some(at as usize)
            }
            _ => None,
        };
        let mut lost = drawn.marks.iter().filter_map(lost_character).peekable();
        if lost.peek().is_none() {
            return false;
        }
        if part.shows_code() {
            return true;
        }
        let mut buffer = String::new();
        let content = part.content(self.data, &mut buffer);
        let figures = part.figures(content, self.data);
        // No ellipsis tells the reader that something is missing here, so a lost digit counts in any text.
        let is_digit = |at: usize| content.get(at..).is_some_and(|rest| rest.starts_with(char::is_numeric));
        lost.any(|at| is_digit(at) || figures.iter().any(|figure| figure.contains(&at)))
    }

    /// Whether text that its box does not hold back is painted on another part's ink.
    fn runs_into_another(&self, own: usize) -> bool {
        let text = &self.drawn[own];
        let area = text.unconfined;
        if area.is_empty() {
            return false;
        }
        // Of two such texts, the upper one has grown into the lower, and reports it.
        let reports_it = |other: &Drawn| other.unconfined.meets(area) && other.bounds.y < text.bounds.y;
        let others =
            self.printed().filter(|&(at, _, other)| at != own && other.bounds.meets(area) && !reports_it(other));
        // A mark around the whole text is its frame or its ground.
        let is_in_the_way = |mark: &&Mark| !mark.erase && mark.bounds.meets(area) && !mark.bounds.contains(text.bounds);
        others.flat_map(|(_, _, other)| &other.marks).filter(is_in_the_way).any(|other| {
            let shared = other.bounds.intersection(area);
            text.marks.iter().any(|mark| !mark.erase && mark.bounds.meets(shared))
        })
    }

    fn check_code(&self, code: &CodeSite, own: usize, warnings: &mut Vec<Warning>) {
        let part = &self.parts[own];
        if !self.reachable.contains(self.place.rect(code.symbol)) {
            return;
        }
        let mut report = |severity, code, reason| warnings.push(part.warning(severity, code, reason, ""));
        if !self.bitmap.bounds().contains(self.place.rect(code.least_zone)) {
            report(Severity::Warning, WarningCode::QuietZone, "edge");
        }
        // Looking at the dots is only needed where something else comes close.
        let is_plain = !code.inverted && !self.inverted;
        if is_plain && self.border.marks.is_empty() && self.other_marks(own, code.whole_zone).next().is_none() {
            return;
        }
        let printed = PrintedCode::new(self, code, part, self.drawn[own].module_dots);
        let is_only_added_to = is_plain && !self.other_marks(own, code.symbol).any(|mark| mark.erase);
        let is_covered = if is_only_added_to { printed.has_extra_ink() } else { printed.has_damage() };
        let has_ink_near = printed.has_ink_in(code.zone);
        let is_touched = is_covered || has_ink_near || printed.has_ink_in(code.whole_zone);
        if is_touched && !printed.scans(is_covered) {
            let (cause, reason) =
                if is_covered { (WarningCode::CodeCovered, "") } else { (WarningCode::QuietZone, "ink") };
            return report(Severity::Error, cause, reason);
        }
        if is_covered {
            report(Severity::Warning, WarningCode::CodeCovered, "");
        }
        if has_ink_near {
            report(Severity::Warning, WarningCode::QuietZone, "ink");
        }
        if code.inverted != self.inverted {
            report(Severity::Warning, WarningCode::CodeInverted, "");
        }
    }
}
