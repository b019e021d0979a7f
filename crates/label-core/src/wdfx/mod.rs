//! Reading and writing templates: .wdfx, which is XML, and its JSON form.
//! Aliases and dialects end here, and what is not understood is kept.

mod json;
mod mapping;
mod xml;

use crate::document::{Document, Extra, ExtraForm, Written};
use crate::report::{Refusal, RefusalCode};

/// The longest file, in bytes of UTF-8.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most elements on a label, table cells included.
pub const MAX_ELEMENTS: usize = 5000;
/// Real files nest six deep.
const MAX_DEPTH: usize = 32;
/// The most tags, or JSON values, in a file: forty for each element.
const MAX_VALUES: usize = 200_000;
/// The most characters that JSON must escape, which takes far longer than copying. The most embedded rows have 2 million.
const MAX_ESCAPES: usize = 2_500_000;

/// A label or an element as either syntax has it, before any name is understood.
#[derive(Debug, Default)]
struct Node {
    tag: String,
    properties: Vec<Extra>,
    /// The page's elements, or a table's cells.
    children: Vec<Node>,
}

/// The same on its way out.
struct Output {
    tag: String,
    properties: Vec<(&'static str, Written)>,
    extra: Vec<Extra>,
    /// The name of the list, and the list.
    children: Option<(&'static str, Vec<Output>)>,
}

/// Reads a .wdfx file or its JSON form.
pub fn read(text: &str) -> Result<Document, Refusal> {
    if text.len() > MAX_FILE_BYTES {
        return Err(too_large(format!("it is larger than {} MB", MAX_FILE_BYTES >> 20)));
    }
    let text = text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_ascii_whitespace());
    let root = match text.as_bytes() {
        [b'<', ..] => xml::read(text)?,
        [b'{', ..] => json::read(text)?,
        [] => return Err(Refusal::new(RefusalCode::NotATemplate, "the file is empty")),
        [b'%', b'P', b'D', b'F', ..] => return Err(Refusal::new(RefusalCode::OtherFormat, "PDF")),
        [b'P', b'K', 3, 4, ..] => return Err(Refusal::new(RefusalCode::OtherFormat, "ZIP or Office")),
        [b'^', b'X', b'A', ..] => return Err(Refusal::new(RefusalCode::OtherFormat, "ZPL")),
        _ => return Err(Refusal::new(RefusalCode::NotATemplate, "it is neither XML nor a JSON object")),
    };
    if count(&root.children) > MAX_ELEMENTS {
        return Err(too_many_elements());
    }
    if escapes(&root) > MAX_ESCAPES {
        return Err(too_large(format!("it has more than {MAX_ESCAPES} quotation marks, backslashes and line breaks")));
    }
    Ok(mapping::to_document(root))
}

/// The document as a .wdfx file.
pub fn to_xml(document: &Document) -> String {
    xml::write(&mapping::to_output(document), document.version.trim() == "1.3")
}

/// The document in the JSON form.
pub fn to_json(document: &Document) -> String {
    json::write(&mapping::to_output(document))
}

fn count(nodes: &[Node]) -> usize {
    nodes.iter().map(|node| 1 + count(&node.children)).sum()
}

fn escapes(node: &Node) -> usize {
    let bytes = node.properties.iter().flat_map(|property| property.value.bytes());
    bytes.filter(|byte| matches!(byte, b'"' | b'\\' | ..b' ')).count()
        + node.children.iter().map(escapes).sum::<usize>()
}

fn too_large(limit: String) -> Refusal {
    Refusal::new(RefusalCode::TooLarge, limit)
}

pub(crate) fn too_many_elements() -> Refusal {
    too_large(format!("it has more than {MAX_ELEMENTS} elements and cells"))
}

/// Counts what a parser is about to build, so that a hostile file is refused before it costs stack or memory.
#[derive(Default)]
struct Budget {
    depth: usize,
    values: usize,
}

impl Budget {
    fn value(&mut self) -> Result<(), Refusal> {
        self.values += 1;
        if self.values > MAX_VALUES { Err(too_large(format!("it has more than {MAX_VALUES} values"))) } else { Ok(()) }
    }

    fn enter(&mut self) -> Result<(), Refusal> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(too_large(format!("it nests more than {MAX_DEPTH} deep"))) } else { Ok(()) }
    }

    fn leave(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }
}

/// The tag of the list that a node of this tag holds, if any.
fn list_tag(tag: &str, is_root: bool) -> Option<&'static str> {
    if is_root { Some("Page") } else { tag.eq_ignore_ascii_case("table").then_some("Cells") }
}

fn is_root_tag(tag: &str) -> bool {
    tag.eq_ignore_ascii_case("LPAPI") || tag.eq_ignore_ascii_case("LabelPrintAPI")
}

fn extra(name: &str, value: impl Into<String>, form: ExtraForm) -> Extra {
    Extra { name: name.into(), value: value.into(), form }
}
