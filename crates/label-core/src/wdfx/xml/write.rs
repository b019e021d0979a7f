//! From nodes to XML.

use std::fmt::Write;

use super::markup::{escape, markup_property, write_attribute};
use super::{COMMENT, ESCAPED, LIST, MAX_ATTRIBUTES, OWN_TEXT, is_name, is_xml_char, owned_attribute};
use crate::document::{Extra, ExtraForm, Written};
use crate::wdfx::{Output, json};

pub fn write(root: &Output, yes_no: bool) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
    write_node(&mut out, root, 0, if yes_no { ["no", "yes"] } else { ["false", "true"] });
    out
}

/// Those of one tag.
#[derive(Default)]
struct Attributes<'a> {
    names: Vec<&'a str>,
    text: String,
    closed: bool,
}

impl<'a> Attributes<'a> {
    /// Whether the tag can hold it.
    fn add(&mut self, name: &'a str, value: &str) -> bool {
        let fits = !self.closed && self.names.len() < MAX_ATTRIBUTES && is_name(name) && !self.names.contains(&name);
        if fits {
            write_attribute(&mut self.text, name, value);
            self.names.push(name);
        }
        fits
    }
}

fn is_comment(text: &str) -> bool {
    !text.contains("--") && !text.ends_with('-') && !text.contains('\r')
}

fn write_node(out: &mut String, node: &Output, depth: usize, booleans: [&str; 2]) {
    let indent = "    ".repeat(depth);
    let inner = "    ".repeat(depth + 1);
    let mut own = Attributes::default();
    let mut of_list = Attributes::default();
    let mut known: Vec<(&str, &str, Attributes)> = Vec::new();
    for (name, value) in &node.properties {
        let text = match value {
            Written::Text(text) | Written::Number(text) => text,
            Written::Bool(value) => booleans[usize::from(*value)],
        };
        // A value that has to be escaped gets no tag of its own, so it cannot carry attributes.
        known.push((name, text, Attributes { closed: !text.chars().all(is_xml_char), ..Attributes::default() }));
    }
    let mut comments = String::new();
    let mut kept = String::new();
    for Extra { name, value, form } in &node.extra {
        let fits = value.chars().all(is_xml_char);
        let placed = match (form, owned_attribute(name)) {
            _ if !fits => false,
            (ExtraForm::Attribute, _) => own.add(name, value),
            (ExtraForm::Text, _) if name == COMMENT && is_comment(value) => {
                writeln!(comments, "{inner}<!--{value}-->").is_ok()
            }
            (ExtraForm::Text, Some((LIST, name))) => node.children.is_some() && of_list.add(name, value),
            (ExtraForm::Text, Some((owner, name))) => {
                known.iter_mut().any(|(tag, _, attributes)| *tag == owner && attributes.add(name, value))
            }
            _ => false,
        };
        if placed {
            continue;
        }
        kept.push_str(&inner);
        match form {
            ExtraForm::Xml if let Some(markup) = markup_property(value) => kept.push_str(&markup.value),
            ExtraForm::Json if json::value(value).is_some() => write_escaped(&mut kept, name, value),
            _ if name == OWN_TEXT && fits && !value.is_empty() && value.trim() == value => {
                escape(&mut kept, value, false)
            }
            _ => write_property(&mut kept, name, "", value),
        }
        kept.push('\n');
    }
    let _ = write!(out, "{indent}<{}{}>\n{comments}", node.tag, own.text);
    for (name, text, attributes) in known {
        out.push_str(&inner);
        write_property(out, name, &attributes.text, text);
        out.push('\n');
    }
    out.push_str(&kept);
    if let Some((list, children)) = &node.children {
        let _ = writeln!(out, "{inner}<{list}{}>", of_list.text);
        children.iter().for_each(|child| write_node(out, child, depth + 2, booleans));
        let _ = writeln!(out, "{inner}</{list}>");
    }
    let _ = writeln!(out, "{indent}</{}>", node.tag);
}

fn write_property(out: &mut String, name: &str, attributes: &str, text: &str) {
    let is_list = name.eq_ignore_ascii_case("page") || name.eq_ignore_ascii_case("cells");
    if is_list || !is_name(name) || !text.chars().all(is_xml_char) {
        return write_escaped(out, name, &serde_json::Value::from(text).to_string());
    }
    let _ = write!(out, "<{name}{attributes}>");
    escape(out, text, false);
    let _ = write!(out, "</{name}>");
}

fn write_escaped(out: &mut String, name: &str, json: &str) {
    let _ = write!(out, "<{ESCAPED}");
    write_attribute(out, "name", &name.replace(|c| !is_xml_char(c), "\u{fffd}"));
    out.push('>');
    escape(out, &json.replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff"), false);
    let _ = write!(out, "</{ESCAPED}>");
}
