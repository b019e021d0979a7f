//! SVG to pixels, as a wasm module of its own that loads only for labels with such a picture.
//!
//! The host throws an instance away after a trap, so that leaves nothing broken behind. Only
//! numbers cross the boundary. It reads no file and no address.

mod cost;

use std::cell::RefCell;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree, roxmltree};
use wasm_bindgen::prelude::wasm_bindgen;

/// A larger picture is drawn at about this size, and the engine enlarges it.
const MAX_PIXELS: f32 = 4e6;
const MAX_DEPTH: u32 = 100;

/// Why there is no picture; `draw` answers with these numbers.
enum Refusal {
    NeedsFont = 1,
    Malformed = 2,
    TooComplex = 3,
}

thread_local! {
    /// The SVG followed by any font; after `draw`, the width, height and work as 32-bit numbers, then RGBA.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Sizes the shared buffer, keeping its start, and gives its address.
#[wasm_bindgen]
pub fn buffer(length: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr().expose_provenance()
    })
}

/// Draws the SVG to fit, or to fill, `width` by `height`. Gives the length of the result, or a refusal, negated.
#[wasm_bindgen]
pub fn draw(svg_length: usize, width: u32, height: u32, stretch: bool) -> i32 {
    let mut svg = BUFFER.take();
    let font = svg.split_off(svg_length);
    let mut work = 0.0;
    match parse(&svg, font, &mut work).and_then(|tree| paint(&tree, width as f32, height as f32, stretch, &mut work)) {
        Ok(pixmap) => BUFFER.with_borrow_mut(|buffer| {
            buffer.extend([pixmap.width(), pixmap.height(), work as u32].map(u32::to_le_bytes).as_flattened());
            buffer.extend(pixmap.take_demultiplied());
            buffer.len() as i32
        }),
        Err(refusal) => -(refusal as i32),
    }
}

/// All text is set in the one font that the host gives.
struct OneFont(FontData);

impl FontResolver for OneFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(self.0.clone())
    }
}

fn parse(svg: &[u8], font: Vec<u8>, work: &mut f32) -> Result<Tree, Refusal> {
    let text = String::from_utf8_lossy(svg);
    cost::check_entities(&text)?;
    let parsing = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text.trim_start(), parsing).map_err(|_| Refusal::Malformed)?;
    *work += cost::check_markup(&xml)? + 2.0 * font.len() as f32;
    if font.is_empty() && xml.descendants().any(|node| node.has_tag_name("text")) {
        return Err(Refusal::NeedsFont);
    }
    let font = OneFont(FontData::new(font, 0));
    let mut resolvers = Resolvers { font: &font, ..Resolvers::default() };
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    // An SVG within the SVG would pass none of the checks above.
    let embedded = resolvers.image_href.resolve_data;
    resolvers.image_href.resolve_data = Box::new(move |mime, data, options, resolvers| {
        imagesize::blob_size(&data).ok()?;
        embedded(mime, data, options, resolvers)
    });
    Tree::from_xmltree(&xml, &Options { max_depth: MAX_DEPTH, ..Options::default() }, &resolvers)
        .map_err(|_| Refusal::Malformed)
}

fn paint(tree: &Tree, width: f32, height: f32, stretch: bool, work: &mut f32) -> Result<Pixmap, Refusal> {
    let size = tree.size();
    let fit = (width / size.width()).min(height / size.height());
    let (width, height) = if stretch { (width, height) } else { (size.width() * fit, size.height() * fit) };
    let shrink = (MAX_PIXELS / (width * height)).sqrt().min(1.0);
    let [width, height] = [width, height].map(|side| (side * shrink).round().max(1.0));
    let transform = Transform::from_scale(width / size.width(), height / size.height());
    *work += cost::check_painting(tree, transform, width * height)?;
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or(Refusal::TooComplex)?;
    resvg::render(tree, transform, &mut pixmap.as_mut());
    Ok(pixmap)
}
