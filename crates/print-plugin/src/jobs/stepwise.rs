//! Printing to a printer that answers each step: one label at a time, so a fault leaves only that one in doubt.

use std::io;
use std::time::{Duration, Instant};

use printer_languages::{Dialogue, Language, Step};

use super::job::Label;
use super::journal::Doubt;
use super::session::{Session, Stop, Turn, WAIT_FOR_LABELS, disk, offline};
use crate::error::{Fault, FaultCode};
use crate::links::Link;

const BUSY_POLL: Duration = Duration::from_millis(100);
const FAULT_POLL: Duration = Duration::from_millis(500);
/// A label is printed as the last if no other comes within this time.
const WAIT_FOR_NEXT: Duration = Duration::from_secs(1);
/// The time for a label that the printer had begun before the connection broke.
const WAIT_FOR_BEGUN_LABEL: Duration = Duration::from_millis(1500);
/// A label gets this many status time-outs to come out, and more for its length.
const TIMEOUTS_FOR_LABEL: u32 = 5;
const SLOWEST_MM_A_SECOND: f64 = 10.0;

/// How a task of the dialogue has ended.
pub enum Ending {
    Done,
    Fault(Fault),
    /// The printer did not answer, or stayed busy.
    TimedOut,
}

/// Carries out the task that `dialogue` has been given. The time that a slow line takes is not counted in `limit`.
pub fn converse(link: &mut dyn Link, dialogue: &mut Dialogue, limit: Duration) -> io::Result<Ending> {
    let mut deadline = Instant::now() + limit;
    let mut buffer = [0; 512];
    let mut received = 0;
    loop {
        let step = dialogue.step(&buffer[..std::mem::take(&mut received)]).map_err(io::Error::other)?;
        match step {
            Step::Done => return Ok(Ending::Done),
            Step::Fault(condition) => return Ok(Ending::Fault(condition.into())),
            _ if Instant::now() > deadline => return Ok(Ending::TimedOut),
            Step::Listen => received = link.read(&mut buffer)?,
            Step::Pause => std::thread::sleep(BUSY_POLL),
            Step::Send(bytes) => {
                let mut rest = &bytes[..];
                while !rest.is_empty() {
                    let start = Instant::now();
                    match link.write(rest)? {
                        0 if start > deadline => return Ok(Ending::TimedOut),
                        0 => {}
                        written => {
                            rest = &rest[written..];
                            deadline += start.elapsed();
                        }
                    }
                }
            }
        }
    }
}

/// Prints until the job has nothing more for now. If the printer turns out to have no status, it records that.
pub fn print(turn: Turn) -> Result<(), Stop> {
    let session = Session::open(turn)?;
    let dialogue = Dialogue::new(&session.stock)?;
    let mut talk = Talk { session, dialogue };
    if turn.job.progress().reports_status.is_none() && !talk.find_status()? {
        return Ok(());
    }
    talk.print_while_there_are_labels()?;
    if let Some(reason) = turn.job.progress().doubt {
        talk.ask_once_ready(reason)?;
    }
    talk.session.write(&talk.dialogue.parting())
}

struct Talk<'a> {
    session: Session<'a>,
    dialogue: Dialogue,
}

impl Talk<'_> {
    /// The fault that has ended the task, if any. Silence ends the connection.
    fn run(&mut self, limit: Duration) -> Result<Option<Fault>, Stop> {
        match converse(&mut *self.session.link, &mut self.dialogue, limit).map_err(offline)? {
            Ending::Done => Ok(None),
            Ending::Fault(fault) => Ok(Some(fault)),
            Ending::TimedOut => Err(Stop::Fault(FaultCode::Stalled.because(""))),
        }
    }

    /// Runs a task that prints nothing. False at a fault, which is shown for a moment before the caller tries again.
    fn is_ready_after(&mut self, task: fn(&mut Dialogue)) -> Result<bool, Stop> {
        let Turn { job, status_timeout, .. } = self.session.turn;
        task(&mut self.dialogue);
        let fault = self.run(status_timeout)?;
        let is_ready = fault.is_none();
        job.set_fault(fault);
        if !is_ready {
            job.sleep_until_change(FAULT_POLL);
        }
        Ok(is_ready)
    }

    /// A Brother says nothing over a network. A NIIMBOT cannot print without answering.
    fn find_status(&mut self) -> Result<bool, Stop> {
        let Turn { job, profile, status_timeout, .. } = self.session.turn;
        let reports = profile.language == Language::Niimbot || {
            self.dialogue.check();
            let ending = converse(&mut *self.session.link, &mut self.dialogue, status_timeout).map_err(offline)?;
            !matches!(ending, Ending::TimedOut)
        };
        job.record(|progress| progress.reports_status = Some(reports)).map_err(disk)?;
        Ok(reports)
    }

    fn print_while_there_are_labels(&mut self) -> Result<(), Stop> {
        let job = self.session.turn.job;
        // A changed profile, such as one that now names the loaded roll, needs a new session.
        while job.wait_for_labels(WAIT_FOR_LABELS) && !self.session.is_outdated() {
            if self.is_ready_after(Dialogue::prepare)?
                && let Some((label, _)) = job.take(1, self.session.epoch).map_err(disk)?.first()
            {
                self.print_label(label)?;
            }
        }
        Ok(())
    }

    fn print_label(&mut self, Label { raster, .. }: &Label) -> Result<(), Stop> {
        let Turn { job, status_timeout, .. } = self.session.turn;
        let settings = &job.header.request.settings;
        let is_last = job.is_on_trial() || !job.wait_for_labels(WAIT_FOR_NEXT);
        self.dialogue.print(raster, is_last)?;
        self.session.has_labels_in_transit = true;
        let feeding = Duration::from_secs_f64(settings.width_mm.max(settings.height_mm) / SLOWEST_MM_A_SECOND);
        let fault = self.run(status_timeout * TIMEOUTS_FOR_LABEL + feeding)?;
        self.session.has_labels_in_transit = false;
        match fault {
            Some(_) => job.doubt(Doubt::Fault),
            None if job.is_on_trial() => job.doubt(Doubt::First),
            None => job.confirm_all_sent().map_err(disk)?,
        }
        job.set_fault(fault);
        Ok(())
    }

    /// The user is asked only when the label can no longer come out, so that the answer stays true.
    fn ask_once_ready(&mut self, reason: Doubt) -> Result<(), Stop> {
        let job = self.session.turn.job;
        if matches!(reason, Doubt::ConnectionLost | Doubt::Restart) {
            std::thread::sleep(WAIT_FOR_BEGUN_LABEL);
        }
        while !job.progress().cancelled && !self.session.is_outdated() {
            if self.is_ready_after(Dialogue::check)? {
                return job.ask(reason).map_err(disk);
            }
        }
        Ok(())
    }
}
