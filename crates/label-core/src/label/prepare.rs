//! The steps of preparing a document, in the order in which [`super::Label::new`] takes them.

use super::Options;
use crate::bind::{Binder, Key, Keys};
use crate::document::{Document, Element, ExtraForm, Kind};
use crate::geometry::Rect;
use crate::layout::{Part, parts_of};
use crate::page_setup::PageSetup;
use crate::report::{FontChoice, LabelSummary, Refusal, RefusalCode, Severity, Warning, WarningCode};
use crate::text::{Fonts, HostFont, choose_family};
use crate::wdfx::{MAX_ELEMENTS, too_many_elements};

/// Refuses a document with too many elements, or too many table cells.
pub(super) fn check_element_count(document: &Document) -> Result<(), Refusal> {
    let cell_count = |element: &Element| match &element.kind {
        Kind::Table(table) => (table.size().0 * table.size().1) as usize,
        _ => 0,
    };
    if document.all_elements().count() > MAX_ELEMENTS
        || document.all_elements().map(cell_count).sum::<usize>() > MAX_ELEMENTS
    {
        return Err(too_many_elements());
    }
    Ok(())
}

/// A document's parts, and the columns that they read.
pub(super) struct Bound {
    pub parts: Vec<Part>,
    pub keys: Keys,
    /// The column that gives each row's number of copies.
    pub copies: Option<Key>,
}

/// Turns the elements into parts, and binds their content to columns.
pub(super) fn bind(
    document: &Document,
    setup: &PageSetup,
    options: &Options,
    fonts: &mut Fonts,
) -> Result<Bound, Refusal> {
    let mut binder = Binder::new(document, options.now.clamp(-1e13, 1e13) as i64);
    let code_columns = options.code_columns.as_deref();
    let parts = parts_of(document, setup, &mut binder, fonts, &options.fonts, code_columns);
    let copies_column = Some(document.print_copy_bind_name.trim()).filter(|name| !name.is_empty());
    let copies = copies_column.map(|name| binder.column(name, false));
    if binder.overflowed() {
        let cause = "its patterns have too many keys, or refer to each other in a circle";
        return Err(Refusal::new(RefusalCode::TooLarge, cause));
    }
    Ok(Bound { parts, keys: binder.keys, copies })
}

pub(super) fn summarize(
    document: &Document,
    setup: &PageSetup,
    options: &Options,
    parts: &[Part],
    keys: &Keys,
) -> LabelSummary {
    let page = setup.frame(Rect::default()).page;
    let (width_mm, height_mm) = if setup.turns % 2 == 1 { (setup.size.1, setup.size.0) } else { setup.size };
    LabelSummary {
        dpi: options.dpi,
        dots_per_mm: setup.dots_per_mm,
        width: page.w as u32,
        height: page.h as u32,
        width_mm,
        height_mm,
        columns: keys.columns.clone(),
        optional_columns: keys.optional.clone(),
        column_positions: keys.positions.clone(),
        serial_limit: printed(parts).filter_map(|(_, part)| part.source.serial_limit()).min(),
        prints_per_copy: if document.prints_twice() { 2 } else { 1 },
        has_clock: document.all_elements().any(|element| matches!(element.kind, Kind::Date(_))),
        substituted_fonts: substituted_fonts(document, &options.fonts),
    }
}

/// Each font that the document names and that another family stands in for, once.
fn substituted_fonts(document: &Document, host_fonts: &[HostFont]) -> Vec<FontChoice> {
    let mut choices: Vec<FontChoice> = Vec::new();
    for name in document.all_elements().filter_map(|element| Some(element.font()?.font_name.trim())) {
        let family = choose_family(name, host_fonts).0;
        if !name.is_empty() && name != family && choices.iter().all(|known| known.name != name) {
            choices.push(FontChoice { name: name.into(), family: family.into() });
        }
    }
    choices
}

/// The warnings about the document's own properties.
pub(super) fn document_warnings(document: &Document) -> Vec<Warning> {
    let properties = document.without_elements();
    let mut warnings: Vec<Warning> = (properties.extra.iter())
        .filter(|kept| kept.form == ExtraForm::Unreadable && properties.is_default(&kept.name))
        .map(|kept| Warning::new(Severity::Warning, WarningCode::BadProperty, "", &kept.name))
        .collect();
    // Elements outside a `Page` are kept but not drawn, so such a file would print blank.
    let lacks_page = document.elements.is_empty()
        && document.extra.iter().any(|kept| kept.form == ExtraForm::Xml && holds_elements(&kept.value));
    if lacks_page {
        warnings.push(Warning::new(Severity::Error, WarningCode::BadProperty, "page", "Page"));
    }
    warnings
}

/// Whether kept markup, which may be cut short, opens an element that a `Page` would draw.
fn holds_elements(markup: &str) -> bool {
    let mut tags = markup.split('<').filter_map(|rest| rest.split([' ', '/', '>']).next());
    tags.any(|tag| !matches!(Element::new(tag).kind, Kind::Unknown { .. }))
}

/// The indexes of the parts whose content differs from page to page.
pub(super) fn varying_parts(parts: &[Part]) -> Vec<usize> {
    printed(parts).filter(|(_, part)| part.source.varies()).map(|(index, _)| index).collect()
}

/// The indexes of the parts that are painted for each page. The others are painted once, on a layer beneath them.
///
/// Black on black can be painted in any order, but white cannot. So a part that erases is repainted if it lies above
/// a repainted part, and then so is everything above it.
pub(super) fn repainted_parts(parts: &[Part], setup: &PageSetup) -> Vec<usize> {
    let mut repainted = Vec::new();
    let mut above_eraser = false;
    for (index, part) in printed(parts) {
        let erases_repainted = part.erases() && !repainted.is_empty();
        if part.source.varies() || !setup.has_fixed_frame() || above_eraser || erases_repainted {
            repainted.push(index);
            above_eraser |= part.erases();
        }
    }
    repainted
}

fn printed(parts: &[Part]) -> impl Iterator<Item = (usize, &Part)> {
    parts.iter().enumerate().filter(|(_, part)| part.is_printed())
}
