//! Text: fonts and their fallbacks, shaping, line breaking, and hinted glyphs.

mod coverage;
mod families;
mod fonts;
mod glyphs;
mod lines;
mod path;
mod shaping;
mod slices;

pub use families::HostFont;
pub(crate) use families::{Typeface, choose_family};
pub use fonts::{FontInfo, Fonts, inspect_font};
pub(crate) use glyphs::{Glyph, GlyphKey};
pub(crate) use lines::{Line, Metrics, break_lines, visual_order};
pub(crate) use shaping::{Item, Shaped};
