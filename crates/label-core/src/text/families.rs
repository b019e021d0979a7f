//! From a template's font name to faces. The order of fallback is fixed, so the dots never depend
//! on which fonts happen to be loaded.

use serde::Deserialize;
use tsify::Tsify;

use super::Fonts;

/// The ids of the bundled faces. Their places here are their numbers in [`Fonts`].
pub(super) const BUNDLED: [&str; 11] =
    ["sans", "sans-bold", "serif", "mono", "mono-bold", "latin", "latin-bold", "korean", "arabic", "hebrew", "thai"];
const SANS: u16 = 0;
const SERIF: u16 = 2;
const MONO: u16 = 3;
const LATIN: u16 = 5;
const KOREAN: u16 = 7;
const ARABIC: u16 = 8;
const HEBREW: u16 = 9;
const THAI: u16 = 10;

/// Parts of common font names, in lower case. The first that a name contains decides.
const NAMES: [(&str, u16); 3] = [
    ("mono courier consol menlo monaco ocr 等宽", MONO),
    (
        "sans 黑 hei 苹方 pingfang 等线 dengxian 幼圆 youyuan 普惠 arial helvetica roboto calibri verdana tahoma segoe \
         gothic meiryo default system 默认",
        SANS,
    ),
    ("serif 宋 song simsun 楷 kai 明 ming mincho times georgia cambria garamond batang", SERIF),
];

/// Fonts that come with computers, with the vendor's app or with us, for which a bundled face is meant to stand in.
/// Any other name may be a company's own font that has since been removed.
const COMMON_FONTS: &str = "黑体,宋体,新宋体,仿宋,楷体,等线,等宽,幼圆,苹方,微软雅黑,默认,默认字体,simhei,simsun,nsimsun,fangsong,\
    kaiti,dengxian,microsoft yahei,pingfang sc,harmonyos sans,harmonyos sans sc,arial,helvetica,calibri,verdana,tahoma,\
    segoe ui,times,times new roman,georgia,consolas,courier,courier new,noto sans sc,noto serif sc,jetbrains mono,\
    sans,sans-serif,serif,mono,monospace,default,system";

/// A font that the host can supply.
#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct HostFont {
    /// Names its bytes.
    pub id: String,
    /// The name by which templates choose it.
    pub family: String,
    /// Whether it is the family's bold.
    pub bold: bool,
    /// Whether it is an italic of the family.
    pub italic: bool,
    /// From 100 to 900, where 400 is regular and 700 bold.
    pub weight: u16,
}

/// A family in one style.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Typeface {
    pub face: u16,
    pub bold: bool,
    pub italic: bool,
    /// `face` is an italic by design.
    pub has_italic_face: bool,
    /// It stands in for the vendor's HarmonyOS Sans, whose letters and digits are a little narrower.
    pub is_wider: bool,
}

/// The bundled family that stands for a name; `None` when nothing is known of that name.
fn bundled(name: &str) -> Option<u16> {
    let name = name.trim().to_lowercase();
    let known = NAMES.iter().find(|(parts, _)| parts.split(' ').any(|part| name.contains(part)));
    known.map(|&(_, face)| face).or(name.is_empty().then_some(SANS))
}

/// The family that a name is drawn with, and whether that is what the name meant.
pub(crate) fn choose_family<'a>(name: &str, host: &'a [HostFont]) -> (&'a str, bool) {
    if let Some(font) = host.iter().find(|font| font.family.trim().eq_ignore_ascii_case(name.trim())) {
        return (&font.family, true);
    }
    let name = name.trim();
    let is_common = name.is_empty() || COMMON_FONTS.split(',').any(|common| common.eq_ignore_ascii_case(name));
    let family = match bundled(name) {
        Some(SERIF) => "Noto Serif SC",
        Some(MONO) => "JetBrains Mono",
        _ => "Noto Sans SC",
    };
    (family, is_common)
}

impl Fonts {
    pub(crate) fn typeface(&mut self, name: &str, bold: bool, italic: bool, host: &[HostFont]) -> Typeface {
        let family = host.iter().filter(|font| font.family.trim().eq_ignore_ascii_case(name.trim()));
        let weight = if bold { 700 } else { 400 };
        let own = family.min_by_key(|font| (font.italic != italic, font.bold != bold, font.weight.abs_diff(weight)));
        let face = match own {
            Some(font) => self.declare(&font.id, font.bold),
            None => match bundled(name).unwrap_or(SANS) {
                SERIF => SERIF,
                regular => regular + u16::from(bold),
            },
        };
        let has_italic_face = own.is_some_and(|font| font.italic);
        let is_wider = own.is_none() && name.to_lowercase().contains("harmonyos");
        Typeface { face, bold, italic, has_italic_face, is_wider }
    }
}

impl Typeface {
    /// Whether glyphs of `face` must be slanted to look italic.
    pub(crate) fn slants(self, face: u16) -> bool {
        self.italic && !(self.has_italic_face && face == self.face)
    }

    /// The faces to try for a character, in order. Those that cannot have it are left out, and so never loaded.
    pub(super) fn candidates(self, c: char) -> impl Iterator<Item = u16> {
        let sans = SANS + u16::from(self.bold);
        let latin = LATIN + u16::from(self.bold);
        let others: &[u16] = match c as u32 {
            0x590..=0x5ff | 0xfb1d..=0xfb4f => &[HEBREW],
            0x600..=0x6ff | 0x750..=0x77f | 0x870..=0x8ff | 0xfb50..=0xfdff | 0xfe70..=0xfefe => &[ARABIC],
            0xe00..=0xe7f => &[THAI],
            0xac00..=0xd7ff | 0x1100..=0x11ff | 0xa960..=0xa97f => &[KOREAN],
            0x100..=0x58f | 0x900..=0x97f | 0x1ab0..=0x1fff | 0x2c60..=0x2c7f | 0xa640..=0xa7ff => &[latin, sans],
            0..=0xff | 0x2000..=0x21ff | 0x2e00..=0x2e7f | 0xfb00..=0xfb06 | 0xfffd => &[sans, latin],
            0x2200..=0x2bff => &[sans, MONO],
            0x3130..=0x32ff | 0xf900..=0xfaff => &[sans, KOREAN],
            _ => &[sans],
        };
        let mut faces = [self.face; 3];
        faces[1..=others.len()].copy_from_slice(others);
        faces.into_iter().take(1 + others.len())
    }
}
