//! One job's state, shared by the calls that steer it and the thread that prints it.
//!
//! Always `confirmed <= sent <= next <= total`, and the queue holds labels `sent` to `next - 1`.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use printer_languages::Raster;
use serde::Serialize;

use super::journal::{Doubt, Header, Journal, Progress, Purpose, SavedFile};
use crate::error::{Answer, Code, Fault};
use crate::fit::fit;
use crate::links::Connection;
use crate::printers::{Printer, Printers};
use crate::store::{hold, unique_number};

/// The page is held back beyond this many waiting labels or bytes.
const QUEUE_LABELS: u32 = 256;
const QUEUE_BYTES: usize = 16 << 20;
/// Less room than this is not announced, or the page would send each label in a call of its own.
const LEAST_ROOM: u32 = 64;
/// A page that has nothing to send hears of progress no more often than this.
const PROGRESS_EVERY: Duration = Duration::from_millis(50);

/// A raster and how many consecutive labels it is.
pub type Run = (Arc<Raster>, u32);

#[derive(Serialize)]
struct Question {
    reason: Doubt,
    from: u32,
    to: u32,
}

/// What a page is told; `JobState` in web/common/plugin/protocol.ts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    id: String,
    name: String,
    printer_id: String,
    status: &'static str,
    total: u32,
    next: u32,
    room: u32,
    sent: u32,
    confirmed: u32,
    reports_status: Option<bool>,
    fault: Option<Fault>,
    question: Option<Question>,
    file: Option<SavedFile>,
    revision: u64,
}

struct State {
    journal: Journal,
    progress: Progress,
    printer: Printer,
    queue: VecDeque<Run>,
    next: u32,
    fault: Option<Fault>,
    waiting: bool,
    /// Counts the times that the job was moved back, which voids what the printing thread has in hand.
    epoch: u32,
    revision: u64,
}

impl State {
    fn takes_labels(&self) -> bool {
        let Progress { finished, cancelled, doubt, .. } = self.progress;
        !finished && !cancelled && doubt.is_none()
    }

    fn room(&self, total: u32) -> u32 {
        let bytes: usize = self.queue.iter().map(|(raster, _)| raster.bits().len()).sum();
        if !self.takes_labels() || bytes >= QUEUE_BYTES {
            return 0;
        }
        QUEUE_LABELS.saturating_sub(self.next - self.progress.sent).min(total - self.next)
    }

    fn announced_room(&self, total: u32) -> u32 {
        let room = self.room(total);
        if room >= LEAST_ROOM.min(total - self.next) { room } else { 0 }
    }

    fn has_labels(&self) -> bool {
        self.takes_labels() && !self.progress.paused && !self.queue.is_empty()
    }

    fn has_work(&self, total: u32) -> bool {
        let Progress { finished, asked, cancelled, doubt, sent, .. } = self.progress;
        !finished && !asked && (cancelled || doubt.is_some() || sent == total || self.has_labels())
    }

    fn drop_queue(&mut self) {
        self.queue = VecDeque::new();
        self.next = self.progress.sent;
    }
}

pub struct Job {
    pub header: Header,
    /// The journal. The file printer's files are beside it.
    pub path: PathBuf,
    state: Mutex<State>,
    changed: Condvar,
}

impl Job {
    /// Labels that the journal shows as on their way were sent by an earlier run.
    pub fn new(path: PathBuf, journal: Journal, header: Header, mut progress: Progress) -> Self {
        if header.printer.connection == Connection::File {
            progress.sent = progress.confirmed;
        } else if progress.sent > progress.confirmed && !progress.finished {
            progress.doubt.get_or_insert(Doubt::Restart);
        }
        let state = State {
            journal,
            next: progress.sent,
            progress,
            printer: header.printer.clone(),
            queue: VecDeque::new(),
            fault: None,
            waiting: false,
            epoch: 0,
            revision: unique_number(),
        };
        Self { header, path, state: Mutex::new(state), changed: Condvar::new() }
    }

    pub fn total(&self) -> u32 {
        self.header.request.total
    }

    pub fn progress(&self) -> Progress {
        hold(&self.state).progress.clone()
    }

    pub fn fault(&self) -> Option<Fault> {
        hold(&self.state).fault.clone()
    }

