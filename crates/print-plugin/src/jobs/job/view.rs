//! What a page is told about a job, and when.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use super::Job;
use crate::error::Fault;
use crate::jobs::journal::{Doubt, Progress, SavedFile};
use crate::store::lock_mutex;

/// A page that has nothing to send hears of progress no more often than this.
const PROGRESS_EVERY: Duration = Duration::from_millis(50);

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum JobStatus {
    Printing,
    /// Another job has the printer.
    Waiting,
    Paused,
    /// See `fault`. The job goes on by itself when the cause is gone.
    Fault,
    /// See `question`. Nothing is printed until it is answered.
    Question,
    Done,
    Cancelled,
}

/// Labels `from` to `to - 1` were sent, and only the user can tell how many came out.
#[derive(Serialize, TS)]
pub struct Question {
    reason: Doubt,
    from: u32,
    to: u32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct JobState {
    id: String,
    name: String,
    printer_id: String,
    status: JobStatus,
    total: u32,
    /// The index that the plugin wants next. It moves back after a restart or an answer, so always send from here.
    next: u32,
    /// How many more labels it would take now.
    room: u32,
    /// Labels handed to the printer.
    sent: u32,
    /// Labels known to be on paper. It never goes down, and print marks follow it.
    confirmed: u32,
    /// If false, `confirmed` moves only with the user's answers, so show progress by `sent`. At first it is unknown.
    reports_status: Option<bool>,
    fault: Option<Fault>,
    question: Option<Question>,
    /// The id of the job that has the printer, while this one waits.
    waiting_for: Option<String>,
    /// The file printer's PDF, once the job has ended with at least one label.
    file: Option<SavedFile>,
    /// How many RFID tags were void, if any. None of them is among `confirmed`.
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    voids: Option<u32>,
    /// Differs whenever anything above does.
    revision: u64,
}

impl Job {
    pub fn view(&self) -> JobState {
        let state = lock_mutex(&self.state);
        let request = &self.header.request;
        let progress = &state.progress;
        let status = match progress {
            Progress { finished: true, .. } if progress.confirmed == request.total => JobStatus::Done,
            Progress { finished: true, .. } => JobStatus::Cancelled,
            Progress { asked: true, .. } => JobStatus::Question,
            Progress { paused: true, .. } => JobStatus::Paused,
            _ if state.fault.is_some() => JobStatus::Fault,
            _ if state.waiting_for.is_some() => JobStatus::Waiting,
            _ => JobStatus::Printing,
        };
        let question = |reason| Question {
            reason: if progress.cancelled { Doubt::Cancelled } else { reason },
            from: progress.confirmed,
            to: progress.sent,
        };
        // Nobody asks the printer for such a job, so its last fault would never be seen to end.
        let is_at_rest = progress.finished || (progress.paused && progress.in_flight() == 0);
        JobState {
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
            fault: state.fault.clone().filter(|_| !is_at_rest),
            question: progress.doubt.filter(|_| progress.asked).map(question),
            waiting_for: state.waiting_for.clone().filter(|_| !progress.finished),
            file: progress.file.clone(),
            voids: Some(progress.voids).filter(|&voids| voids > 0),
            revision: state.revision,
        }
    }

    pub fn wait_for_change(&self, revision: u64, limit: Duration) {
        drop(self.wait(PROGRESS_EVERY, |state| state.progress.finished || state.announced_room(self.total()) > 0));
        drop(self.wait(limit, |state| state.revision != revision));
    }
}
