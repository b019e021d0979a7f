//! The thread that sees one job through, from connection to connection.

use std::sync::Arc;
use std::time::Duration;

use super::job::Job;
use super::journal::Doubt;
use super::session::{Stop, Turn, disk};
use super::turns::{Place, Turns};
use super::{file_printer, portions, watched};
use crate::printers::{Printer, Printers};

const RETRY_DELAY: Duration = Duration::from_millis(500);

/// What the threads of all jobs share.
pub struct Worker {
    pub printers: Arc<Printers>,
    pub turns: Turns,
    pub status_timeout: Duration,
}

impl Worker {
    pub fn run(&self, job: &Arc<Job>) {
        let mut place: Option<(String, Place)> = None;
        while job.wait_for_work() {
            let printer = job.refresh_printer(&self.printers);
            let address = printer.connection.address();
            place.take_if(|(held, _)| *held != address);
            let (_, held) = place.get_or_insert_with(|| (address.clone(), self.turns.join(address, Some(job.clone()))));
            if let Err(Stop::Fault(fault)) = self.step(job, &printer, held) {
                job.doubt(Doubt::ConnectionLost);
                job.set_fault(Some(fault));
                job.sleep_until_change(RETRY_DELAY);
            }
            if !job.has_work() {
                place = None;
                job.set_waiting(false);
            }
        }
    }

    fn step(&self, job: &Job, printer: &Printer, place: &Place) -> Result<(), Stop> {
        let Printer { connection, profile: Some(profile), .. } = printer else {
            return file_printer::print(job).inspect_err(|_| job.rewind()).map_err(disk);
        };
        let progress = job.progress();
        let watching = connection.carries_status() && profile.read_status && progress.reports_status != Some(false);
        if progress.doubt.is_some() {
            place.set_broken(true);
        }
        // A printer with status is first left to print what it holds, so that the user's answer stays true.
        let question = if progress.cancelled { Some(Doubt::Cancelled) } else { progress.doubt.filter(|_| !watching) };
        if let Some(reason) = question {
            progress.ticket.inspect(|ticket| connection.withdraw(ticket));
            return job.ask(reason).map_err(disk);
        }
        if !place.is_first() {
            job.set_waiting(true);
            job.sleep_until_change(RETRY_DELAY / 5);
            return Ok(());
        }
        job.set_waiting(false);
        let turn = Turn { job, place, connection, profile, status_timeout: self.status_timeout };
        if watching { watched::print(turn) } else { portions::print(turn) }
    }
}