    pub fn view(&self) -> View {
        let state = hold(&self.state);
        let (request, progress) = (&self.header.request, &state.progress);
        let status = match progress {
            Progress { finished: true, .. } if progress.confirmed == request.total => "done",
            Progress { finished: true, .. } => "cancelled",
            Progress { asked: true, .. } => "question",
            Progress { paused: true, .. } => "paused",
            _ if state.fault.is_some() => "fault",
            _ if state.waiting => "waiting",
            _ => "printing",
        };
        let question = |reason| Question { reason, from: progress.confirmed, to: progress.sent };
        View {
            id: request.id.clone(),
            name: request.name.clone(),
            printer_id: request.printer_id.clone(),
            status,
            total: request.total,
            next: state.next,
            room: state.announced_room(request.total),
            sent: progress.sent,
            confirmed: progress.confirmed,
            reports_status: progress.reports_status,
            fault: state.fault.clone().filter(|_| !progress.finished),
            question: progress.doubt.filter(|_| progress.asked).map(question),
            file: progress.file.clone(),
            revision: state.revision,
        }
    }

    pub fn wait_for_change(&self, revision: u64, limit: Duration) {
        drop(self.wait(PROGRESS_EVERY, |state| state.progress.finished || state.announced_room(self.total()) > 0));
        drop(self.wait(limit, |state| state.revision != revision));
    }

    /// Takes, of labels that start at index `first`, those that are next and for which there is room.
    pub fn offer(&self, first: u32, labels: Vec<(Raster, u32)>) -> Answer<()> {
        let (mut start, total) = (u64::from(first), self.total());
        if start + labels.iter().map(|label| u64::from(label.1)).sum::<u64>() > total.into() {
            return Err(Code::BadRequest.because(format!("These labels run past the job's {total}")));
        }
        let profile = hold(&self.state).printer.profile.clone();
        let fitted = labels.into_iter().map(|(raster, copies)| match &profile {
            Some(profile) => Ok((fit(raster, profile, &self.header.request.settings)?, copies)),
            None => Ok((raster, copies)),
        });
        let labels: Vec<_> = fitted.collect::<Answer<_>>()?;
        let mut state = hold(&self.state);
        for (raster, copies) in labels {
            let (next, end) = (u64::from(state.next), start + u64::from(copies));
            let count = if (start..end).contains(&next) { state.room(total).min((end - next) as u32) } else { 0 };
            if count > 0 {
                state.queue.push_back((Arc::new(raster), count));
                state.next += count;
                self.announce(&mut state);
            }
            start = end;
        }
        Ok(())
    }

    pub fn set_paused(&self, paused: bool) -> io::Result<()> {
        self.record(|progress| progress.paused = paused && !progress.cancelled)
    }

    pub fn cancel(&self) -> io::Result<()> {
        self.record(|progress| (progress.cancelled, progress.paused) = (true, false))
    }

    pub fn cancel_if_test(&self) -> io::Result<()> {
        if self.header.purpose == Purpose::Labels { Ok(()) } else { self.cancel() }
    }

    /// The user, who saw `known` as confirmed and sent, says that the first `printed` labels came out.
    pub fn settle(&self, known: (u32, u32), printed: u32) -> Answer<()> {
        let mut state = hold(&self.state);
        let Progress { confirmed, sent, asked, paused, reports_status, finished, .. } = state.progress;
        if finished || known != (confirmed, sent) || !(asked || paused && reports_status == Some(false)) {
            return Err(Code::WrongState.because("The job is not waiting for this answer"));
        }
        if !(confirmed..=sent).contains(&printed) {
            return Err(
                Code::BadRequest.because(format!("The last good label is {confirmed} to {sent}, not {printed}"))
            );
        }
        self.commit(&mut state, |progress| {
            (progress.confirmed, progress.sent) = (printed, printed);
            (progress.doubt, progress.asked, progress.paused, progress.ticket) = (None, false, false, None);
        })?;
        state.drop_queue();
        state.epoch += 1;
        state.fault = None;
        self.announce(&mut state);
        Ok(())
    }

    /// Follows changes to the printer's set-up, so that correcting its address or offset rescues a job.
    pub fn refresh_printer(&self, printers: &Printers) -> Printer {
        let request = &self.header.request;
        let same_dpi = |printer: &Printer| printer.profile.as_ref().is_some_and(|p| p.dpi == request.settings.dpi);
        let current = printers.saved(&request.printer_id).filter(same_dpi);
        let mut state = hold(&self.state);
        if let Some(current) = current {
            state.printer = current;
        }
        state.printer.clone()
    }

    pub fn epoch(&self) -> u32 {
        hold(&self.state).epoch
    }

    pub fn has_work(&self) -> bool {
        hold(&self.state).has_work(self.total())
    }

