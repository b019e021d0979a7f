//! One job's state, shared by the calls that steer it and the thread that prints it.
//!
//! Always `confirmed <= sent <= next <= total`, and the queue holds labels `sent` to `next - 1`.

mod printing;
mod steering;
mod view;

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use printer_languages::{Epc, Raster};

use super::journal::{Doubt, Header, Journal, Progress};
use super::tags::Tags;
use crate::error::Fault;
use crate::links::Connection;
use crate::printers::Printer;
use crate::store::{lock_mutex, unique_number};
pub use view::{JobState, JobStatus, Question};

/// The page is held back beyond this many waiting labels or bytes.
const QUEUE_LABELS: u32 = 256;
const QUEUE_BYTES: usize = 16 << 20;
/// Less room than this is not announced, or the page would send each label in a call of its own.
const LEAST_ROOM: u32 = 64;

pub struct Label {
    pub raster: Raster,
    /// To be written to its RFID tag.
    pub epc: Option<Epc>,
}

/// A label and how many consecutive copies it has.
pub type Run = (Arc<Label>, u32);

struct State {
    journal: Journal,
    progress: Progress,
    printer: Printer,
    queue: VecDeque<Run>,
    next: u32,
    fault: Option<Fault>,
    /// The id of the job that has the printer.
    waiting_for: Option<String>,
    /// The user said that labels did not come out, so the printer may have been left in the middle of one.
    fell_short: bool,
    /// How often the job was moved back. When it changes, the printing thread drops the labels that it has taken.
    epoch: u32,
    revision: u64,
}

impl State {
    fn takes_labels(&self) -> bool {
        let Progress { finished, cancelled, doubt, .. } = self.progress;
        !finished && !cancelled && doubt.is_none()
    }

    fn is_full(&self) -> bool {
        self.queue.iter().map(|(label, _)| label.raster.bits().len()).sum::<usize>() >= QUEUE_BYTES
    }

    fn across(&self) -> u32 {
        self.printer.profile.as_ref().map_or(1, |profile| profile.across)
    }

    fn room(&self, total: u32) -> u32 {
        if !self.takes_labels() || self.is_full() {
            return 0;
        }
        QUEUE_LABELS.saturating_sub(self.next - self.progress.sent).min(total - self.next)
    }

    fn announced_room(&self, total: u32) -> u32 {
        let room = self.room(total);
        if room >= LEAST_ROOM.min(total - self.next) { room } else { 0 }
    }

    /// Several across wait until they fill a row, unless no more can come.
    fn has_labels(&self, total: u32) -> bool {
        let fills_row = self.next - self.progress.sent >= self.across() || self.next == total || self.is_full();
        self.takes_labels() && !self.progress.paused && !self.queue.is_empty() && fills_row
    }

    fn has_work(&self, total: u32) -> bool {
        let Progress { finished, asked, cancelled, doubt, sent, .. } = self.progress;
        !finished && !asked && (cancelled || doubt.is_some() || sent == total || self.has_labels(total))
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
    tags: Mutex<Tags>,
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
            waiting_for: None,
            fell_short: false,
            epoch: 0,
            revision: unique_number(),
        };
        let tags = Mutex::new(Tags::at(path.with_extension("tags")));
        Self { header, path, state: Mutex::new(state), changed: Condvar::new(), tags }
    }

    pub fn total(&self) -> u32 {
        self.header.request.total
    }

    pub fn progress(&self) -> Progress {
        lock_mutex(&self.state).progress.clone()
    }

    pub fn tags(&self) -> MutexGuard<'_, Tags> {
        lock_mutex(&self.tags)
    }

    pub fn fault(&self) -> Option<Fault> {
        lock_mutex(&self.state).fault.clone()
    }

    /// Changes the progress: in the journal first, and not at all if that fails.
    pub fn record(&self, change: impl FnOnce(&mut Progress)) -> io::Result<()> {
        self.commit(&mut lock_mutex(&self.state), change)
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
        // A confirmation is not synced to disk: if a power cut loses it, the user is only asked about more labels.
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
        let waited = self.changed.wait_timeout_while(lock_mutex(&self.state), limit, |state| !ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}
