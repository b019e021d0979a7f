//! Printing to a printer that reports its status: few labels in flight, each confirmed by the printer.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use printer_languages::{Backlog, Condition, Reading, StatusReader};

use super::activity::Activity;
use super::journal::{Doubt, Progress};
use super::probe::{fault_of_silent, listen, probe, useful_reading};
use super::session::{Session, Stop, Turn, WAIT_FOR_LABELS, copies_of, disk, offline};
use super::tag_write::{Report, TagWrite};
use crate::error::{Fault, FaultCode};

/// The most labels that are sent and not confirmed, and so the most that a fault can leave in doubt.
const MAX_IN_FLIGHT: u32 = 8;
/// The labels of a cancelled job get this many status time-outs to come out.
const TIMEOUTS_AFTER_CANCEL: u32 = 5;
/// How long to listen for the answers to repeated queries.
const WAIT_FOR_LATE_ANSWERS: Duration = Duration::from_millis(1500);
const SLOWEST_POLL: Duration = Duration::from_millis(50);
const FAULT_POLL: Duration = Duration::from_millis(250);

/// Prints until the job has nothing more for now. If the printer turns out to have no status, it records that.
pub fn print(turn: Turn) -> Result<(), Stop> {
    let job = turn.job;
    let mut watch = Watch {
        session: Session::open(turn)?,
        reader: StatusReader::new(turn.profile.language),
        activity: Activity::NotSeenBusy,
        last_sent: Instant::now(),
        cancelled_at: None,
        rows: VecDeque::new(),
        tag: None,
    };
    if job.progress().reports_status.is_none() {
        let reports = watch.reports_status()?;
        if !reports && job.header.request.writes_tags {
            return Err(Stop::Fault(FaultCode::Stalled.because("RFID needs the printer's answers")));
        }
        job.record(|progress| progress.reports_status = Some(reports)).map_err(disk)?;
        if !reports {
            return Ok(());
        }
    } else {
        watch.mark()?;
    }
    watch.run()?;
    let progress = job.progress();
    if progress.finished || progress.asked {
        watch.session.write(watch.session.encoder.feed_out())?;
    }
    Ok(())
}

/// What a job needs next, judged anew after each reading of the printer's status.
enum State {
    /// The job is cancelled, and the printer holds labels that are not coming out.
    CancelledAndStuck,
    /// The printer names a fault.
    Faulted,
    /// Labels are in doubt, and the user is to be asked about them.
    InDoubt(Doubt),
    /// The label in flight has an RFID tag.
    WritingTag(Report),
    Printing,
}

struct Watch<'a> {
    session: Session<'a>,
    reader: StatusReader,
    activity: Activity,
    last_sent: Instant,
    /// When the job was first seen to be cancelled with labels in flight.
    cancelled_at: Option<Instant>,
    /// How many labels each row has that is in flight, the oldest first. The printer counts rows.
    rows: VecDeque<u32>,
    /// That of the label in flight. A job that writes tags has only one, so that each report is about it.
    tag: Option<TagWrite>,
}

