//! Between named properties and the document's fields.

use super::{Node, Output, extra, xml};
use crate::document::{Document, Element, Extra, ExtraForm, Field, Frame, Kind, Value, Written};

const BOX: [&str; 4] = ["x", "y", "width", "height"];
const CORNERS: [&str; 4] = ["x1", "y1", "x2", "y2"];

pub(super) fn to_document(root: Node) -> Document {
    let mut document = Document::default();
    document.extra = assign(document.all_fields(), root.properties);
    document.elements = root.children.into_iter().map(|node| to_element(node, false)).collect();
    (document.label_width, document.label_height) = document.size();
    document
}

/// Sets the fields that the properties name, and returns the other properties.
fn assign(mut fields: Vec<Field>, properties: Vec<Extra>) -> Vec<Extra> {
    // For each field, the place in its list of names of the name that set it, and the value if it was unreadable.
    let mut set: Vec<(usize, Option<Extra>)> = vec![(usize::MAX, None); fields.len()];
    let mut rest = Vec::new();
    for property in properties {
        let rank = |field: &Field| field.names.iter().position(|name| name.eq_ignore_ascii_case(&property.name));
        let found = fields.iter().enumerate().find_map(|(index, field)| Some((index, rank(field)?)));
        let Some((index, rank)) = found else {
            rest.push(property);
            continue;
        };
        let field = &mut fields[index];
        let text = match property.form {
            ExtraForm::Json if property.value == "null" => continue,
            ExtraForm::Xml => xml::leaf(&property.value, field.names[0]).map(|(text, mut kept)| {
                rest.append(&mut kept);
                text
            }),
            _ => Some(property.value.clone()),
        };
        match text {
            None => rest.push(property),
            Some(_) if rank > set[index].0 => {}
            Some(text) if field.slot.set(&text) => set[index] = (rank, None),
            Some(text) if text.trim().is_empty() || set[index].0 != usize::MAX => {}
            Some(text) => set[index].1 = Some(extra(field.names[0], text, ExtraForm::Unreadable)),
        }
    }
    rest.extend(set.into_iter().filter_map(|(_, unreadable)| unreadable));
    // XML and JSON each group the kept properties by form. Sorted by form, they come back in the same order.
    rest.sort_by(|a, b| (a.form as u8, xml::place(&a.name)).cmp(&(b.form as u8, xml::place(&b.name))));
    rest
}

/// Removes the numbers of these names, if all of them are there.
fn take_numbers<const N: usize>(properties: &mut Vec<Extra>, names: [&str; N]) -> Option<[f64; N]> {
    let mut numbers = [0.0; N];
    for (number, name) in numbers.iter_mut().zip(names) {
        *number = f64::read(&properties.iter().rfind(|property| property.name == name)?.value)?;
    }
    properties.retain(|property| !names.contains(&property.name.as_str()));
    Some(numbers)
}

