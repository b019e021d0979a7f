use serde::{Deserialize, Serialize};

use crate::{Across, Invalid, Language, Model, Roll, check_ranges};

/// What a printer does with a label that it has printed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Finishing {
    /// As the printer is set. A Brother has no such setting and cuts each label; a receipt printer cuts the last.
    #[default]
    Printer,
    /// It feeds the label to the tear bar.
    Tear,
    /// It peels the label off, and waits until it is taken.
    Peel,
    /// It cuts after each label, or each row of them.
    Cut,
    /// It cuts after the last label of a job or a portion.
    CutLast,
}

/// A printer, its stock, and how to drive it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PrinterProfile {
    /// The commands that it takes.
    pub language: Language,
    /// An id of the catalogue. Brother, DYMO and NIIMBOT need it.
    pub model: Option<String>,
    /// One of the model's rolls. A Brother needs it; in TSPL, ZPL, ESC/POS and CPCL it changes nothing.
    pub roll: Option<String>,
    /// 203 means 8 dots a mm. A job must be rendered at this resolution.
    pub dpi: f64,
    /// A wider label loses its blank margins, and is refused if ink would go too. Without it, the model's head counts.
    pub head_width_mm: Option<f64>,
    /// The picture is moved right by this much, in whole dots.
    pub offset_x_mm: f64,
    /// And down by this much.
    pub offset_y_mm: f64,
    /// How many labels are side by side on the roll.
    pub across: u32,
    /// The space between them.
    pub gutter_mm: f64,
    /// Cutter, peel-off or tear-off.
    pub finishing: Finishing,
    /// It is loaded with RFID labels, and takes jobs that write them.
    pub rfid: bool,
    /// How much of a tag's TID is read back. Some chips have only 8 bytes.
    pub tid_bytes: u32,
    /// Ask the printer for its status. One that never answers is treated as having none.
    pub read_status: bool,
    /// For TSPL clones that print black as white.
    pub invert: bool,
    /// Labels sent at a time to a printer without status. The user is asked after each portion.
    pub portion: u32,
}

impl Default for PrinterProfile {
    fn default() -> Self {
        Self {
            language: Language::Tspl,
            model: None,
            roll: None,
            dpi: 203.0,
            head_width_mm: None,
            offset_x_mm: 0.0,
            offset_y_mm: 0.0,
            across: 1,
            gutter_mm: 2.0,
            finishing: Finishing::Printer,
            rfid: false,
            tid_bytes: 12,
            read_status: true,
            invert: false,
            portion: 50,
        }
    }
}

impl From<&Model> for PrinterProfile {
    fn from(model: &Model) -> Self {
        Self {
            language: model.language(),
            model: Some(model.id.into()),
            roll: model.rolls().next().map(|roll| roll.id.into()),
            dpi: model.dpi,
            head_width_mm: Some(model.head_width_mm()),
            ..Self::default()
        }
    }
}

impl PrinterProfile {
    /// Names the first value that is out of range, or that does not go with another.
    pub fn check(&self) -> Result<(), Invalid> {
        check_ranges(&[
            ("dpi", self.dpi, 100.0, 1200.0),
            ("headWidthMm", self.head_width_mm.unwrap_or(100.0), 5.0, 300.0),
            ("offsetXMm", self.offset_x_mm, -100.0, 100.0),
            ("offsetYMm", self.offset_y_mm, -100.0, 100.0),
            ("portion", self.portion.into(), 1.0, 1000.0),
        ])?;
        self.model_and_roll()?;
        let problem = if self.across > 1 && self.language.needs_model() {
            "Only TSPL, ZPL, ESC/POS and CPCL printers take several labels across"
        } else if self.rfid && self.language != Language::Zpl {
            "Only a ZPL printer can write RFID tags"
        } else if self.rfid && self.across > 1 {
            "A printer writes one RFID tag at a time, so its labels cannot be several across"
        } else {
            return Ok(());
        };
        Err(Invalid(problem.into()))
    }

    /// How its labels lie side by side.
    pub fn row(&self) -> Across {
        Across { across: self.across, gutter_mm: self.gutter_mm }
    }

    /// Looks both up, and checks all that decides the printer's bytes.
    pub(crate) fn model_and_roll(&self) -> Result<(Option<&'static Model>, Option<&'static Roll>), Invalid> {
        self.row().check()?;
        if ![8, 12].contains(&self.tid_bytes) {
            return Err(Invalid(format!("tidBytes must be 8 or 12, not {}", self.tid_bytes)));
        }
        let model = self.model.as_deref().map(Model::find).transpose()?;
        if !model.map_or(self.language.finishings(), Model::finishings).contains(&self.finishing) {
            return Err(Invalid("This printer cannot be told to finish its labels in that way".into()));
        }
        let Some(model) = model else {
            let is_missing = self.language.needs_model();
            return if is_missing { Err(Invalid("Name the printer's model".into())) } else { Ok((None, None)) };
        };
        if model.language() != self.language {
            return Err(Invalid(format!("The {} {} does not take this language", model.maker, model.id)));
        }
        // Models of the other languages are sold with several heads.
        if self.language.needs_model() && self.dpi != model.dpi {
            return Err(Invalid(format!("The {} prints at {} dpi, not {}", model.id, model.dpi, self.dpi)));
        }
        let roll = self.roll.as_deref().map(|id| model.roll(id)).transpose()?;
        if roll.is_none() && self.language == Language::BrotherQl {
            return Err(Invalid(format!("Name the roll that is in the {}", model.id)));
        }
        Ok((Some(model), roll))
    }
}
