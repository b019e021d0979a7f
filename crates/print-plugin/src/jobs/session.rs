//! One connection to a printer on behalf of a job.

use std::io;
use std::time::{Duration, Instant};

use printer_languages::{Encoder, Invalid, PrinterProfile, Stock};

use super::job::{Job, Label, Run};
use super::journal::Purpose;
use super::turns::Place;
use crate::error::{Fault, FaultCode};
use crate::links::{Connection, Link};
use crate::printers::Printers;

/// When the page sends nothing for this long, the portion ends and the connection is closed.
pub const WAIT_FOR_LABELS: Duration = Duration::from_secs(5);

/// Why a session ended early.
pub enum Stop {
    Fault(Fault),
    /// The user cancelled the job, or moved it back.
    Interrupted,
}

/// Labels were fitted to the profile as they came, so only a change of it can keep them from being encoded.
impl From<Invalid> for Stop {
    fn from(invalid: Invalid) -> Self {
        Self::Fault(FaultCode::WrongRoll.because(invalid))
    }
}

pub fn offline(error: io::Error) -> Stop {
    Stop::Fault(Fault::offline(&error))
}

pub fn disk(error: io::Error) -> Stop {
    Stop::Fault(FaultCode::Disk.because(error))
}

/// A job whose turn it is.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub job: &'a Job,
    pub place: &'a Place,
    pub printers: &'a Printers,
    pub connection: &'a Connection,
    pub profile: &'a PrinterProfile,
    /// How long the printer may take to answer.
    pub status_timeout: Duration,
}

pub struct Session<'a> {
    pub turn: Turn<'a>,
    pub link: Box<dyn Link>,
    pub epoch: u32,
    pub stock: Stock,
    pub encoder: Encoder,
    pub has_labels_in_transit: bool,
}

impl<'a> Session<'a> {
    pub fn open(turn: Turn<'a>) -> Result<Self, Stop> {
        let request = &turn.job.header.request;
        let stock = Stock::new(turn.profile, &request.settings)?;
        let mut session = Self {
            turn,
            epoch: turn.job.epoch(),
            link: turn.connection.open(&request.name).map_err(offline)?,
            encoder: Encoder::new(&stock),
            stock,
            has_labels_in_transit: false,
        };
        if turn.place.is_broken() {
            session.write(&session.encoder.resynchronize())?;
            turn.place.set_broken(false);
        }
        Ok(session)
    }

    pub fn check_wanted(&self) -> Result<(), Stop> {
        let job = self.turn.job;
        if job.progress().cancelled || job.epoch() != self.epoch { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// The job was moved back, or its printer's profile has been changed.
    pub fn is_outdated(&self) -> bool {
        let Turn { job, printers, profile, .. } = self.turn;
        job.epoch() != self.epoch || job.refresh_printer(printers).profile.as_ref() != Some(profile)
    }

    /// Waits for a full printer as long as the job is wanted.
    pub fn write(&mut self, mut bytes: &[u8]) -> Result<(), Stop> {
        let mut moved = Instant::now();
        while !bytes.is_empty() {
            let written = self.link.write(bytes).map_err(offline)?;
            bytes = &bytes[written..];
            let stalled = moved.elapsed() > self.turn.status_timeout * 3;
            if written > 0 {
                moved = Instant::now();
            } else {
                self.check_wanted()?;
            }
            if stalled {
                self.turn.job.set_fault((written == 0).then(|| FaultCode::Stalled.because("")));
            }
        }
        Ok(())
    }

    /// Sends labels that lie side by side. Each row is a label of its own to the printer, so that its count is ours.
    pub fn send(&mut self, row: &[&Label]) -> Result<(), Stop> {
        let Turn { job, profile, .. } = self.turn;
        let header = &job.header;
        let mut bytes = Vec::new();
        if header.purpose == Purpose::Calibration {
            bytes.extend_from_slice(profile.language.calibrate(header.request.settings.gap_type));
        }
        match row {
            [label] if profile.across == 1 => self.encoder.label(&label.raster, 1, label.epc, &mut bytes)?,
            _ => {
                let rasters: Vec<_> = row.iter().map(|label| &label.raster).collect();
                self.encoder.label(&profile.row().join(&header.request.settings, &rasters)?, 1, None, &mut bytes)?;
            }
        }
        self.has_labels_in_transit = true;
        self.write(&bytes)
    }

    /// Sends what the encoder holds back of the latest label, if anything.
    pub fn send_end(&mut self, end: impl FnOnce(&mut Encoder, &mut Vec<u8>)) -> Result<(), Stop> {
        let mut bytes = Vec::new();
        end(&mut self.encoder, &mut bytes);
        self.write(&bytes)
    }
}

/// Each copy on its own.
pub fn copies_of(runs: &[Run]) -> Vec<&Label> {
    runs.iter().flat_map(|(label, copies)| std::iter::repeat_n(&**label, *copies as usize)).collect()
}

impl Drop for Session<'_> {
    /// What has not arrived must not come out later, after the user has counted the labels.
    fn drop(&mut self) {
        if self.has_labels_in_transit {
            self.link.abandon();
            self.turn.place.set_broken(true);
        }
    }
}
