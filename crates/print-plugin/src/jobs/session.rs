//! One connection to a printer on behalf of a job.

use std::io;
use std::time::{Duration, Instant};

use printer_languages::{Encoder, Raster};

use super::job::Job;
use super::journal::Purpose;
use super::turns::Place;
use crate::error::{Fault, FaultCode};
use crate::links::{Connection, Link};
use crate::printers::PrinterProfile;

/// When the page sends nothing for this long, the portion ends and the connection is closed.
pub const WAIT_FOR_LABELS: Duration = Duration::from_secs(5);

/// Why a session ended early.
pub enum Stop {
    Fault(Fault),
    /// The user cancelled the job, or moved it back.
    Interrupted,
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
    pub connection: &'a Connection,
    pub profile: &'a PrinterProfile,
    /// How long the printer may take to answer.
    pub status_timeout: Duration,
}

pub struct Session<'a> {
    pub turn: Turn<'a>,
    pub link: Box<dyn Link>,
    pub epoch: u32,
    encoder: Encoder,
    pub has_labels_in_transit: bool,
}

impl<'a> Session<'a> {
    pub fn open(turn: Turn<'a>) -> Result<Self, Stop> {
        let request = &turn.job.header.request;
        let profile = turn.profile;
        let mut session = Self {
            turn,
            epoch: turn.job.epoch(),
            link: turn.connection.open(&request.name).map_err(offline)?,
            encoder: Encoder::new(profile.language, request.settings.clone(), profile.invert),
            has_labels_in_transit: false,
        };
        if turn.place.is_broken() {
            session.write(&profile.language.resynchronize())?;
            turn.place.set_broken(false);
        }
        Ok(session)
    }

    pub fn check_wanted(&self) -> Result<(), Stop> {
        let job = self.turn.job;
        if job.progress().cancelled || job.epoch() != self.epoch { Err(Stop::Interrupted) } else { Ok(()) }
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

    /// Each copy is a label of its own to the printer, so that its count of labels is ours.
    pub fn send(&mut self, raster: &Raster) -> Result<(), Stop> {
        let header = &self.turn.job.header;
        let mut bytes = Vec::new();
        if header.purpose == Purpose::Calibration {
            bytes.extend_from_slice(self.turn.profile.language.calibrate(header.request.settings.gap_type));
        }
        self.encoder.label(raster, 1, &mut bytes);
        self.has_labels_in_transit = true;
        self.write(&bytes)
    }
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
