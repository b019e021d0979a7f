//! How labels of one size lie on one printer's roll: which way round, and which part of them can be printed.

use serde::Serialize;

use crate::catalogue::{Family, MOST_OVERHANG_MM};
use crate::part::Part;
use crate::placing::{Placement, columns_as_rows, rows};
use crate::{Invalid, LabelSettings, Language, Model, PrinterProfile, Raster, Roll, brother, dots_per_mm};

/// Sizes that differ by no more than this are the same, as 89 mm and 3.5 inches are.
const SAME_SIZE_MM: f64 = 1.0;

/// A printer with its roll, and the labels of one job.
#[derive(Debug, Clone)]
pub struct Stock {
    pub(crate) profile: PrinterProfile,
    pub(crate) settings: LabelSettings,
    pub(crate) model: Option<&'static Model>,
    pub(crate) roll: Option<&'static Roll>,
    /// The label's width lies along the roll.
    pub(crate) is_turned: bool,
}

/// The middle part of a label that may have ink, as the label is read. A side that is absent has no limit.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PrintableArea {
    width_mm: Option<f64>,
    height_mm: Option<f64>,
    turned: bool,
}

impl Stock {
    /// Refuses settings that are out of range, and a model or a roll that does not exist.
    pub fn new(profile: &PrinterProfile, settings: &LabelSettings) -> Result<Self, Invalid> {
        settings.check()?;
        let (model, roll) = profile.model_and_roll()?;
        // The other languages are told each label's size, and print it as the template turns it.
        let turning_model = model.filter(|_| profile.language.needs_model());
        let roll = roll.filter(|_| turning_model.is_some());
        let is_turned = turning_model.is_some_and(|model| lies_along(model, roll, settings));
        Ok(Self { profile: profile.clone(), settings: settings.clone(), model, roll, is_turned })
    }

    /// For a profile that names no roll: the first of its model's rolls that suits this label and takes all its ink.
    pub(crate) fn for_label(
        profile: &PrinterProfile,
        settings: &LabelSettings,
        label: &Raster,
    ) -> Result<Self, Invalid> {
        let model = Model::find(profile.model.as_deref().unwrap_or_default())?;
        let on = |roll: &Roll| Self::new(&PrinterProfile { roll: Some(roll.id.into()), ..profile.clone() }, settings);
        let mut choices = likely_rolls(model, settings).into_iter().map(on).collect::<Result<Vec<_>, _>>()?;
        if choices.is_empty() && profile.language != Language::BrotherQl {
            choices.push(Self::new(profile, settings)?);
        }
        let chosen = choices.iter().find(|stock| stock.cropped(label).is_ok()).or(choices.first());
        let LabelSettings { width_mm, height_mm, .. } = settings;
        let too_large = || Invalid(format!("The {} has no roll for a label of {width_mm} × {height_mm} mm", model.id));
        chosen.cloned().ok_or_else(too_large)
    }

    /// The same printer, with each row of labels as one label.
    pub(crate) fn of_rows(&self) -> Self {
        Self {
            profile: PrinterProfile { across: 1, ..self.profile.clone() },
            settings: self.profile.row().settings(&self.settings),
            ..*self
        }
    }

    /// The dots that can be printed across the head and along the feed.
    fn reach(&self) -> (Option<i64>, Option<i64>) {
        let dots = |mm: f64| self.settings.dots(mm);
        let Some(model) = self.model.filter(|_| self.profile.language.needs_model()) else {
            return (self.profile.head_width_mm.or(self.model.map(Model::head_width_mm)).map(dots), None);
        };
        let head = i64::from(model.head_dots);
        match self.roll {
            Some(Roll { band: Some(band), .. }) => {
                (Some(band.dots.into()), Some(band.rows.map_or(dots(brother::LONGEST_MM), i64::from)))
            }
            Some(roll) => (Some(head.min(dots(roll.width_mm))), roll.length_mm.map(dots)),
            None => (Some(head), None),
        }
    }

    /// The printable width and height of one label in dots, as it is read.
    fn limits(&self) -> (Option<i64>, Option<i64>) {
        let (across, along) = self.reach();
        if self.is_turned {
            return (along, across);
        }
        if self.profile.across == 1 {
            return (across, along);
        }
        // Any label may come to lie at either end of a row, so each must keep clear what the head misses there.
        let row = self.settings.dots(self.profile.row().settings(&self.settings).width_mm);
        let missed = across.map_or(0, |head| ((row - head).max(0) + 1) / 2);
        (Some((self.settings.dots(self.settings.width_mm) - 2 * missed).max(1)), along)
    }

