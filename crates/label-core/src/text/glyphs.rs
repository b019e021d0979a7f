//! Glyphs as dots: hinted for one bit, or smooth for the colour view.

use std::f32::consts::TAU;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{
    DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, OutlinePen, SmoothMode, Target,
};
use skrifa::{GlyphId, MetadataProvider};
use zeno::{Command, Mask, Vector};

use super::Fonts;
use super::fonts::Face;
use crate::geometry::Rect;
use crate::raster::Stamp;

/// Above this many bytes the cache starts afresh.
const BUDGET: usize = 16 << 20;
/// Larger glyphs gain nothing from hinting.
const MAX_HINTED: u16 = 64;
/// The slant of made-up italics.
const SLANT: f32 = 0.2;
/// A glyph with more pixels is left out: only a hostile font has one.
const MAX_PIXELS: f32 = 32e6;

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

/// How much of each pixel a glyph covers.
#[derive(Default)]
pub(crate) struct Coverage {
    /// From its origin.
    pub bounds: Rect,
    pub levels: Vec<u8>,
}

#[derive(Default)]
pub(super) struct GlyphCache {
    dots: FxHashMap<GlyphKey, Rc<Glyph>>,
    smooth: FxHashMap<(GlyphKey, u64, u8), Rc<Coverage>>,
    memory: usize,
}

impl GlyphCache {
    fn reserve(&mut self, bytes: usize) {
        if self.memory > BUDGET {
            *self = Self::default();
        }
        self.memory += 100 + bytes;
    }
}

/// Collects an outline as a path with y downwards, slanted and turned.
struct Path {
    commands: Vec<Command>,
    slant: f32,
    cos: f32,
    sin: f32,
    reach: f32,
}

impl Path {
    fn point(&mut self, x: f32, y: f32) -> Vector {
        let (x, y) = (x + y * self.slant, -y);
        self.reach = self.reach.max(x.abs()).max(y.abs());
        Vector::new(x * self.cos - y * self.sin, x * self.sin + y * self.cos)
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let command = Command::MoveTo(self.point(x, y));
        self.commands.push(command);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let command = Command::LineTo(self.point(x, y));
        self.commands.push(command);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let command = Command::QuadTo(self.point(cx, cy), self.point(x, y));
        self.commands.push(command);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let command = Command::CurveTo(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        self.commands.push(command);
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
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
        let (sin, cos) = libm::sincosf(angle);
        let mut path = Path { commands: Vec::new(), slant: if key.italic { SLANT } else { 0.0 }, cos, sin, reach: 0.0 };
        let settings = match self.hinters.get(&key.size) {
            Some(Some(hinter)) if hinted => DrawSettings::hinted(hinter, false),
            _ => DrawSettings::unhinted(Size::new(f32::from(key.size) * scale as f32), LocationRef::default()),
        };
        let outline = self.font().outline_glyphs().get(GlyphId::new(key.glyph.into()));
        let drawn = outline.is_some_and(|outline| outline.draw(settings, &mut path).is_ok());
        if !drawn || path.commands.is_empty() || 4.0 * path.reach * path.reach > MAX_PIXELS {
            return Coverage::default();
        }
        if key.thicken {
            // The same outline again, a little further along the baseline. Steps of a dot leave no gap between the two.
            let (dots, original) = (GlyphKey::thickening(key.size.into()), path.commands.clone());
            let steps = dots.min(4);
            for step in 1..=steps {
                let shift = (dots * step) as f32 / steps as f32 * scale as f32;
                let shift = zeno::Transform::translation(shift * cos, shift * sin);
                path.commands.extend(original.iter().map(|command| command.transform(&shift)));
            }
        }
        let (levels, at) = Mask::new(&path.commands[..]).render();
        Coverage { bounds: Rect::new(at.left, at.top, at.width as i32, at.height as i32), levels }
    }
}

impl Coverage {
    /// Half covered is black. So is the darkest dot across a thin stroke that falls between two, or it would break.
    fn is_dark(&self, x: i32, y: i32) -> bool {
        let Rect { w, h, .. } = self.bounds;
        let level = |x: i32, y: i32| {
            if (0..w).contains(&x) && (0..h).contains(&y) { u32::from(self.levels[(y * w + x) as usize]) } else { 0 }
        };
        let here = level(x, y);
        let ridge = |before: u32, after: u32| here > before && here >= after && before + here + after >= 150;
        here >= 128
            || (here >= 75 && (ridge(level(x - 1, y), level(x + 1, y)) || ridge(level(x, y - 1), level(x, y + 1))))
    }

    fn to_glyph(&self, key: GlyphKey) -> Glyph {
        let all = Stamp::from_fn(self.bounds.w, self.bounds.h, |x, y| self.is_dark(x as i32, y as i32));
        let mut ink = Rect::default();
        for y in 0..all.height {
            let mut dark = (0..all.width).filter(|&x| all.get(x as usize, y as usize));
            if let Some(first) = dark.next() {
                ink = ink.union(Rect::between(first, y, dark.next_back().unwrap_or(first) + 1, y + 1));
            }
        }
        let stamp = Stamp::from_fn(ink.w, ink.h, |x, y| all.get(ink.x as usize + x, ink.y as usize + y));
        Glyph { key, left: self.bounds.x + ink.x, top: self.bounds.y + ink.y, stamp }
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
        let coverage = self.face(key.face).map(|face| face.coverage(key, None)).unwrap_or_default();
        let glyph = Rc::new(coverage.to_glyph(key));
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
