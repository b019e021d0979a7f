//! Glyphs as dots: fitted to them for one bit, or smooth for the colour view.

use std::f32::consts::TAU;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, SmoothMode, Target};
use skrifa::{GlyphId, MetadataProvider};

use super::Fonts;
use super::coverage::{Coverage, Ridge, SUBPIXELS};
use super::fonts::Face;
use super::path::Path;
use crate::raster::Stamp;

/// Above this many bytes the cache starts afresh.
const MAX_CACHE_BYTES: usize = 16 << 20;
/// Larger glyphs gain nothing from hinting.
const MAX_HINTED: u16 = 64;
/// Above this em in dots an ideograph's strokes have room, and hinting evens them.
const MAX_MOVED: u16 = 28;
/// The slant of made-up italics.
const SLANT: f32 = 0.2;

/// All that decides a glyph's dots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct GlyphKey {
    pub face: u16,
    pub glyph: u16,
    /// The em in dots.
    pub size: u16,
    /// Clockwise, in 65,536ths of a turn. Only text on an arc has one.
    pub angle: Option<u16>,
    pub thicken: bool,
    pub italic: bool,
}

impl Hash for GlyphKey {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let style = u32::from(self.thicken) << 14 | u32::from(self.italic) << 15 | u32::from(self.face);
        state.write_u32(
            u32::from(self.glyph) | (u32::from(self.size ^ self.angle.unwrap_or(0)) ^ style << 3) << 16 ^ style,
        );
    }
}

impl GlyphKey {
    /// The dots that made-up bold adds to the right of each stroke.
    pub fn thickening(size: i32) -> i32 {
        (size / 24).max(1)
    }
}

/// A glyph as the printer has it.
pub(crate) struct Glyph {
    pub key: GlyphKey,
    /// From its origin on the baseline to the stamp's top left corner.
    pub left: i32,
    pub top: i32,
    pub stamp: Stamp,
}

#[derive(Default)]
pub(super) struct GlyphCache {
    dots: FxHashMap<GlyphKey, Rc<Glyph>>,
    smooth: FxHashMap<(GlyphKey, u64, u8), Rc<Coverage>>,
    memory: usize,
}

impl GlyphCache {
    fn reserve(&mut self, bytes: usize) {
        if self.memory > MAX_CACHE_BYTES {
            *self = Self::default();
        }
        self.memory += 100 + bytes;
    }
}

impl Face {
    fn prepare_hinter(&mut self, size: u16) {
        if self.hinters.contains_key(&size) {
            return;
        }
        let outlines = self.font().outline_glyphs();
        // The auto-hinter is asked for by name: Noto has just enough instructions to be taken for a hinted font.
        let engine = Engine::Auto(Some(self.styles.get_or_init(|| GlyphStyles::new(&outlines)).clone()));
        // Snapping only heights keeps diagonals whole: snapped both ways, a small Z is read as 2.
        let target =
            Target::Smooth { mode: SmoothMode::Light, symmetric_rendering: true, preserve_linear_metrics: false };
        let options = HintingOptions { engine, target };
        let hinter = HintingInstance::new(&outlines, Size::new(size.into()), LocationRef::default(), options).ok();
        self.hinters.insert(size, hinter);
    }

    /// `turns` and `scale` are the colour view's; with neither, the glyph is hinted if it can be.
    fn coverage(&mut self, key: GlyphKey, smooth: Option<(f64, u8)>) -> Coverage {
        let hinted = smooth.is_none() && key.angle.is_none() && key.size <= MAX_HINTED;
        if hinted {
            self.prepare_hinter(key.size);
        }
        let (scale, turns) = smooth.unwrap_or((1.0, 0));
        let angle = f32::from(key.angle.unwrap_or(0).wrapping_add(u16::from(turns) << 14)) * (TAU / 65536.0);
        let mut path = Path::new(if key.italic { SLANT } else { 0.0 }, angle);
        let settings = match self.hinters.get(&key.size) {
            Some(Some(hinter)) if hinted => DrawSettings::hinted(hinter, false),
            _ => DrawSettings::unhinted(Size::new(f32::from(key.size) * scale as f32), LocationRef::default()),
        };
        let outline = self.font().outline_glyphs().get(GlyphId::new(key.glyph.into()));
        let drawn = outline.is_some_and(|outline| outline.draw(settings, &mut path).is_ok());
        if !drawn {
            return Coverage::default();
        }
        // Made-up bold is the outline again, further along the baseline. Steps of a dot leave no gap between the two.
        let dots = if key.thicken { GlyphKey::thickening(key.size.into()) } else { 0 };
        let steps = dots.min(4);
        let shifts: Vec<f32> =
            (0..=steps).map(|step| (dots * step) as f32 / steps.max(1) as f32 * scale as f32).collect();
        path.fill(&shifts)
    }

