//! The printers that the user has set up, and those found on this computer.

use std::io;
use std::path::Path;

use printer_languages::Language;
use serde::{Deserialize, Serialize};

use crate::error::{Answer, Code};
use crate::links::{self, Connection};
use crate::store::{Saved, unique_number};

const FILE_PRINTER_ID: &str = "file";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Profile {
    pub language: Language,
    pub dpi: f64,
    pub head_width_mm: Option<f64>,
    pub offset_x_mm: f64,
    pub offset_y_mm: f64,
    pub read_status: bool,
    pub invert: bool,
    pub portion: u32,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            language: Language::Tspl,
            dpi: 203.0,
            head_width_mm: None,
            offset_x_mm: 0.0,
            offset_y_mm: 0.0,
            read_status: true,
            invert: false,
            portion: 50,
        }
    }
}

impl Profile {
    /// A starting point for the set-up page, from the names that makers give their drivers.
    fn guess(name: &str) -> Self {
        let name = name.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let language = match () {
            () if has(&["cpcl"]) => Language::Cpcl,
            () if has(&["zpl", "zebra", "zdesigner"]) => Language::Zpl,
            () if has(&["tm-", "pos-", "pos58", "pos80", "receipt"]) => Language::Escpos,
            () => Language::Tspl,
        };
        Self { language, dpi: if has(&["300dpi", "300 dpi"]) { 300.0 } else { 203.0 }, ..Self::default() }
    }

    fn check(&self) -> Answer<()> {
        let ranges = [
            ("dpi", self.dpi, 100.0, 1200.0),
            ("headWidthMm", self.head_width_mm.unwrap_or(100.0), 5.0, 300.0),
            ("offsetXMm", self.offset_x_mm, -100.0, 100.0),
            ("offsetYMm", self.offset_y_mm, -100.0, 100.0),
            ("portion", self.portion.into(), 1.0, 1000.0),
        ];
        match ranges.into_iter().find(|&(_, value, low, high)| !(low..=high).contains(&value)) {
            Some((name, value, low, high)) => {
                Err(Code::BadRequest.because(format!("{name} must be {low} to {high}, not {value}")))
            }
            None => Ok(()),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Printer {
    pub id: String,
    pub name: String,
    pub connection: Connection,
    /// None for the file printer.
    pub profile: Option<Profile>,
    pub configured: bool,
}

#[derive(Deserialize)]
pub struct Draft {
    id: Option<String>,
    name: String,
    connection: Connection,
    profile: Profile,
}

pub struct Printers {
    discovery: bool,
    saved: Saved<Vec<Printer>>,
}

impl Printers {
    pub fn load(dir: &Path, discovery: bool) -> io::Result<Self> {
        Ok(Self { saved: Saved::load(dir.join("printers.json"))?, discovery })
    }

    pub fn list(&self) -> Vec<Printer> {
        let mut all = vec![file_printer()];
        all.extend(self.saved.get());
        for (name, connection) in if self.discovery { links::discover() } else { Vec::new() } {
            let id = connection.address();
            if !all.iter().any(|printer| printer.id == id || printer.connection.address() == id) {
                all.push(Printer { id, profile: Some(Profile::guess(&name)), name, connection, configured: false });
            }
        }
        all
    }

    pub fn saved(&self, id: &str) -> Option<Printer> {
        self.saved.get().into_iter().find(|printer| printer.id == id)
    }

    /// A printer that can take a job.
    pub fn ready(&self, id: &str) -> Answer<Printer> {
        if id == FILE_PRINTER_ID {
            return Ok(file_printer());
        }
        self.saved(id).ok_or_else(|| match self.list().iter().find(|printer| printer.id == id) {
            Some(found) => Code::PrinterNotConfigured.because(format!("Set {} up before printing to it", found.name)),
            None => Code::UnknownPrinter.because(format!("There is no printer {id}")),
        })
    }

    pub fn save(&self, Draft { id, name, connection, profile }: Draft) -> Answer<Printer> {
        let name = name.trim().to_owned();
        if !(1..=200).contains(&name.chars().count()) {
            return Err(Code::BadRequest.because("A printer's name has 1 to 200 characters"));
        }
        connection.check().map_err(|message| Code::BadRequest.because(message))?;
        profile.check()?;
        let id = match id {
            None => format!("printer-{:x}", unique_number()),
            Some(id) if id == FILE_PRINTER_ID => {
                return Err(Code::BadRequest.because("The file printer has no settings"));
            }
            Some(id) if self.saved(&id).is_some() || self.list().iter().any(|printer| printer.id == id) => id,
            Some(id) => return Err(Code::UnknownPrinter.because(format!("There is no printer {id}"))),
        };
        let printer = Printer { id, name, connection, profile: Some(profile), configured: true };
        self.saved.change(|saved| match saved.iter_mut().find(|old| old.id == printer.id) {
            Some(old) => *old = printer.clone(),
            None => saved.push(printer.clone()),
        })?;
        Ok(printer)
    }

    pub fn remove(&self, id: &str) -> Answer<()> {
        if id == FILE_PRINTER_ID {
            return Err(Code::BadRequest.because("The file printer cannot be removed"));
        }
        Ok(self.saved.change(|saved| saved.retain(|printer| printer.id != id))?)
    }
}

fn file_printer() -> Printer {
    Printer {
        id: FILE_PRINTER_ID.into(),
        name: "PDF".into(),
        connection: Connection::File,
        profile: None,
        configured: true,
    }
}