impl Watch<'_> {
    /// Whether the printer's status can be used. An ESC/POS printer with a fault counts no labels, so this waits until
    /// the fault is gone.
    fn reports_status(&mut self) -> Result<bool, Stop> {
        let Turn { job, status_timeout, .. } = self.session.turn;
        let link = &mut *self.session.link;
        let mut answer = probe(link, &mut self.reader, status_timeout).map_err(offline)?;
        while let Some(condition) = answer.and_then(|reading| reading.condition).filter(|_| !self.reader.can_count()) {
            job.set_fault(Some(condition.into()));
            if !job.has_work() || job.progress().cancelled {
                return Err(Stop::Interrupted);
            }
            job.sleep_until_change(FAULT_POLL);
            answer = useful_reading(link, &mut self.reader, Vec::new(), status_timeout).map_err(offline)?;
        }
        Ok(answer.is_some())
    }

    fn run(&mut self) -> Result<(), Stop> {
        let job = self.session.turn.job;
        loop {
            let reading = self.read()?;
            self.note_tags(reading)?;
            job.set_fault(reading.condition.map(|condition| self.fault_of(condition)));
            let progress = job.progress();
            let next = match self.state(reading, &progress) {
                State::CancelledAndStuck => return self.purge(),
                State::Faulted => self.wait_at_fault(&progress),
                State::InDoubt(reason) => self.ask_once_drained(reason, reading.backlog)?,
                State::WritingTag(report) => self.follow_tag(report, reading.backlog)?,
                State::Printing => self.confirm_and_send(reading.backlog, &progress)?,
            };
            if next.is_break() {
                return Ok(());
            }
        }
    }

    fn state(&mut self, reading: Reading, progress: &Progress) -> State {
        let has_fault = reading.condition.is_some();
        if progress.cancelled && progress.in_flight() > 0 {
            // A printer may hold its labels and name no fault, as one does that waits for a label to be peeled.
            let waited = self.cancelled_at.get_or_insert_with(Instant::now).elapsed();
            if has_fault || waited > self.session.turn.status_timeout * TIMEOUTS_AFTER_CANCEL {
                return State::CancelledAndStuck;
            }
        }
        if has_fault {
            return State::Faulted;
        }
        match (progress.doubt, &self.tag) {
            (Some(reason), _) => State::InDoubt(reason),
            (None, Some(tag)) => State::WritingTag(tag.report),
            (None, None) => State::Printing,
        }
    }

    fn has_void_tag(&self) -> bool {
        self.tag.as_ref().is_some_and(|tag| tag.report == Report::Void)
    }

    fn fault_of(&self, condition: Condition) -> Fault {
        match condition {
            Condition::Paused | Condition::Error if self.has_void_tag() => FaultCode::TagVoid.because(""),
            _ => condition.into(),
        }
    }

    fn note_tags(&mut self, reading: Reading) -> Result<(), Stop> {
        let replies = self.reader.take_tags();
        let Some(tag) = &mut self.tag else { return Ok(()) };
        if reading.condition.is_some() || reading.backlog != Backlog::Labels(0) {
            tag.note_activity();
        }
        replies.iter().try_for_each(|reply| tag.note(self.session.turn.job, reply)).map_err(disk)
    }

    /// A label counts only when its tag has been read back and the printer is done with it.
    fn follow_tag(&mut self, report: Report, backlog: Backlog) -> Result<ControlFlow<()>, Stop> {
        let job = self.session.turn.job;
        self.activity.observe(backlog);
        let is_final = report == Report::Good || self.tag.as_ref().is_some_and(TagWrite::is_overdue);
        if !is_final || !self.activity.has_drained(backlog) {
            job.sleep_until_change(SLOWEST_POLL);
            return Ok(Continue(()));
        }
        match report {
            Report::Void => {
                self.session.has_labels_in_transit = false;
                return job.take_back_void().map(Break).map_err(disk);
            }
            Report::None => job.doubt(Doubt::TagUnread),
            Report::Good if job.is_on_trial() => job.doubt(Doubt::First),
            // It is now confirmed like any other label.
            Report::Good => self.tag = None,
        }
        Ok(Continue(()))
    }

    fn wait_at_fault(&mut self, progress: &Progress) -> ControlFlow<()> {
        let job = self.session.turn.job;
        if progress.in_flight() == 0 && !job.has_work() {
            return Break(());
        }
        self.activity = Activity::NotSeenBusy;
        job.sleep_until_change(FAULT_POLL);
        Continue(())
    }

    /// The user is asked only when no more labels can come out, so that the answer stays true.
    fn ask_once_drained(&mut self, reason: Doubt, backlog: Backlog) -> Result<ControlFlow<()>, Stop> {
        let job = self.session.turn.job;
        self.activity.observe(backlog);
        if self.activity.has_drained(backlog) {
            self.session.has_labels_in_transit = false;
            job.ask(reason).map_err(disk)?;
            return Ok(Break(()));
        }
        job.sleep_until_change(SLOWEST_POLL);
        Ok(Continue(()))
    }

    fn confirm_and_send(&mut self, backlog: Backlog, progress: &Progress) -> Result<ControlFlow<()>, Stop> {
        let job = self.session.turn.job;
        let held = self.confirm_printed(backlog, progress)?;
        let has_room = held + self.session.turn.profile.across <= MAX_IN_FLIGHT && !job.header.request.writes_tags;
        if (held == 0 || has_room) && self.send_next()? {
            return Ok(Continue(()));
        }
        if held > 0 {
            job.sleep_until_change((self.last_sent.elapsed() / 2).clamp(Duration::from_millis(1), SLOWEST_POLL));
            return Ok(Continue(()));
        }
        Ok(if job.wait_for_labels(WAIT_FOR_LABELS) { Continue(()) } else { Break(()) })
    }

    /// Confirms the labels that have come out, and returns how many the printer may still hold.
    fn confirm_printed(&mut self, backlog: Backlog, progress: &Progress) -> Result<u32, Stop> {
        self.activity.observe(backlog);
        let rows_held = match backlog {
            _ if self.activity.has_drained(backlog) => 0,
            // One more may be under the head.
            Backlog::Labels(count) => count.saturating_add(1) as usize,
            Backlog::Busy | Backlog::Idle => usize::MAX,
        };
        self.rows.drain(..self.rows.len().saturating_sub(rows_held));
        let held: u32 = self.rows.iter().sum();
        self.session.turn.job.confirm(progress.sent - held).map_err(disk)?;
        if held == 0 {
            self.session.has_labels_in_transit = false;
            self.activity.all_confirmed();
        }
        Ok(held)
    }

    /// Sends one label, or one row of them. False if the job has none ready.
    fn send_next(&mut self) -> Result<bool, Stop> {
        let Turn { job, profile, .. } = self.session.turn;
        let is_on_trial = job.is_on_trial();
        let runs = job.take(if is_on_trial { 1 } else { profile.across }, self.session.epoch).map_err(disk)?;
        let row = copies_of(&runs);
        let Some(first) = row.first() else { return Ok(false) };
        let sent = job.progress().sent;
        self.tag = first.epc.map(|epc| TagWrite::begin(job, sent - 1, epc)).transpose().map_err(disk)?;
        self.rows.push_back(row.len() as u32);
        self.session.send(&row)?;
        self.session.send_end(|encoder, bytes| encoder.close(is_on_trial || sent == job.total(), bytes))?;
        self.mark()?;
        self.activity.label_sent();
        self.last_sent = Instant::now();
        if is_on_trial && self.tag.is_none() {
            job.doubt(Doubt::First);
        }
        Ok(true)
    }

    fn mark(&mut self) -> Result<(), Stop> {
        let mut bytes = Vec::new();
        self.reader.mark(&mut bytes);
        self.session.write(&bytes)
    }

    /// Asks until the printer answers: some fall silent when their paper is out.
    fn read(&mut self) -> Result<Reading, Stop> {
        let Turn { job, connection, status_timeout, .. } = self.session.turn;
        let mut repeated = false;
        loop {
            self.session.write(self.reader.query())?;
            if let Some(reading) = self.listen(status_timeout)? {
                if !repeated {
                    return Ok(reading);
                }
                // Discard the answers to the repeated queries. If one were taken for the answer to a later query, it
                // would confirm labels that were sent after it.
                while self.listen(WAIT_FOR_LATE_ANSWERS)?.is_some() {}
                repeated = false;
                continue;
            }
            let cause = fault_of_silent(&mut *self.session.link, &mut self.reader, status_timeout).map_err(offline)?;
            let silence = cause.map_or_else(|| FaultCode::Stalled.because(""), Fault::from);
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

    /// Empties the printer's buffer, so that a cancelled job's labels do not come out when the paper is loaded.
    fn purge(&mut self) -> Result<(), Stop> {
        if self.session.has_labels_in_transit || self.session.turn.job.progress().doubt.is_some() {
            self.session.write(self.session.turn.profile.language.purge())?;
            // The answer shows that the command has arrived.
            self.session.write(self.reader.query())?;
            if let Some(reading) = self.listen(self.session.turn.status_timeout)? {
                self.note_tags(reading)?;
                // The user is not asked about a label that is known to be void.
                if self.has_void_tag() {
                    self.session.turn.job.take_back_void().map_err(disk)?;
                }
            }
        }
        Ok(())
    }
}
