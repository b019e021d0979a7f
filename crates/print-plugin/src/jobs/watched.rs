//! Printing to a printer that reports its status: few labels in flight, each confirmed by the printer.

use std::io;
use std::time::{Duration, Instant};

use printer_languages::{Backlog, Reading, StatusReader};

use super::session::{HUNGER, Session, Stop, Turn, disk, offline};
use crate::error::{Fault, FaultCode};
use crate::links::Link;

/// The most labels that are sent and not confirmed, and so the most that a fault can leave in doubt.
const WINDOW: u32 = 8;
/// An empty printer may be between two labels, or still feeding the last.
const QUIET: Duration = Duration::from_millis(200);
/// One that has not been seen printing may not have started.
const QUIET_UNSEEN: Duration = Duration::from_millis(1500);
/// The labels of a cancelled job have so many status time-outs to come out.
const CANCEL_PATIENCES: u32 = 5;
const SLOWEST_POLL: Duration = Duration::from_millis(50);
const FAULT_POLL: Duration = Duration::from_millis(250);

/// None if no reading arrives in time.
fn listen(link: &mut dyn Link, reader: &mut StatusReader, limit: Duration) -> io::Result<Option<Reading>> {
    let (start, mut buffer) = (Instant::now(), [0; 512]);
    while start.elapsed() < limit {
        let count = link.read(&mut buffer)?;
        if let Some(reading) = reader.feed(&buffer[..count]) {
            return Ok(Some(reading));
        }
    }
    Ok(None)
}

/// The first reading on a connection; None from a printer whose status is of no use.
pub fn probe(link: &mut dyn Link, reader: &mut StatusReader, limit: Duration) -> io::Result<Option<Reading>> {
    let mut mark = Vec::new();
    reader.mark(&mut mark);
    useful_reading(link, reader, mark, limit)
}

/// Sends `bytes`, then asks until the printer names a fault or shows that it can count its labels.
fn useful_reading(
    link: &mut dyn Link,
    reader: &mut StatusReader,
    mut bytes: Vec<u8>,
    limit: Duration,
) -> io::Result<Option<Reading>> {
    let start = Instant::now();
    while start.elapsed() < limit {
        bytes.extend_from_slice(reader.query());
        while !bytes.is_empty() && start.elapsed() < limit {
            let written = link.write(&bytes)?;
            bytes.drain(..written);
        }
        match listen(link, reader, limit)? {
            Some(reading) if reading.condition.is_none() && !reader.can_count() => std::thread::sleep(SLOWEST_POLL),
            answer => return Ok(answer),
        }
    }
    Ok(None)
}

/// Prints until the job has nothing more for now. If the printer turns out to have no status, it records that.
pub fn print(turn: Turn) -> Result<(), Stop> {
    let job = turn.job;
    let mut watch = Watch { session: Session::open(turn)?, reader: StatusReader::new(turn.profile.language) };
    if job.progress().reports_status.is_none() {
        let reports = watch.reports_status()?;
        job.record(|progress| progress.reports_status = Some(reports)).map_err(disk)?;
        if !reports {
            return Ok(());
        }
    } else {
        watch.mark()?;
    }
    watch.run()
}

struct Watch<'a> {
    session: Session<'a>,
    reader: StatusReader,
}

