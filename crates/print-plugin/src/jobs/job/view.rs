//! What a page is told about a job, and when.

use std::time::Duration;

use serde::Serialize;

use super::Job;
use crate::error::Fault;
use crate::jobs::journal::{Doubt, Progress, SavedFile};
use crate::store::hold;

/// A page that has nothing to send hears of progress no more often than this.
const PROGRESS_EVERY: Duration = Duration::from_millis(50);

#[derive(Serialize)]
struct Question {
    reason: Doubt,
    from: u32,
    to: u32,
}

/// `JobState` in web/common/plugin/protocol.ts.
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

impl Job {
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
}
