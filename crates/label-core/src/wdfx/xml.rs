//! The XML syntax.

use std::fmt::Write;

use super::{Budget, Node, Output, extra, is_root_tag, list_tag, too_large};
use crate::document::{Extra, ExtraForm, Written};
use crate::report::{Refusal, RefusalCode};

/// Carries, as JSON, a property that XML cannot hold: a structure, a control character, an odd name.
const ESCAPED: &str = "tagstockJson";
/// Text that stands directly in an element.
pub(super) const OWN_TEXT: &str = "#text";
/// The parser compares each attribute of a tag with all the others.
const MAX_ATTRIBUTES: usize = 200;
const MAX_NAMESPACES: usize = 200;

type XmlNode<'a> = roxmltree::Node<'a, 'a>;

pub(super) fn read(text: &str) -> Result<Node, Refusal> {
    let tree = parse(text)?;
    let root = tree.root_element();
    let tag = root.tag_name().name();
    let other = match tag {
        _ if root.descendants().any(|node| node.has_tag_name("WdPage")) => "Labelife (.aml)",
        _ if is_root_tag(tag) => return Ok(node(root, true)),
        "BarTender" => "BarTender",
        "DieCutLabel" | "DesktopLabel" | "ContinuousLabel" => "DYMO",
        "Glabels-document" => "gLabels",
        "svg" => "SVG",
        "html" => "HTML",
        _ => return Err(Refusal::new(RefusalCode::NotATemplate, format!("its root is <{tag}>, not <LPAPI>"))),
    };
    Err(Refusal::new(RefusalCode::OtherFormat, other))
}

fn parse(text: &str) -> Result<roxmltree::Document<'_>, Refusal> {
    measure(text)?;
    roxmltree::Document::parse(text).map_err(|error| {
        let cause = match error {
            roxmltree::Error::DtdDetected => "it has a DOCTYPE, which no label has and which is not read".into(),
            _ => error.to_string(),
        };
        Refusal::new(RefusalCode::Malformed, cause)
    })
}

/// Checks the limits without building anything.
fn measure(text: &str) -> Result<(), Refusal> {
    let (mut budget, mut rest, mut namespaces) = (Budget::default(), text, 0);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">"), ("/", ">")];
        if let Some((start, end)) = skipped.iter().find(|(start, _)| tag.starts_with(start)) {
            if *start == "/" {
                budget.leave()
            } else {
                budget.value()?
            }
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        budget.value()?;
        budget.enter()?;
        let (mut quote, mut attributes, mut end) = (None, 0, tag.len());
        for (at, byte) in tag.bytes().enumerate() {
            match (quote, byte) {
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'=') => {
                    attributes += 1;
                    budget.value()?;
                }
                (None, b'x') if tag[at..].starts_with("xmlns") => namespaces += 1,
                (None, b'>') => {
                    end = at;
                    break;
                }
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
        }
        if attributes > MAX_ATTRIBUTES || namespaces > MAX_NAMESPACES {
            return Err(too_large(format!("it has more than {MAX_ATTRIBUTES} attributes on a tag, or namespaces")));
        }
        if tag[..end].ends_with('/') {
            budget.leave();
        }
        rest = &tag[end..];
    }
    Ok(())
}

fn own_text(element: XmlNode) -> String {
    element.children().filter(|child| child.is_text()).filter_map(|child| child.text()).collect()
}

