//! The thread that sees one job through, from connection to connection.

use std::sync::Arc;
use std::time::Duration;

use printer_languages::Language;

use super::job::Job;
use super::journal::Doubt;
use super::session::{Stop, Turn, disk, offline};
use super::turns::{Place, Turns};
use super::{file_printer, portions, stepwise, watched};
use crate::error::FaultCode;
use crate::printers::{Printer, Printers};

const RETRY_DELAY: Duration = Duration::from_millis(500);

/// What the threads of all jobs share.
pub struct Worker {
    pub printers: Arc<Printers>,
    pub turns: Arc<Turns>,
    pub status_timeout: Duration,
}

impl Worker {
    /// Gives a job that an earlier run had begun its place back, before any other job can ask for the printer.
    pub fn reclaim(&self, job: &Arc<Job>) -> Option<Place> {
        let address = job.refresh_printer(&self.printers).connection.address();
        job.has_begun().then(|| self.turns.join(address, Some(job.clone())))
    }

    pub fn run(&self, job: &Arc<Job>, mut place: Option<Place>) {
        loop {
            let goes_on = job.wait_for_work();
            if let Some(held) = place.as_ref().filter(|_| job.take_shortfall()) {
                held.set_broken(true);
            }
            if !goes_on {
                return;
            }
            let printer = job.refresh_printer(&self.printers);
            let address = printer.connection.address();
            place.take_if(|held| held.address != address);
            let held = place.get_or_insert_with(|| self.turns.join(address, Some(job.clone())));
            if let Err(Stop::Fault(fault)) = self.step(job, &printer, held) {
                // Even a status query that is cut short can spoil the next command.
                held.set_broken(true);
                job.doubt(Doubt::ConnectionLost);
                job.set_fault(Some(fault));
                job.sleep_until_change(RETRY_DELAY);
            }
            if !job.has_work() && !job.has_begun() {
                place = None;
                job.set_waiting_for(None);
            }
        }
    }

    fn step(&self, job: &Job, printer: &Printer, place: &Place) -> Result<(), Stop> {
        let Printer { connection, profile: Some(profile), .. } = printer else {
            return file_printer::print(job).inspect_err(|_| job.rewind()).map_err(disk);
        };
        let progress = job.progress();
        // A job that found no status may since have been given a printer that cannot do without.
        let may_report = progress.reports_status != Some(false) || profile.language == Language::Niimbot;
        let watching = connection.carries_status() && profile.read_status && may_report;
        if progress.doubt.is_some() {
            place.set_broken(true);
        }
        // A printer with status is first left to print what it holds, so that the user's answer stays true.
        let question = if progress.cancelled { Some(Doubt::Cancelled) } else { progress.doubt.filter(|_| !watching) };
        if let Some(reason) = question {
            // What a spooler holds would come out after the answer.
            if let Some(ticket) = &progress.ticket
                && !connection.withdraw(ticket).map_err(offline)?
            {
                return Err(Stop::Fault(FaultCode::Stalled.because("The system is still removing the print job")));
            }
            return job.ask(reason).map_err(disk);
        }
        if !place.is_first() {
            job.set_waiting_for(self.turns.holder(&place.address).as_deref());
            job.sleep_until_change(RETRY_DELAY / 5);
            return Ok(());
        }
        job.set_waiting_for(None);
        let turn =
            Turn { job, place, printers: &self.printers, connection, profile, status_timeout: self.status_timeout };
        match watching {
            true if profile.language.needs_model() => stepwise::print(turn),
            true => watched::print(turn),
            false => portions::print(turn),
        }
    }
}