impl Watch<'_> {
    /// A stopped ESC/POS printer answers no mark, so whether it ever does shows only when its fault is gone.
    fn reports_status(&mut self) -> Result<bool, Stop> {
        let (Turn { job, patience, .. }, link) = (self.session.turn, &mut *self.session.link);
        let mut answer = probe(link, &mut self.reader, patience).map_err(offline)?;
        while let Some(condition) = answer.and_then(|reading| reading.condition).filter(|_| !self.reader.can_count()) {
            job.set_fault(Some(condition.into()));
            if !job.has_work() || job.progress().cancelled {
                return Err(Stop::Interrupted);
            }
            job.rest(FAULT_POLL);
            answer = useful_reading(link, &mut self.reader, Vec::new(), patience).map_err(offline)?;
        }
        Ok(answer.is_some())
    }

    fn run(&mut self) -> Result<(), Stop> {
        let Turn { job, patience, .. } = self.session.turn;
        let (mut empty_since, mut seen_busy, mut last_sent) = (None::<Instant>, false, Instant::now());
        let mut cancelled_at = None;
        loop {
            let Reading { condition, backlog } = self.read()?;
            job.set_fault(condition.map(Fault::from));
            let progress = job.progress();
            let in_flight = progress.sent - progress.confirmed;
            if progress.cancelled && in_flight > 0 {
                // A printer may hold its labels and name no fault, as one does that waits for a label to be peeled.
                let waited = cancelled_at.get_or_insert_with(Instant::now).elapsed();
                if condition.is_some() || waited > patience * CANCEL_PATIENCES {
                    return self.purge();
                }
            }
            if condition.is_some() {
                if in_flight == 0 && !job.has_work() {
                    return Ok(());
                }
                (empty_since, seen_busy) = (None, false);
                job.rest(FAULT_POLL);
                continue;
            }
            let empty = matches!(backlog, Backlog::Labels(0) | Backlog::Idle);
            empty_since = empty.then(|| empty_since.unwrap_or_else(Instant::now));
            seen_busy |= !empty;
            let quiet = if seen_busy || backlog != Backlog::Idle { QUIET } else { QUIET_UNSEEN };
            let drained = empty_since.is_some_and(|since| since.elapsed() >= quiet);
            if let Some(reason) = progress.doubt {
                if drained {
                    return job.ask(reason).map_err(disk);
                }
                job.rest(SLOWEST_POLL);
                continue;
            }
            let held = match backlog {
                _ if drained => 0,
                // One more may be under the head.
                Backlog::Labels(count) => count.saturating_add(1).min(in_flight),
                Backlog::Busy | Backlog::Idle => in_flight,
            };
            job.confirm(progress.sent - held).map_err(disk)?;
            if held == 0 {
                (self.session.unsettled, seen_busy) = (false, false);
            }
            let runs = if held < WINDOW { job.take(1, self.session.epoch).map_err(disk)? } else { Vec::new() };
            if let Some((raster, _)) = runs.first() {
                self.session.send(raster)?;
                self.mark()?;
                (empty_since, last_sent) = (None, Instant::now());
            } else if held > 0 {
                job.rest((last_sent.elapsed() / 2).clamp(Duration::from_millis(1), SLOWEST_POLL));
            } else if !job.wait_for_labels(HUNGER) {
                return Ok(());
            }
        }
    }

    fn mark(&mut self) -> Result<(), Stop> {
        let mut bytes = Vec::new();
        self.reader.mark(&mut bytes);
        self.session.write(&bytes)
    }

    /// Asks until the printer answers: some fall silent when their paper is out.
    fn read(&mut self) -> Result<Reading, Stop> {
        let Turn { job, connection, patience, .. } = self.session.turn;
        let mut repeated = false;
        loop {
            self.session.write(self.reader.query())?;
            if let Some(reading) = self.listen(patience)? {
                if !repeated {
                    return Ok(reading);
                }
                // A late answer, taken for that to a later query, would confirm labels that it never counted.
                while self.listen(QUIET_UNSEEN)?.is_some() {}
                repeated = false;
                continue;
            }
            let silence = FaultCode::Stalled.because("");
            if !connection.notices_power_loss() {
                return Err(Stop::Fault(silence));
            }
            job.set_fault(Some(silence));
            if job.progress().cancelled {
                return self.purge().and(Err(Stop::Interrupted));
            }
            repeated = true;
        }
    }

    fn listen(&mut self, limit: Duration) -> Result<Option<Reading>, Stop> {
        listen(&mut *self.session.link, &mut self.reader, limit).map_err(offline)
    }

    /// Otherwise a cancelled job's labels would come out when the paper is loaded.
    fn purge(&mut self) -> Result<(), Stop> {
        if self.session.unsettled || self.session.turn.job.progress().doubt.is_some() {
            self.session.write(self.session.turn.profile.language.purge())?;
            // The answer shows that the command has arrived.
            self.session.write(self.reader.query())?;
            self.listen(self.session.turn.patience)?;
        }
        Ok(())
    }
}
