use serde::{Deserialize, Serialize};

use crate::{Invalid, Raster, check_ranges};

/// Heads sold as 203 dpi have exactly 8 dots a mm.
pub fn dots_per_mm(dpi: f64) -> f64 {
    if dpi == 203.0 { 8.0 } else { dpi / 25.4 }
}

/// How the printer finds the start of the next label.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum GapType {
    /// An endless strip.
    Continuous,
    /// A gap or a hole between labels.
    #[serde(alias = "hole")]
    Gap,
    /// A black mark on the back, also of clear stock.
    #[serde(alias = "clearMark")]
    Mark,
    /// As the printer is set.
    #[default]
    Printer,
}

/// The stock and how to print on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct LabelSettings {
    /// The label's size across the print head.
    pub width_mm: f64,
    /// The label's size along the feed.
    pub height_mm: f64,
    /// The resolution that the labels were rendered at.
    pub dpi: f64,
    /// What separates the labels. `printer`, the default, leaves the printer's own setting.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional, type = "GapType | \"hole\" | \"clearMark\""))]
    pub gap_type: GapType,
    /// The height of the gap or mark; 3 mm if absent.
    #[serde(default)]
    pub gap_mm: Option<f64>,
    /// 0 to 14, as in a template; the printer's own if absent.
    #[serde(default)]
    pub darkness: Option<u8>,
    /// 0 to 4, as in a template; the printer's own if absent.
    #[serde(default)]
    pub speed: Option<u8>,
}

impl LabelSettings {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), Invalid> {
        check_ranges(&[
            ("widthMm", self.width_mm, 0.1, 2000.0),
            ("heightMm", self.height_mm, 0.1, 2000.0),
            ("dpi", self.dpi, 25.0, 2400.0),
            ("gapMm", self.gap(), 0.0, 200.0),
            ("darkness", self.darkness.unwrap_or(0).into(), 0.0, 14.0),
            ("speed", self.speed.unwrap_or(0).into(), 0.0, 4.0),
        ])
    }

    /// A length in whole dots.
    pub fn dots(&self, mm: f64) -> i64 {
        (mm * dots_per_mm(self.dpi)).round() as i64
    }

    /// The darkness on a printer's own scale, on which a template's 5 is the usual one.
    pub(crate) fn density(&self, least: u8, usual: u8, most: u8) -> u8 {
        let step = f64::from(self.darkness.unwrap_or(5)) - 5.0;
        let each = if step < 0.0 { f64::from(usual - least) / 5.0 } else { f64::from(most - usual) / 9.0 };
        (f64::from(usual) + step * each).round() as u8
    }

    pub(crate) fn gap(&self) -> f64 {
        self.gap_mm.unwrap_or(3.0)
    }

    /// The stock's size, unless this label has another, as one that grew with its text has.
    pub(crate) fn size_mm(&self, width: u32, height: u32) -> (f64, f64) {
        let scale = dots_per_mm(self.dpi);
        let side = |mm: f64, dots: f64| if (mm * scale - dots).abs() < 1.0 { mm } else { dots / scale };
        (side(self.width_mm, width.into()), side(self.height_mm, height.into()))
    }

    pub(crate) fn size_of(&self, raster: &Raster) -> (f64, f64) {
        self.size_mm(raster.width(), raster.height())
    }
}
