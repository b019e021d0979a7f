//! The JSON syntax: the XML's names, with each tag in `layerClass`.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::{Budget, MAX_DEPTH, MAX_VALUES, Node, Output, extra, is_root_tag, list_tag, xml};
use crate::document::{Extra, ExtraForm, Written};
use crate::report::{Refusal, RefusalCode};

/// Lists the unknown properties that a JSON key cannot carry: markup, attributes, repeated names.
const KEPT_PROPERTIES_KEY: &str = "tagstockKept";

pub(super) fn read(text: &str) -> Result<Node, Refusal> {
    measure(text, 0)?;
    let root: Map<String, Value> = serde_json::from_str(&quote_long_numbers(text))
        .map_err(|error| Refusal::new(RefusalCode::Malformed, error.to_string()))?;
    let recognised = match root.get("layerClass") {
        Some(tag) => tag.as_str().is_some_and(is_root_tag),
        None => root.iter().any(|(name, value)| name.eq_ignore_ascii_case("page") && value.is_array()),
    };
    if !recognised {
        return Err(Refusal::new(RefusalCode::NotATemplate, "its layerClass is not LPAPI"));
    }
    node(root, true)
}

/// Checks the limits without building anything.
fn measure(text: &str, depth: usize) -> Result<(), Refusal> {
    let mut budget = Budget { depth, values: 0 };
    let mut in_string = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            _ if in_string => {}
            b'[' | b'{' => budget.value().and(budget.enter())?,
            b']' | b'}' => budget.leave(),
            b',' => budget.value()?,
            _ => {}
        }
    }
    Ok(())
}

/// A whole number beyond 64 bits is a code, such as an EPC. The parser would round it, so it is read as text.
fn quote_long_numbers(text: &str) -> Cow<'_, str> {
    let mut quoted = String::new();
    let mut copied = 0;
    let mut at = 0;
    let mut in_string = false;
    let bytes = text.as_bytes();
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => at += 1,
            b'-' | b'0'..=b'9' if !in_string => {
                at += bytes[at..].iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
                let number = &text[start..at];
                if number.bytes().all(|byte| byte.is_ascii_digit()) && number.parse::<u64>().is_err() {
                    quoted.extend([&text[copied..start], "\"", number, "\""]);
                    copied = at;
                }
            }
            _ => {}
        }
    }
    if copied == 0 { text.into() } else { (quoted + &text[copied..]).into() }
}

pub(super) fn property(name: &str, value: Value) -> Extra {
    match value {
        Value::String(text) => extra(name, text, ExtraForm::Text),
        other => extra(name, other.to_string(), ExtraForm::Json),
    }
}

fn node(object: Map<String, Value>, is_root: bool) -> Result<Node, Refusal> {
    let malformed = |cause: String| Refusal::new(RefusalCode::Malformed, cause);
    let tag = match object.get("layerClass").and_then(Value::as_str) {
        _ if is_root => "LPAPI",
        Some(tag) if xml::is_name(tag) => tag,
        _ => return Err(malformed("an element has no usable layerClass".into())),
    };
    let mut node = Node { tag: tag.into(), ..Node::default() };
    let list = list_tag(tag, is_root);
    for (name, value) in object {
        match value {
            _ if name == "layerClass" => {}
            _ if list.is_some_and(|list| name.eq_ignore_ascii_case(list)) => {
                let items = match value {
                    Value::Array(items) => items,
                    Value::Null => Vec::new(),
                    _ => return Err(malformed(format!("{name} is not a list"))),
                };
                for item in items {
                    let Value::Object(item) = item else {
                        return Err(malformed(format!("{name} holds a non-element")));
                    };
                    node.children.push(self::node(item, false)?);
                }
            }
            _ if name == KEPT_PROPERTIES_KEY
                && let Ok(kept) = serde_json::from_value::<Vec<Extra>>(value.clone()) =>
            {
                node.properties.extend(kept.into_iter().map(checked));
            }
            _ => node.properties.push(property(&name, value)),
        }
    }
    Ok(node)
}

/// A kept property whose value is not what its form claims is plain text.
fn checked(kept: Extra) -> Extra {
    let sound = match kept.form {
        ExtraForm::Xml => xml::markup_property(&kept.value),
        ExtraForm::Json => value(&kept.value).map(|value| property(&kept.name, value)),
        ExtraForm::Attribute if xml::is_name(&kept.name) => return kept,
        _ => None,
    };
    sound.unwrap_or(Extra { form: ExtraForm::Text, ..kept })
}

pub(super) fn write(root: &Output) -> String {
    format!("{:#}\n", object(root))
}

/// Embedded rows as the list that the vendor's JSON has, if reading that list back gives this very text.
fn rows(text: &str) -> Option<Value> {
    let rows = value(text).filter(|rows| rows.is_array() && text.matches([',', '[', '{']).count() < MAX_VALUES / 4)?;
    (rows.to_string().as_str() == text).then_some(rows)
}

/// A JSON value that is within the limits, with room to stand in a file.
pub(super) fn value(text: &str) -> Option<Value> {
    measure(text, MAX_DEPTH / 2).ok().and_then(|()| serde_json::from_str(text).ok())
}

fn object(node: &Output) -> Value {
    let parsed = |text: &str| value(text).unwrap_or_else(|| Value::from(text));
    let mut object = Map::new();
    object.insert("layerClass".into(), node.tag.as_str().into());
    for (name, value) in &node.properties {
        let value = match value {
            Written::Text(text)
                if *name == "dataFile"
                    && let Some(rows) = rows(text) =>
            {
                rows
            }
            Written::Text(text) => text.as_str().into(),
            Written::Number(text) => parsed(text),
            Written::Bool(value) => (*value).into(),
        };
        object.insert((*name).into(), value);
    }
    let mut kept = Vec::new();
    for property in &node.extra {
        let name = &property.name;
        let is_list = node.children.as_ref().is_some_and(|(list, _)| name.eq_ignore_ascii_case(list));
        match property.form {
            _ if is_list || name == KEPT_PROPERTIES_KEY || object.contains_key(name) => kept.push(property),
            ExtraForm::Xml | ExtraForm::Attribute => kept.push(property),
            ExtraForm::Json => _ = object.insert(name.clone(), parsed(&property.value)),
            ExtraForm::Text | ExtraForm::Unreadable => _ = object.insert(name.clone(), property.value.as_str().into()),
        }
    }
    if !kept.is_empty() {
        object.insert(KEPT_PROPERTIES_KEY.into(), serde_json::to_value(kept).unwrap_or_default());
    }
    if let Some((list, children)) = &node.children {
        object.insert((*list).into(), children.iter().map(self::object).collect());
    }
    object.into()
}
