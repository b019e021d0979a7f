use std::cell::OnceCell;

use harfrust::{ShaperData, UnicodeBuffer};
use rustc_hash::FxHashMap;
use serde::Serialize;
use skrifa::attribute::Style;
use skrifa::outline::{GlyphStyles, HintingInstance};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::families::BUNDLED;
use super::glyphs::GlyphCache;
use super::shaping::{Plans, ShapingCache};
use super::slices::Slices;
use crate::report::{Need, Pending, Refusal, RefusalCode};

/// A loaded font file, with what has been worked out about it.
pub(super) struct Face {
    bytes: Vec<u8>,
    /// Only a bundled face can come in slices.
    slices: Option<Slices>,
    pub units_per_em: f32,
    pub shaper: ShaperData,
    pub plans: Plans,
    pub memo: ShapingCache,
    pub styles: OnceCell<GlyphStyles>,
    /// The thickness in ems of a level stroke, once it is measured.
    pub stroke: Option<f32>,
    /// By size in dots.
    pub hinters: FxHashMap<u16, Option<HintingInstance>>,
}

/// The tables of bytes that [`Fonts::add`] has checked.
pub(super) fn tables(bytes: &[u8]) -> FontRef<'_> {
    FontRef::from_index(bytes, 0).expect("the font was read when it was added")
}

impl Face {
    fn new(mut bytes: Vec<u8>, is_bundled: bool) -> Self {
        let font = tables(&bytes);
        let units_per_em = font.head().map_or(1000, |head| head.units_per_em()).into();
        let shaper = ShaperData::new(&font);
        let slices = if is_bundled { Slices::of(&font) } else { None };
        if let Some(slices) = &slices {
            // Room that is never written costs no real memory, while growing in steps would leave holes that do.
            bytes.reserve_exact(slices.whole_length.saturating_sub(bytes.len()));
        }
        Self {
            bytes,
            slices,
            units_per_em,
            shaper,
            plans: Plans::default(),
            memo: ShapingCache::default(),
            styles: OnceCell::new(),
            stroke: None,
            hinters: FxHashMap::default(),
        }
    }

    fn add_slice(&mut self, number: u8, file: &[u8]) -> Option<()> {
        self.slices.as_mut()?.add(&mut self.bytes, number, file)?;
        // The shaper remembers where each table ends.
        self.shaper = ShaperData::new(&self.font());
        Some(())
    }

    pub fn font(&self) -> FontRef<'_> {
        tables(&self.bytes)
    }

    /// The tables, beside the parts that change.
    pub fn split(&mut self) -> (FontRef<'_>, &ShaperData, &mut Plans) {
        (tables(&self.bytes), &self.shaper, &mut self.plans)
    }
}

struct Slot {
    id: String,
    bold: bool,
    face: Option<Face>,
}

/// The fonts that the host has supplied, and the glyphs drawn from them. Any number of labels can share it.
pub struct Fonts {
    slots: Vec<Slot>,
    pub(super) glyphs: GlyphCache,
    pub(super) buffer: Option<UnicodeBuffer>,
}

impl Default for Fonts {
    fn default() -> Self {
        let slots = BUNDLED.map(|id| Slot { id: id.into(), bold: id.ends_with("-bold"), face: None });
        Self { slots: slots.into(), glyphs: GlyphCache::default(), buffer: None }
    }
}

/// What a font file says of itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FontInfo {
    /// Its family's name.
    pub family: String,
    /// Whether it is semi-bold or heavier.
    pub bold: bool,
    /// Whether it is italic or oblique.
    pub italic: bool,
    /// From 100 to 900, where 400 is regular and 700 bold.
    pub weight: u16,
}

/// Checks that a file is a font that we can draw with.
pub fn inspect_font(bytes: &[u8]) -> Result<FontInfo, Refusal> {
    let refuse = |cause: &str| Refusal::new(RefusalCode::BadFont, cause);
    if bytes.starts_with(b"wOF") {
        return Err(refuse("it is a compressed web font (WOFF)"));
    }
    let font = FontRef::from_index(bytes, 0).map_err(|_| refuse("it is no font file"))?;
    let has_size = font.head().is_ok_and(|head| head.units_per_em() >= 16);
    if !has_size || font.hmtx().is_err() || font.outline_glyphs().format().is_none() || !font.charmap().has_map() {
        return Err(refuse("it is cut short, or has no outlines or no Unicode map"));
    }
    let name = |id| font.localized_strings(id).english_or_first().map(|name| name.to_string());
    let family = name(StringId::TYPOGRAPHIC_FAMILY_NAME).or_else(|| name(StringId::FAMILY_NAME)).unwrap_or_default();
    let attributes = font.attributes();
    let weight = attributes.weight.value() as u16;
    Ok(FontInfo { family, bold: weight >= 600, italic: attributes.style != Style::Normal, weight })
}

/// The numbers of the bundled face and of its slice, for an id such as `sans.12`.
fn slice_named(id: &str) -> Option<(usize, u8)> {
    let (face, slice) = id.split_once('.')?;
    let number = slice.parse().ok().filter(|&number| number > 0)?;
    Some((BUNDLED.iter().position(|&bundled| bundled == face)?, number))
}

impl Fonts {
    /// Supplies the font, or the slice of one, that a [`Need::Font`] asked for.
    pub fn add(&mut self, id: &str, bytes: Vec<u8>) -> Result<(), Refusal> {
        if let Some((face, slice)) = slice_named(id) {
            let added = self.slots[face].face.as_mut().and_then(|face| face.add_slice(slice, &bytes));
            return added.ok_or_else(|| Refusal::new(RefusalCode::BadFont, "a slice of it is damaged"));
        }
        inspect_font(&bytes)?;
        let number = self.slots.iter().position(|slot| slot.id == id).unwrap_or_else(|| self.declare(id, false).into());
        self.slots[number].face.get_or_insert_with(|| Face::new(bytes, number < BUNDLED.len()));
        Ok(())
    }

    /// A font's file, with the slices that have been added to it.
    pub fn file(&self, id: &str) -> Option<&[u8]> {
        let face = self.slots.iter().find(|slot| slot.id == id)?.face.as_ref()?;
        Some(&face.bytes)
    }

    /// Asks for the first slice that these glyphs of a face still lack.
    pub(super) fn require_outlines(&self, number: u16, mut glyphs: impl Iterator<Item = u32>) -> Pending<()> {
        let Slot { id, face, .. } = &self.slots[usize::from(number)];
        let slices = face.as_ref().and_then(|face| face.slices.as_ref());
        match slices.and_then(|slices| glyphs.find_map(|glyph| slices.needed_for(glyph))) {
            Some(slice) => Err(Need::Font { id: format!("{id}.{slice}") }),
            None => Ok(()),
        }
    }

    /// The number of a host's font, which is loaded only when it is needed.
    pub(super) fn declare(&mut self, id: &str, bold: bool) -> u16 {
        let number = self.slots.iter().position(|slot| slot.id == id).unwrap_or_else(|| {
            self.slots.push(Slot { id: id.into(), bold, face: None });
            self.slots.len() - 1
        });
        self.slots[number].bold = bold;
        number as u16
    }

    #[inline]
    pub(super) fn face(&mut self, number: u16) -> Pending<&mut Face> {
        let Slot { id, face, .. } = &mut self.slots[usize::from(number)];
        face.as_mut().ok_or_else(|| Need::Font { id: id.clone() })
    }

    pub(super) fn is_bold(&self, number: u16) -> bool {
        self.slots[usize::from(number)].bold
    }
}
