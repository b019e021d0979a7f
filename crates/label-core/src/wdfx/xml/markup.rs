//! Markup that is kept as it is, without being understood.

use std::fmt::Write;

use super::XmlNode;
use super::read::parse;
use crate::document::{Extra, ExtraForm};
use crate::wdfx::extra;

/// Writes an element so that it stands alone: each namespace is declared where it is used.
pub fn write_markup(out: &mut String, element: XmlNode, inherited: &str) {
    let name = element.tag_name().name();
    let namespace = element.tag_name().namespace().unwrap_or("");
    let _ = write!(out, "<{name}");
    if namespace != inherited {
        write_attribute(out, "xmlns", namespace);
    }
    for (index, attribute) in element.attributes().enumerate() {
        let prefix = match attribute.namespace() {
            None => String::new(),
            Some(roxmltree::NS_XML_URI) => "xml:".into(),
            Some(uri) => {
                write_attribute(out, &format!("xmlns:n{index}"), uri);
                format!("n{index}:")
            }
        };
        write_attribute(out, &format!("{prefix}{}", attribute.name()), attribute.value());
    }
    out.push('>');
    for child in element.children() {
        if child.is_element() {
            write_markup(out, child, namespace);
        } else if child.is_text() {
            escape(out, child.text().unwrap_or(""), false);
        } else if child.is_comment() {
            let _ = write!(out, "<!--{}-->", child.text().unwrap_or(""));
        }
    }
    let _ = write!(out, "</{name}>");
}

/// Markup as a property, if it is one well-formed element.
pub fn markup_property(markup: &str) -> Option<Extra> {
    let tree = parse(markup).ok()?;
    let mut clean = String::new();
    write_markup(&mut clean, tree.root_element(), "");
    Some(extra(tree.root_element().tag_name().name(), clean, ExtraForm::Xml))
}

pub fn escape(out: &mut String, text: &str, in_attribute: bool) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\r' => out.push_str("&#13;"),
            '"' | '\n' | '\t' if in_attribute => out.push_str(&format!("&#{};", c as u32)),
            _ => out.push(c),
        }
    }
}

pub fn write_attribute(out: &mut String, name: &str, value: &str) {
    let _ = write!(out, " {name}=\"");
    escape(out, value, true);
    out.push('"');
}
