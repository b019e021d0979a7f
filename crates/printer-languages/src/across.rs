//! Several labels side by side. No language has a command for them, so a row of them is one wide label.

use serde::Deserialize;

use crate::{Invalid, LabelSettings, Raster, check_ranges};

/// How labels lie side by side on a roll.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Across {
    /// Labels in a row.
    pub across: u32,
    /// The space between them.
    pub gutter_mm: f64,
}

impl Default for Across {
    fn default() -> Self {
        Self { across: 1, gutter_mm: 2.0 }
    }
}

impl Across {
    /// Names the first value that is out of range.
    pub fn check(self) -> Result<(), Invalid> {
        check_ranges(&[("across", self.across.into(), 1.0, 8.0), ("gutterMm", self.gutter_mm, 0.0, 50.0)])
    }

    /// The settings of a whole row of such labels.
    pub(crate) fn settings(self, label: &LabelSettings) -> LabelSettings {
        LabelSettings { width_mm: self.left_mm(label, self.across - 1) + label.width_mm, ..label.clone() }
    }

    fn left_mm(self, label: &LabelSettings, column: u32) -> f64 {
        f64::from(column) * (label.width_mm + self.gutter_mm)
    }

    /// One row, filled from the left. Each column's place is rounded on its own, so that no error adds up.
    pub fn join(self, settings: &LabelSettings, labels: &[&Raster]) -> Result<Raster, Invalid> {
        let cell = settings.dots(settings.width_mm);
        let left_of = |column: u32| settings.dots(self.left_mm(settings, column));
        let width = settings.dots(self.settings(settings).width_mm).max(left_of(self.across - 1) + cell);
        let height = labels.iter().map(|label| label.height()).max().unwrap_or(0);
        let mut row = Raster::blank(width as u32, height)?;
        for (column, label) in (0..self.across).zip(labels) {
            let spare = cell - i64::from(label.width());
            if spare < 0 {
                return Err(Invalid(format!("A label has grown wider than its column of {} mm", settings.width_mm)));
            }
            row.draw(label, left_of(column) + spare / 2, 0);
        }
        Ok(row)
    }
}