    /// The thickness in ems of the stroke that is the character 一, or 0 in a face without it.
    fn measure_stroke(&mut self, key: GlyphKey) -> f32 {
        let Some(one) = self.font().charmap().map('一') else { return 0.0 };
        let plain =
            GlyphKey { glyph: one.to_u32() as u16, size: 100, angle: None, thicken: false, italic: false, ..key };
        let Coverage { bounds, levels } = self.coverage(plain, Some((1.0, 0)));
        let middle = levels.iter().skip(bounds.w as usize / 2).step_by(bounds.w.max(1) as usize);
        middle.map(|&level| f32::from(level)).sum::<f32>() / 25_500.0
    }

    fn dots(&mut self, key: GlyphKey) -> Glyph {
        let ems = self.stroke.unwrap_or_else(|| self.measure_stroke(key));
        self.stroke = Some(ems);
        let stroke = ems * f32::from(key.size);
        let metrics = self.font().glyph_metrics(Size::unscaled(), LocationRef::default());
        let is_full_width = metrics.advance_width(GlyphId::new(key.glyph.into())) == Some(self.units_per_em);
        // Hinting crowds the strokes of a small ideograph until they merge, so it is moved as a whole instead.
        let (bounds, stamp) = if is_full_width && key.angle.is_none() && key.size <= MAX_MOVED && stroke >= 1.0 {
            self.coverage(key, Some((SUBPIXELS as f64, 0))).sharpest().to_dots(Ridge { peak: 100, total: 150 })
        } else {
            // A serif face's hairlines are kept, however faint.
            let total = if stroke > 0.0 { (stroke * 180.0).clamp(50.0, 150.0) as u32 } else { 150 };
            self.coverage(key, None).to_dots(Ridge { peak: total / 2, total })
        };
        Glyph { key, left: bounds.x, top: bounds.y, stamp }
    }
}

impl Fonts {
    /// A glyph of a face that has just shaped it.
    #[inline]
    pub(crate) fn glyph(&mut self, key: GlyphKey) -> Rc<Glyph> {
        match self.glyphs.dots.get(&key) {
            Some(glyph) => glyph.clone(),
            None => self.draw_glyph(key),
        }
    }

    #[cold]
    fn draw_glyph(&mut self, key: GlyphKey) -> Rc<Glyph> {
        let blank = |_| Glyph { key, left: 0, top: 0, stamp: Stamp::from_rows(0, 0, &[]) };
        let glyph = Rc::new(self.face(key.face).map_or_else(blank, |face| face.dots(key)));
        self.glyphs.reserve(glyph.stamp.memory());
        self.glyphs.dots.insert(key, glyph.clone());
        glyph
    }

    /// The same glyph unhinted, at `scale` pixels a dot.
    pub(crate) fn smooth_glyph(&mut self, key: GlyphKey, scale: f64, turns: u8) -> Rc<Coverage> {
        if let Some(coverage) = self.glyphs.smooth.get(&(key, scale.to_bits(), turns)) {
            return coverage.clone();
        }
        let coverage =
            Rc::new(self.face(key.face).map(|face| face.coverage(key, Some((scale, turns)))).unwrap_or_default());
        self.glyphs.reserve(coverage.levels.len());
        self.glyphs.smooth.insert((key, scale.to_bits(), turns), coverage.clone());
        coverage
    }
}
