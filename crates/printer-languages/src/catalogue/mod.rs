//! The printer models and rolls that a user chooses from. The pages get both lists as generated TypeScript.

mod models;
mod rolls;

use serde::Serialize;

use crate::{Finishing, Invalid, Language, dots_per_mm};
pub use models::MODELS;

/// A printer as it is sold.
#[derive(Debug)]
pub struct Model {
    /// Its name without the maker's.
    pub id: &'static str,
    /// The maker's name.
    pub maker: &'static str,
    /// 203 means 8 dots a mm.
    pub dpi: f64,
    pub(crate) head_dots: u32,
    pub(crate) family: Family,
}

/// Models of one family take the same commands.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Family {
    General { language: Language, has_rfid: bool },
    Ql(Ql),
    Ptouch,
    LabelWriter450,
    LabelWriter550,
    Niimbot(Niimbot),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ql {
    pub least_rows: u32,
    /// The models that also know other languages must be told to take rasters.
    pub has_modes: bool,
    pub has_cutter: bool,
    pub has_red: bool,
    /// What a wide head adds to each roll's lead.
    pub extra_lead: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Niimbot {
    /// What the printer answers when it is asked for its model.
    pub ids: &'static [u16],
    pub sequence: Sequence,
    pub usual_density: u8,
    pub most_density: u8,
}

/// An order of NIIMBOT packets, named after the best-known model that takes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequence {
    B1,
    B21,
    D110,
}

/// A roll of labels, or a tape.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Roll {
    /// The maker's number, or the label's size in mm.
    pub id: &'static str,
    /// Across the head.
    pub width_mm: f64,
    /// None for a continuous roll.
    pub length_mm: Option<f64>,
    #[serde(skip)]
    pub(crate) band: Option<Band>,
}

/// The part of a Brother's head that prints on a roll.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Band {
    /// The white dots that are sent before it in each row.
    pub lead: u32,
    pub dots: u32,
    /// How many rows a die-cut label has.
    pub rows: Option<u32>,
    pub has_red: bool,
}

impl Model {
    /// The model with exactly this id.
    pub fn find(id: &str) -> Result<&'static Self, Invalid> {
        MODELS.iter().find(|model| model.id == id).ok_or_else(|| Invalid(format!("There is no printer model {id}")))
    }

    /// The model that the name of a driver or a device mentions.
    pub fn mentioned_in(name: &str) -> Option<&'static Self> {
        let name = letters_and_digits(name);
        let is_mentioned = |model: &&Self| {
            let id = letters_and_digits(model.id);
            // An id such as B1 occurs in other names by chance.
            name.contains(&id) && (id.len() >= 5 || name.contains(&letters_and_digits(model.maker)))
        };
        MODELS.iter().filter(is_mentioned).max_by_key(|model| model.id.len())
    }

    /// The language that it takes.
    pub fn language(&self) -> Language {
        match self.family {
            Family::General { language, .. } => language,
            Family::Ql(_) | Family::Ptouch => Language::BrotherQl,
            Family::LabelWriter450 | Family::LabelWriter550 => Language::Dymo,
            Family::Niimbot(_) => Language::Niimbot,
        }
    }

    /// To a hundredth of a mm, which gives the same dots back.
    pub fn head_width_mm(&self) -> f64 {
        (f64::from(self.head_dots) / dots_per_mm(self.dpi) * 100.0).round() / 100.0
    }

    /// What it can be told to do with a printed label.
    pub fn finishings(&self) -> &'static [Finishing] {
        match self.family {
            Family::Ql(Ql { has_cutter: false, .. }) => &[Finishing::Printer],
            _ => self.language().finishings(),
        }
    }

    /// The rolls that it takes, the commonest first.
    pub fn rolls(&self) -> impl Iterator<Item = &'static Roll> {
        let series = match self.family {
            Family::General { .. } => rolls::GENERAL,
            Family::Ql(_) => rolls::DK,
            Family::Ptouch if self.head_dots == 128 => rolls::TZE_ON_128_DOTS,
            Family::Ptouch => rolls::TZE_ON_560_DOTS,
            Family::LabelWriter450 | Family::LabelWriter550 => rolls::LABEL_WRITER,
            Family::Niimbot(_) if self.head_dots < 384 => rolls::NIIMBOT_NARROW,
            Family::Niimbot(_) => rolls::NIIMBOT_WIDE,
        };
        series.iter().filter(|roll| self.takes(roll))
    }

    fn takes(&self, roll: &Roll) -> bool {
        let is_narrow_enough = roll.width_mm <= self.head_width_mm() + MOST_OVERHANG_MM;
        let needs_red = roll.band.is_some_and(|band| band.has_red);
        is_narrow_enough && (!needs_red || matches!(self.family, Family::Ql(Ql { has_red: true, .. })))
    }

    pub(crate) fn roll(&self, id: &str) -> Result<&'static Roll, Invalid> {
        self.rolls().find(|roll| roll.id == id).ok_or_else(|| Invalid(format!("The {} takes no roll {id}", self.id)))
    }
}

/// A roll may be this much wider than the head that prints on it.
pub(crate) const MOST_OVERHANG_MM: f64 = 6.0;

fn letters_and_digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// A model as the pages list it.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PrinterModel {
    id: &'static str,
    maker: &'static str,
    language: Language,
    dpi: f64,
    head_width_mm: f64,
    /// It can write RFID tags.
    rfid: bool,
    finishings: Vec<Finishing>,
    /// The ids of its rolls, the commonest first.
    rolls: Vec<&'static str>,
}

impl From<&Model> for PrinterModel {
    fn from(model: &Model) -> Self {
        Self {
            id: model.id,
            maker: model.maker,
            language: model.language(),
            dpi: model.dpi,
            head_width_mm: model.head_width_mm(),
            rfid: matches!(model.family, Family::General { has_rfid: true, .. }),
            finishings: model.finishings().into(),
            rolls: model.rolls().map(|roll| roll.id).collect(),
        }
    }
}
