//! From nodes to XML.

use std::fmt::Write;

use super::markup::{escape, markup_property, write_attribute};
use super::{COMMENT, ESCAPED, MAX_ATTRIBUTES, OF_LIST, OWN_TEXT, is_name, is_xml_char};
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
}

impl<'a> Attributes<'a> {
    /// Whether the tag can hold it.
    fn add(&mut self, name: &'a str, value: &str) -> bool {
        let fits = self.names.len() < MAX_ATTRIBUTES && is_name(name) && !self.names.contains(&name);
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
    let (indent, inner) = ("    ".repeat(depth), "    ".repeat(depth + 1));
    let (mut own, mut of_list) = (Attributes::default(), Attributes::default());
    let (mut comments, mut body) = (String::new(), String::new());
    for (name, value) in &node.properties {
        body.push_str(&inner);
        match value {
            Written::Text(text) | Written::Number(text) => write_property(&mut body, name, text),
            Written::Bool(value) => write_property(&mut body, name, booleans[usize::from(*value)]),
        }
        body.push('\n');
    }
    for Extra { name, value, form } in &node.extra {
        let fits = value.chars().all(is_xml_char);
        let list_name = name.strip_prefix(OF_LIST).filter(|_| node.children.is_some());
        let placed = match form {
            _ if !fits => false,
            ExtraForm::Attribute => own.add(name, value),
            ExtraForm::Text if name == COMMENT && is_comment(value) => {
                writeln!(comments, "{inner}<!--{value}-->").is_ok()
            }
            ExtraForm::Text => list_name.is_some_and(|name| of_list.add(name, value)),
            _ => false,
        };
        if placed {
            continue;
        }
        body.push_str(&inner);
        match form {
            ExtraForm::Xml if let Some(markup) = markup_property(value) => body.push_str(&markup.value),
            ExtraForm::Json if json::value(value).is_some() => {
                write_escaped(&mut body, name, value);
            }
            _ if name == OWN_TEXT && fits && !value.is_empty() && value.trim() == value => {
                escape(&mut body, value, false)
            }
            _ => write_property(&mut body, name, value),
        }
        body.push('\n');
    }
    let _ = write!(out, "{indent}<{}{}>\n{comments}{body}", node.tag, own.text);
    if let Some((list, children)) = &node.children {
        let _ = writeln!(out, "{inner}<{list}{}>", of_list.text);
        children.iter().for_each(|child| write_node(out, child, depth + 2, booleans));
        let _ = writeln!(out, "{inner}</{list}>");
    }
    let _ = writeln!(out, "{indent}</{}>", node.tag);
}

fn write_property(out: &mut String, name: &str, text: &str) {
    let is_list = name.eq_ignore_ascii_case("page") || name.eq_ignore_ascii_case("cells");
    if is_list || !is_name(name) || !text.chars().all(is_xml_char) {
        return write_escaped(out, name, &serde_json::Value::from(text).to_string());
    }
    let _ = write!(out, "<{name}>");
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