fn node(element: XmlNode, is_root: bool) -> Node {
    let mut node = Node { tag: element.tag_name().name().into(), ..Node::default() };
    let list = list_tag(&node.tag, is_root);
    let is_list = |child: &XmlNode| list.is_some_and(|list| child.tag_name().name().eq_ignore_ascii_case(list));
    // As in the vendor's readers, the last list counts. Earlier ones are kept as markup.
    let list = element.children().rfind(is_list);
    for attribute in element.attributes().filter(|attribute| attribute.namespace().is_none()) {
        node.properties.push(extra(attribute.name(), attribute.value(), ExtraForm::Attribute));
    }
    let text = own_text(element);
    if !text.trim().is_empty() {
        node.properties.push(extra(OWN_TEXT, text.trim(), ExtraForm::Text));
    }
    for child in element.children().filter(XmlNode::is_element) {
        let name = child.tag_name().name();
        if Some(child) == list {
            node.children = child.children().filter(XmlNode::is_element).map(|item| self::node(item, false)).collect();
        } else if let (ESCAPED, Some(name)) = (name, child.attribute("name"))
            && let Some(value) = super::json::value(&own_text(child))
        {
            node.properties.push(super::json::property(name, value));
        } else if is_plain(child) && child.tag_name().namespace() == element.tag_name().namespace() && !is_list(&child)
        {
            node.properties.push(extra(name, own_text(child), ExtraForm::Text));
        } else {
            let mut markup = String::new();
            write_markup(&mut markup, child, "");
            node.properties.push(extra(name, markup, ExtraForm::Xml));
        }
    }
    node
}

fn is_plain(element: XmlNode) -> bool {
    element.attributes().len() == 0 && !element.children().any(|child| child.is_element())
}

/// Writes an element so that it stands alone: each namespace is declared where it is used.
fn write_markup(out: &mut String, element: XmlNode, inherited: &str) {
    let (name, namespace) = (element.tag_name().name(), element.tag_name().namespace().unwrap_or(""));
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
        }
    }
    let _ = write!(out, "</{name}>");
}

/// The text of markup that is one element with no others in it.
pub(super) fn leaf_text(markup: &str) -> Option<String> {
    let tree = parse(markup).ok()?;
    let root = tree.root_element();
    (!root.children().any(|child| child.is_element())).then(|| own_text(root))
}

/// Markup as a property, if it is one well-formed element.
pub(super) fn markup_property(markup: &str) -> Option<Extra> {
    let tree = parse(markup).ok()?;
    let mut clean = String::new();
    write_markup(&mut clean, tree.root_element(), "");
    Some(extra(tree.root_element().tag_name().name(), clean, ExtraForm::Xml))
}

fn escape(out: &mut String, text: &str, in_attribute: bool) {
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

fn write_attribute(out: &mut String, name: &str, value: &str) {
    let _ = write!(out, " {name}=\"");
    escape(out, value, true);
    out.push('"');
}

fn is_xml_char(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// Whether a name can stand as a tag or an attribute.
pub(super) fn is_name(name: &str) -> bool {
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte) || !byte.is_ascii());
    plain && name != "xmlns" && roxmltree::Document::parse(&format!("<{name}/>")).is_ok()
}

pub(super) fn write(root: &Output, yes_no: bool) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
    write_node(&mut out, root, 0, if yes_no { ["no", "yes"] } else { ["false", "true"] });
    out
}

fn write_node(out: &mut String, node: &Output, depth: usize, booleans: [&str; 2]) {
    let (indent, inner) = ("    ".repeat(depth), "    ".repeat(depth + 1));
    let _ = write!(out, "{indent}<{}", node.tag);
    let mut attributes: Vec<&str> = Vec::new();
    let mut body = String::new();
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
        if *form == ExtraForm::Attribute
            && fits
            && attributes.len() < MAX_ATTRIBUTES
            && is_name(name)
            && !attributes.contains(&name.as_str())
        {
            write_attribute(out, name, value);
            attributes.push(name);
            continue;
        }
        body.push_str(&inner);
        match form {
            ExtraForm::Xml if let Some(markup) = markup_property(value) => body.push_str(&markup.value),
            ExtraForm::Json if super::json::value(value).is_some() => {
                write_escaped(&mut body, name, value);
            }
            _ if name == OWN_TEXT && fits && !value.is_empty() && value.trim() == value => {
                escape(&mut body, value, false)
            }
            _ => write_property(&mut body, name, value),
        }
        body.push('\n');
    }
    let _ = write!(out, ">\n{body}");
    if let Some((list, children)) = &node.children {
        let _ = writeln!(out, "{inner}<{list}>");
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
