use std::cell::RefCell;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{json, parse};
use crate::design::{Designer, View};
use crate::image::{ImageError, Picture};
use crate::label::Options;
use crate::pictures::Pictures;
use crate::report::{Layout, Need, Refusal, RefusalCode, Warning};
use crate::text::{self, Fonts};

/// Follows each value of a packed row.
const SEPARATOR: char = '\u{ffff}';
/// The value of a column that a row lacks.
const ABSENT: &str = "\u{fffe}";
/// A batch ends once it has this many bytes of dots.
const BATCH_BYTES: usize = 1 << 20;
/// An SVG may be refused only after much work, so a page can afford few such.
const REFUSED_SVG_WORK: u64 = 150_000_000;

thread_local! {
    /// Fonts are large, so all labels share them.
    static FONTS: RefCell<Fonts> = RefCell::default();
}

/// Supplies a font that a render asked for.
#[wasm_bindgen(js_name = addFont)]
pub fn add_font(id: &str, bytes: Vec<u8>) -> Result<(), Refusal> {
    FONTS.with_borrow_mut(|fonts| fonts.add(id, bytes))
}

/// A font that has been supplied, with its slices so far.
#[wasm_bindgen(js_name = fontFile)]
pub fn font_file(id: &str) -> Vec<u8> {
    FONTS.with_borrow(|fonts| fonts.file(id).unwrap_or_default().into())
}

/// A font file's family and style.
#[wasm_bindgen(js_name = inspectFont)]
pub fn inspect_font(bytes: &[u8]) -> Result<String, Refusal> {
    text::inspect_font(bytes).map(|info| json(&info))
}

/// The pages of one call, whose dots lie one after another at `address` until the next.
#[derive(Serialize, Tsify)]
struct Batch {
    /// Width, height, copies, whether the dots without the mirror follow, and warnings.
    pages: Vec<(u32, u32, u32, bool, Vec<Warning>)>,
    address: usize,
    /// Why it stopped early, if the host can help.
    need: Option<Need>,
}

/// The designer's page, whose pixels lie at `address` until the next call.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
enum Design {
    Drawn { layout: Box<Layout>, width: u32, height: u32, address: usize },
    Pending(Need),
}

fn values(packed: &str) -> Vec<Option<&str>> {
    packed.split_terminator(SEPARATOR).map(|value| (value != ABSENT).then_some(value)).collect()
}

fn prepared(designer: &mut Option<Designer>) -> Result<&mut Designer, Refusal> {
    designer.as_mut().ok_or_else(|| Refusal::new(RefusalCode::BadOption, "no document is prepared"))
}

/// Renders one document at a time, and keeps its pictures from one document to the next.
#[wasm_bindgen]
#[derive(Default)]
pub struct Renderer {
    designer: Option<Designer>,
    pictures: Pictures,
    output: Vec<u8>,
}

#[wasm_bindgen]
impl Renderer {
    /// One with no document yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a document and its options, and gives the label's summary.
    pub fn prepare(&mut self, document: &str, options: &str) -> Result<String, Refusal> {
        let options: Options = parse(options, RefusalCode::BadOption)?;
        let document = parse(document, RefusalCode::Malformed)?;
        let designer = FONTS.with_borrow_mut(|fonts| Designer::new(document, &options, fonts))?;
        Ok(json(self.designer.insert(designer).label().summary()))
    }

    /// Renders up to `count` pages from packed rows, or without data, and gives a `Batch`.
    pub fn render(&mut self, rows: Option<String>, count: u32, first: u32, keep_dots: bool) -> Result<String, Refusal> {
        let label = prepared(&mut self.designer)?.label();
        let values = rows.as_deref().map(values);
        let length = label.row_length();
        let mut batch = Batch { pages: Vec::with_capacity(count as usize), address: 0, need: None };
        let mut bytes = 0;
        self.output.clear();
        FONTS.with_borrow_mut(|fonts| {
            for at in 0..count {
                let row = values.as_ref().map(|values| values.get(at as usize * length..).unwrap_or_default());
                let page = match label.render(row, first.saturating_add(at), fonts, &mut self.pictures) {
                    Ok(page) => page,
                    Err(need) => return batch.need = Some(need),
                };
                if keep_dots {
                    self.output.extend_from_slice(page.bits);
                    self.output.extend_from_slice(page.without_mirror.unwrap_or_default());
                }
                bytes += page.bits.len();
                batch.pages.push((page.width, page.height, page.copies, page.without_mirror.is_some(), page.warnings));
                if bytes >= BATCH_BYTES {
                    return;
                }
            }
        });
        batch.address = self.output.as_ptr() as usize;
        Ok(json(&batch))
    }

    /// Takes a packed row and a `View`, and gives a `Design`.
    pub fn draw(&mut self, row: Option<String>, view: &str) -> Result<String, Refusal> {
        let designer = prepared(&mut self.designer)?;
        let view: View = parse(view, RefusalCode::BadOption)?;
        let row = row.as_deref().map(values);
        let drawn = FONTS
            .with_borrow_mut(|fonts| designer.draw(row.as_deref(), &view, fonts, &mut self.pictures, &mut self.output));
        let address = self.output.as_ptr() as usize;
        Ok(json(&match drawn {
            Ok((layout, width, height)) => Design::Drawn { layout: Box::new(layout), width, height, address },
            Err(need) => Design::Pending(need),
        }))
    }

    /// Supplies a named picture's file, or says that there is none.
    #[wasm_bindgen(js_name = addPicture)]
    pub fn add_picture(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        self.pictures.add(name, bytes);
    }

    /// Supplies a named picture as a template would embed it.
    #[wasm_bindgen(js_name = addEmbeddedPicture)]
    pub fn add_embedded_picture(&mut self, name: &str, text: &str) {
        self.pictures.add_embedded(name, text);
    }

    /// The markup of an SVG that a render asked to have drawn.
    #[wasm_bindgen(js_name = svgSource)]
    pub fn svg_source(&self, key: u32) -> Vec<u8> {
        self.pictures.svg_source(key).into()
    }

    /// Supplies that drawing: the size asked for, then the pixels and their own size, and the work that it took.
    #[wasm_bindgen(js_name = addSvg)]
    #[allow(clippy::too_many_arguments)]
    pub fn add_svg(
        &mut self,
        key: u32,
        width: u32,
        height: u32,
        stretch: bool,
        across: u32,
        down: u32,
        rgba: Vec<u8>,
        work: u32,
    ) {
        self.pictures.add_svg(key, (width, height, stretch), Picture::from_rgba(across, down, rgba), work.into());
    }

    /// Says why that SVG cannot be drawn at the size asked for.
    #[wasm_bindgen(js_name = refuseSvg)]
    pub fn refuse_svg(&mut self, key: u32, width: u32, height: u32, stretch: bool, cause: String) {
        self.pictures.add_svg(key, (width, height, stretch), Err(ImageError::Damaged(cause)), REFUSED_SVG_WORK);
    }
}
