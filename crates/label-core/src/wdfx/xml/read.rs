//! From XML to nodes.

use super::markup::write_markup;
use super::{COMMENT, ESCAPED, LIST, MAX_ATTRIBUTES, OWN_TEXT, XmlNode, own_text};
use crate::document::{Extra, ExtraForm};
use crate::report::{Refusal, RefusalCode};
use crate::wdfx::{Budget, Node, extra, is_root_tag, json, list_tag, too_large};

const MAX_NAMESPACES: usize = 200;

pub fn read(text: &str) -> Result<Node, Refusal> {
    let tree = parse(text)?;
    let root = tree.root_element();
    let tag = root.tag_name().name();
    let other = match tag {
        _ if root.descendants().any(|node| node.has_tag_name("WdPage")) => "Labelife (.aml)",
        _ if is_root_tag(tag) => return Ok(node(root, true, comments(tree.root().children()).collect())),
        "BarTender" => "BarTender",
        "DieCutLabel" | "DesktopLabel" | "ContinuousLabel" => "DYMO",
        "Glabels-document" => "gLabels",
        "svg" => "SVG",
        "html" => "HTML",
        _ => return Err(Refusal::new(RefusalCode::NotATemplate, format!("its root is <{tag}>, not <LPAPI>"))),
    };
    Err(Refusal::new(RefusalCode::OtherFormat, other))
}

/// If the markup is one element with no others in it: its text, and its attributes and comments as those of `owner`.
pub fn leaf(markup: &str, owner: &str) -> Option<(String, Vec<Extra>)> {
    let tree = parse(markup).ok()?;
    let root = tree.root_element();
    let kept = attributes(root, Some(owner)).chain(comments(root.children()));
    (!root.children().any(|child| child.is_element())).then(|| (own_text(root), kept.collect()))
}

pub fn parse(text: &str) -> Result<roxmltree::Document<'_>, Refusal> {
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
    let mut budget = Budget::default();
    let mut rest = text;
    let mut namespaces = 0;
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
        let mut quote = None;
        let mut attributes = 0;
        let mut end = tag.len();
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

fn comments<'a>(nodes: impl Iterator<Item = XmlNode<'a>>) -> impl Iterator<Item = Extra> {
    let text = |node: XmlNode| node.text().unwrap_or("").replace('\r', "");
    nodes.filter(XmlNode::is_comment).map(move |node| extra(COMMENT, text(node), ExtraForm::Text))
}

/// One in a namespace is named `{uri}name`, which no field is.
fn attributes<'a>(element: XmlNode<'a>, owner: Option<&str>) -> impl Iterator<Item = Extra> + use<'a> {
    let prefix = owner.map(|owner| format!("#{owner}@")).unwrap_or_default();
    element.attributes().map(move |attribute| {
        let namespace = attribute.namespace().map(|uri| format!("{{{uri}}}")).unwrap_or_default();
        let form = if prefix.is_empty() && namespace.is_empty() { ExtraForm::Attribute } else { ExtraForm::Text };
        extra(&format!("{prefix}{namespace}{}", attribute.name()), attribute.value(), form)
    })
}

/// `properties` are the comments that stood before it.
fn node(element: XmlNode, is_root: bool, properties: Vec<Extra>) -> Node {
    let mut node = Node { tag: element.tag_name().name().into(), properties, children: Vec::new() };
    let list = list_tag(&node.tag, is_root);
    let is_list = |child: &XmlNode| list.is_some_and(|list| child.tag_name().name().eq_ignore_ascii_case(list));
    // As in the vendor's readers, the last list counts. Earlier ones are kept as markup.
    let list = element.children().rfind(is_list);
    node.properties.extend(attributes(element, None).chain(comments(element.children())));
    let text = own_text(element);
    if !text.trim().is_empty() {
        node.properties.push(extra(OWN_TEXT, text.trim(), ExtraForm::Text));
    }
    for child in element.children().filter(XmlNode::is_element) {
        let name = child.tag_name().name();
        if Some(child) == list {
            let mut before = Vec::new();
            for item in child.children() {
                before.extend(comments(std::iter::once(item)));
                if item.is_element() {
                    node.children.push(self::node(item, false, std::mem::take(&mut before)));
                }
            }
            node.properties.extend(attributes(child, Some(LIST)).chain(before));
        } else if let (ESCAPED, Some(name)) = (name, child.attribute("name"))
            && let Some(value) = json::value(&own_text(child))
        {
            node.properties.push(json::property(name, value));
        } else if is_plain(child) && child.tag_name().namespace() == element.tag_name().namespace() && !is_list(&child)
        {
            node.properties.push(extra(name, own_text(child), ExtraForm::Text));
            node.properties.extend(comments(child.children()));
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