fn to_element(node: Node, is_cell: bool) -> Element {
    let mut element = Element::new(&node.tag);
    // A cell's tag is its type. Under a tag that names none, such as `Cell`, its `cellType` may.
    if is_cell
        && matches!(element.kind, Kind::Unknown { .. })
        && let Some(named) = node.properties.iter().find(|property| property.name.eq_ignore_ascii_case("cellType"))
        && let typed = Element::new(named.value.trim())
        && matches!(typed.kind, Kind::Text(_) | Kind::Barcode(_) | Kind::Qrcode(_) | Kind::Image(_))
    {
        element = typed;
    }
    let has = |name: &str| node.properties.iter().any(|property| property.name.eq_ignore_ascii_case(name));
    if let Kind::Date(date) = &mut element.kind {
        // A file that names one format shows only that; one that names neither shows the date.
        date.time_format.clear();
        if has("timeFormat") {
            date.date_format.clear();
        }
    }
    let sized = (has("width"), has("height"));
    // A file may have both, so `fontFamily` is kept, and stands in for a missing `fontName`.
    let family =
        node.properties.iter().find(|property| property.name == "fontFamily" && property.form != ExtraForm::Xml);
    let name = family.filter(|_| !has("fontName") && element.font().is_some());
    let name = name.map(|family| extra("fontName", family.value.clone(), family.form));
    element.extra = assign(element.fields(), node.properties.into_iter().chain(name).collect());
    let frame = &mut element.frame;
    match &mut element.kind {
        Kind::Table(table) => {
            table.cells = node.children.into_iter().map(|cell| to_element(cell, true)).collect();
            let (cols, rows) = table.size();
            let side = |inner: &[f64], count: i32, default: f64| {
                let count = f64::from(count);
                let sum = if inner.is_empty() { default * count } else { inner.iter().sum() };
                (sum + (count + 1.0) * table.line_width).clamp(0.0, 1e6)
            };
            if !sized.0 {
                frame.width = side(&table.col_width, cols, 8.0);
            }
            if !sized.1 {
                frame.height = side(&table.row_height, rows, 5.0);
            }
        }
        Kind::Barcode(barcode) => {
            if let Some([size]) = take_numbers(&mut element.extra, ["textHeight"]).filter(|[size]| *size > 0.0) {
                barcode.font.font_height = size;
            }
        }
        Kind::Line(_) => {
            if let Some([x1, y1, x2, y2]) = take_numbers(&mut element.extra, CORNERS) {
                let stored = corners(frame);
                let differs =
                    [x1, y1, x2, y2].iter().zip(stored).any(|(corner, stored)| (corner - stored).abs() > 2e-3);
                if differs && (x1 != x2 || y1 != y2) {
                    frame.x = x1.min(x2);
                    frame.y = y1.min(y2);
                    frame.width = rounded((x2 - x1).abs());
                    frame.height = rounded((y2 - y1).abs());
                }
            }
        }
        _ => {}
    }
    if is_cell {
        frame.x = 0.0;
        frame.y = 0.0;
        frame.width = 0.0;
        frame.height = 0.0;
    }
    element
}

fn rounded(mm: f64) -> f64 {
    ((mm * 1000.0).round() / 1000.0).clamp(-1e9, 1e9)
}

fn corners(frame: &Frame) -> [f64; 4] {
    [frame.x, frame.y, rounded(frame.x + frame.width), rounded(frame.y + frame.height)]
}

pub(super) fn to_output(document: &Document) -> Output {
    let mut document = document.clone();
    let elements = std::mem::take(&mut document.elements);
    let extra = std::mem::take(&mut document.extra);
    let mut root = output("LPAPI", document.all_fields(), Document::default().all_fields(), extra);
    root.children = Some(("Page", elements.into_iter().map(|element| from_element(element, false)).collect()));
    root
}

fn output(tag: &str, fields: Vec<Field>, defaults: Vec<Field>, mut extra: Vec<Extra>) -> Output {
    let mut properties = Vec::new();
    for (field, default) in fields.iter().zip(defaults) {
        let name = field.names[0];
        let value = field.slot.get();
        let is_default = value == default.slot.get();
        let unreadable = extra.iter().position(|kept| kept.form == ExtraForm::Unreadable && kept.name == name);
        let has_attribute = |kept: &Extra| xml::owned_attribute(&kept.name).is_some_and(|(owner, _)| owner == name);
        // An unreadable value goes back as it came, until the user sets that property.
        match unreadable.map(|index| extra.remove(index)) {
            Some(kept) if is_default => properties.push((name, Written::Text(kept.value))),
            _ if is_default && field.sparse && !extra.iter().any(has_attribute) => {}
            _ => properties.push((name, value)),
        }
    }
    Output { tag: tag.into(), properties, extra, children: None }
}

fn from_element(mut element: Element, is_cell: bool) -> Output {
    let tag = if xml::is_name(element.tag()) { element.tag().to_owned() } else { "Unknown".into() };
    let extra = std::mem::take(&mut element.extra);
    let mut defaults = Element::new(&tag);
    if is_cell {
        let frame = &mut element.frame;
        frame.x = 0.0;
        frame.y = 0.0;
        frame.width = defaults.frame.width;
        frame.height = defaults.frame.height;
    }
    let mut node = output(&tag, element.fields(), defaults.fields(), extra);
    if is_cell {
        node.properties.retain(|(name, value)| !BOX.contains(name) || matches!(value, Written::Text(_)));
    }
    match element.kind {
        Kind::Table(table) => {
            node.children = Some(("Cells", table.cells.into_iter().map(|cell| from_element(cell, true)).collect()));
        }
        Kind::Line(_) if !node.extra.iter().any(|kept| CORNERS.contains(&kept.name.as_str())) => {
            node.properties.extend(CORNERS.into_iter().zip(corners(&element.frame).map(|mm| mm.write())));
        }
        _ => {}
    }
    node
}