    /// False once the job has ended.
    pub fn wait_for_work(&self) -> bool {
        let ready = |state: &State| state.progress.finished || state.has_work(self.total());
        loop {
            let state = self.wait(Duration::from_secs(3600), ready);
            if ready(&state) {
                return !state.progress.finished;
            }
        }
    }

    /// Whether there is a label to send. It waits only if one may still come.
    pub fn wait_for_labels(&self, limit: Duration) -> bool {
        let may_come = |state: &State| state.takes_labels() && !state.progress.paused && state.next < self.total();
        self.wait(limit, |state| state.has_labels() || !may_come(state)).has_labels()
    }

    /// Sleeps, but not through a change of the job.
    pub fn rest(&self, limit: Duration) {
        let revision = hold(&self.state).revision;
        drop(self.wait(limit, |state| state.revision != revision));
    }

    /// Up to `most` labels, which are in the journal as sent by the time that they are returned.
    pub fn take(&self, most: u32, epoch: u32) -> io::Result<Vec<Run>> {
        let mut state = hold(&self.state);
        let mut count = most.min(state.next - state.progress.sent);
        let mut runs = Vec::new();
        if state.epoch != epoch || !state.has_labels() {
            return Ok(runs);
        }
        self.commit(&mut state, |progress| progress.sent += count)?;
        while let Some((raster, copies)) = state.queue.front_mut().filter(|_| count > 0) {
            let taken = count.min(*copies);
            runs.push((raster.clone(), taken));
            (count, *copies) = (count - taken, *copies - taken);
            if *copies == 0 {
                state.queue.pop_front();
            }
        }
        Ok(runs)
    }

    pub fn confirm(&self, count: u32) -> io::Result<()> {
        self.record(|progress| progress.confirmed = count.clamp(progress.confirmed, progress.sent))
    }

    /// For the file printer, which knows that its unconfirmed labels are gone.
    pub fn rewind(&self) {
        let mut state = hold(&self.state);
        state.progress.sent = state.progress.confirmed;
        state.drop_queue();
        self.announce(&mut state);
    }

    /// Puts the unconfirmed labels, if there are any, in doubt.
    pub fn doubt(&self, reason: Doubt) {
        let mut state = hold(&self.state);
        if state.progress.sent > state.progress.confirmed && state.progress.doubt.is_none() {
            // Needs no line in the journal: a restart doubts the same labels.
            state.progress.doubt = Some(reason);
            state.drop_queue();
            self.announce(&mut state);
        }
    }

    /// Asks the user about the unconfirmed labels. Nobody is asked about a test label.
    pub fn ask(&self, reason: Doubt) -> io::Result<()> {
        self.record(|progress| match (self.header.purpose, reason) {
            _ if progress.sent == progress.confirmed => {}
            (Purpose::Labels, _) => (progress.doubt, progress.asked) = (Some(reason), true),
            (_, Doubt::End) => progress.confirmed = progress.sent,
            _ => progress.finished = true,
        })?;
        if reason == Doubt::Cancelled {
            self.set_fault(None);
        }
        Ok(())
    }

    pub fn set_fault(&self, fault: Option<Fault>) {
        let mut state = hold(&self.state);
        if state.fault != fault {
            state.fault = fault;
            self.announce(&mut state);
        }
    }

    pub fn set_waiting(&self, waiting: bool) {
        let mut state = hold(&self.state);
        if state.waiting != waiting {
            state.waiting = waiting;
            self.announce(&mut state);
        }
    }

    /// Changes the progress: in the journal first, and not at all if that fails.
    pub fn record(&self, change: impl FnOnce(&mut Progress)) -> io::Result<()> {
        self.commit(&mut hold(&self.state), change)
    }

    fn commit(&self, state: &mut State, change: impl FnOnce(&mut Progress)) -> io::Result<()> {
        let mut progress = state.progress.clone();
        change(&mut progress);
        // The file printer has its PDF still to write.
        if state.printer.connection != Connection::File && progress.sent == progress.confirmed {
            progress.finished |= progress.cancelled || progress.confirmed == self.total();
        }
        if state.progress.finished || progress == state.progress {
            return Ok(());
        }
        // A confirmation that a power cut takes only widens the question.
        let durable = Progress { confirmed: state.progress.confirmed, ..progress.clone() } != state.progress;
        state.journal.record(&progress, durable)?;
        state.progress = progress;
        if !state.takes_labels() {
            state.drop_queue();
        }
        self.announce(state);
        Ok(())
    }

    fn announce(&self, state: &mut State) {
        state.revision = unique_number();
        self.changed.notify_all();
    }

    fn wait(&self, limit: Duration, ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_timeout_while(hold(&self.state), limit, |state| !ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}