    /// The printable part of a label of this width and height.
    pub fn printable_size(&self, width: u32, height: u32) -> (u32, u32) {
        let (most_width, most_height) = self.limits();
        let within = |side: u32, most: Option<i64>| most.map_or(side, |most| most.min(side.into()) as u32);
        (within(width, most_width), within(height, most_height))
    }

    /// For a check before anything is sent.
    pub fn printable_area(&self) -> PrintableArea {
        let (width, height) = self.limits();
        let mm = |dots: i64| dots as f64 / dots_per_mm(self.settings.dpi);
        PrintableArea { width_mm: width.map(mm), height_mm: height.map(mm), turned: self.is_turned }
    }

    /// The middle of a label that is larger than what can be printed. It is refused if that would cost ink.
    pub(crate) fn cropped<'a>(&self, raster: &'a Raster) -> Result<Part<'a>, Invalid> {
        let (width, height) = self.printable_size(raster.width(), raster.height());
        Part::middle(raster, width, height).ok_or_else(|| self.ink_outside(width, height))
    }

    /// A label's size across the head and along the feed.
    pub(crate) fn across_and_along(&self, part: &Part) -> (u32, u32) {
        if self.is_turned { (part.height, part.width) } else { (part.width, part.height) }
    }

    /// Appends a label's rows as they pass a head that prints from left to right.
    pub(crate) fn place(&self, part: &Part, placement: Placement, out: &mut Vec<u8>) {
        if self.is_turned {
            columns_as_rows(part, true, placement, out);
        } else {
            rows(part, placement, out);
        }
    }

    fn ink_outside(&self, width: u32, height: u32) -> Invalid {
        let mm = |dots: u32| (f64::from(dots) / dots_per_mm(self.settings.dpi) * 10.0).round() / 10.0;
        let LabelSettings { width_mm, height_mm, .. } = self.settings;
        let place = match self.roll {
            Some(roll) => format!("on the roll {}", roll.id),
            None if self.profile.across > 1 => format!("with {} across", self.profile.across),
            None => "with this head".into(),
        };
        let (width, height) = (mm(width), mm(height));
        Invalid(format!(
            "The label is {width_mm} × {height_mm} mm and has ink outside the {width} × {height} mm that can be printed {place}"
        ))
    }

    /// The printable part of a label, moved by the profile's offset in whole dots. A refusal means ink outside it.
    pub fn fit(&self, raster: &Raster) -> Result<Raster, Invalid> {
        let cropped = self.cropped(raster)?.to_raster();
        let right = self.settings.dots(self.profile.offset_x_mm);
        let down = self.settings.dots(self.profile.offset_y_mm);
        if right == 0 && down == 0 {
            return Ok(cropped.into_owned());
        }
        let mut moved = Raster::blank(cropped.width(), cropped.height())?;
        moved.draw(&cropped, right, down);
        Ok(moved)
    }
}

fn is_same(one_mm: f64, other_mm: f64) -> bool {
    (one_mm - other_mm).abs() <= SAME_SIZE_MM
}

/// Whether the label's width lies along the roll.
fn lies_along(model: &Model, roll: Option<&Roll>, settings: &LabelSettings) -> bool {
    let LabelSettings { width_mm: width, height_mm: height, .. } = *settings;
    let Some(roll) = roll else { return width > height && width > model.head_width_mm() + MOST_OVERHANG_MM };
    match roll.length_mm {
        Some(length) => (width - height) * (roll.width_mm - length) < 0.0,
        None if is_same(width, roll.width_mm) => false,
        None if is_same(height, roll.width_mm) => true,
        None => width > height && (width > roll.width_mm || matches!(model.family, Family::Ptouch)),
    }
}

/// The rolls for which a label may be meant, the likeliest first.
fn likely_rolls(model: &Model, settings: &LabelSettings) -> Vec<&'static Roll> {
    let is_tape = matches!(model.family, Family::Ptouch);
    let rank = |roll: &Roll| {
        let is_turned = lies_along(model, Some(roll), settings);
        let (across, along) =
            if is_turned { (settings.height_mm, settings.width_mm) } else { (settings.width_mm, settings.height_mm) };
        match roll.length_mm {
            Some(length) => (is_same(across, roll.width_mm) && is_same(along, length)).then_some(0),
            None if across > roll.width_mm + SAME_SIZE_MM => None,
            None if is_tape => Some(roll.width_mm as u32),
            None if is_turned => Some(3),
            None => Some(if is_same(across, roll.width_mm) { 1 } else { 2 }),
        }
    };
    // A NIIMBOT is told nothing of its roll, and its rolls are sold both ways round.
    let rolls = model.rolls().filter(|_| model.language() != Language::Niimbot);
    let mut ranked: Vec<_> = rolls.filter_map(|roll| Some((rank(roll)?, roll))).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, roll)| roll).collect()
}
