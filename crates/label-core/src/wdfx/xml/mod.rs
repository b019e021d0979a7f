//! The XML syntax.

mod markup;
mod read;
mod write;

pub(super) use markup::markup_property;
pub(super) use read::{leaf, read};
pub(super) use write::write;

/// Carries, as JSON, a property that XML cannot hold: a structure, a control character, an odd name.
const ESCAPED: &str = "tagstockJson";
/// Text that stands directly in an element.
const OWN_TEXT: &str = "#text";
/// A comment in an element, or just before it.
const COMMENT: &str = "#comment";
/// As the owner of an attribute, the element's list: its `Page` or `Cells`.
const LIST: &str = "list";
/// The parser compares each attribute of a tag with all the others.
const MAX_ATTRIBUTES: usize = 200;

type XmlNode<'a> = roxmltree::Node<'a, 'a>;

fn own_text(element: XmlNode) -> String {
    element.children().filter(|child| child.is_text()).filter_map(|child| child.text()).collect()
}

fn is_xml_char(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// Whether a name can stand as a tag or an attribute.
pub(super) fn is_name(name: &str) -> bool {
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte) || !byte.is_ascii());
    plain && name != "xmlns" && roxmltree::Document::parse(&format!("<{name}/>")).is_ok()
}

/// An attribute of the list, or of a property that we know, is kept as `#owner@attribute`. This gives the two.
pub(super) fn owned_attribute(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix('#')?.split_once('@')
}

/// Where a kept property stands among the others: XML has places of its own for some.
pub(super) fn place(name: &str) -> (u8, &str) {
    match owned_attribute(name) {
        Some((LIST, _)) => (2, ""),
        Some(_) => (3, name),
        None => (u8::from(name != COMMENT), ""),
    }
}
