//! The printers that the user has set up, and those found on this computer.

use std::io;
use std::path::Path;

use printer_languages::{Language, Model, PrinterProfile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Answer, ErrorCode};
use crate::links::{self, Connection};
use crate::store::{Saved, unique_number};

const FILE_PRINTER_ID: &str = "file";

/// A starting point for the set-up page, from the names that makers give their drivers.
fn guess_profile(name: &str) -> PrinterProfile {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let language = if has(&["cpcl"]) {
        Language::Cpcl
    } else if has(&["zpl", "zebra", "zdesigner"]) {
        Language::Zpl
    } else if has(&["tm-", "pos-", "pos58", "pos80", "receipt"]) {
        Language::Escpos
    } else {
        Language::Tspl
    };
    let usual = Model::mentioned_in(&name).map_or(PrinterProfile { language, ..Default::default() }, Into::into);
    PrinterProfile { dpi: if has(&["300dpi", "300 dpi"]) { 300.0 } else { usual.dpi }, ..usual }
}

/// What cannot be done without the printer's answers, if they will not come.
fn needs_status(profile: &PrinterProfile, connection: &Connection) -> Option<&'static str> {
    if profile.read_status && connection.carries_status() {
        None
    } else if profile.language == Language::Niimbot {
        Some("A NIIMBOT needs its status read, over a serial port")
    } else if profile.rfid {
        Some("RFID needs the printer's status read, over a network, a device or a serial port")
    } else {
        None
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Printer {
    pub id: String,
    pub name: String,
    pub connection: Connection,
    /// The file printer has none, and takes any resolution.
    pub profile: Option<PrinterProfile>,
    /// False for a printer that was only found: its profile is a guess, and it takes no job until it is saved.
    pub configured: bool,
}

#[derive(Deserialize, TS)]
pub struct PrinterDraft {
    /// The saved or found printer to replace. Without an id, a printer is added.
    #[ts(optional)]
    id: Option<String>,
    name: String,
    connection: Connection,
    #[ts(type = "Partial<PrinterProfile> & Pick<PrinterProfile, \"language\">")]
    profile: PrinterProfile,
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
                all.push(Printer { id, profile: Some(guess_profile(&name)), name, connection, configured: false });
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
            Some(found) => {
                ErrorCode::PrinterNotConfigured.because(format!("Set {} up before printing to it", found.name))
            }
            None => ErrorCode::UnknownPrinter.because(format!("There is no printer {id}")),
        })
    }

    pub fn save(&self, PrinterDraft { id, name, connection, profile }: PrinterDraft) -> Answer<Printer> {
        let name = name.trim().to_owned();
        if !(1..=200).contains(&name.chars().count()) {
            return Err(ErrorCode::BadRequest.because("A printer's name has 1 to 200 characters"));
        }
        connection.check().map_err(|message| ErrorCode::BadRequest.because(message))?;
        profile.check()?;
        if let Some(message) = needs_status(&profile, &connection) {
            return Err(ErrorCode::BadRequest.because(message));
        }
        let id = match id {
            None => format!("printer-{:x}", unique_number()),
            Some(id) if id == FILE_PRINTER_ID => {
                return Err(ErrorCode::BadRequest.because("The file printer has no settings"));
            }
            Some(id) if self.saved(&id).is_some() || self.list().iter().any(|printer| printer.id == id) => id,
            Some(id) => return Err(ErrorCode::UnknownPrinter.because(format!("There is no printer {id}"))),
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
            return Err(ErrorCode::BadRequest.because("The file printer cannot be removed"));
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
