//! What a page does to a job: it offers labels, pauses, cancels, and answers questions.

use std::io;
use std::sync::Arc;

use printer_languages::Stock;

use super::{Job, Label};
use crate::error::{Answer, ErrorCode};
use crate::jobs::journal::{Progress, Purpose};
use crate::store::lock_mutex;

impl Job {
    /// Takes, of labels that start at index `first`, those that are next and for which there is room.
    pub fn offer(&self, first: u32, labels: Vec<(Label, u32)>) -> Answer<()> {
        let mut start = u64::from(first);
        let total = self.total();
        if start + labels.iter().map(|label| u64::from(label.1)).sum::<u64>() > total.into() {
            return Err(ErrorCode::BadRequest.because(format!("These labels run past the job's {total}")));
        }
        let labels = self.fitted(labels)?;
        let mut state = lock_mutex(&self.state);
        for (label, copies) in labels {
            let next = u64::from(state.next);
            let end = start + u64::from(copies);
            let count = if (start..end).contains(&next) { state.room(total).min((end - next) as u32) } else { 0 };
            if count > 0 {
                state.queue.push_back((Arc::new(label), count));
                state.next += count;
                self.announce(&mut state);
            }
            start = end;
        }
        Ok(())
    }

    /// The labels as this job's printer can print them.
    fn fitted(&self, mut labels: Vec<(Label, u32)>) -> Answer<Vec<(Label, u32)>> {
        let request = &self.header.request;
        if labels.iter().any(|(label, copies)| label.epc.is_some() && (*copies > 1 || !request.writes_tags)) {
            return Err(
                ErrorCode::BadRequest.because("A label with an EPC has one copy, and needs a job with writesTags")
            );
        }
        let Some(profile) = lock_mutex(&self.state).printer.profile.clone() else { return Ok(labels) };
        let stock = Stock::new(&profile, &request.settings)?;
        for (label, _) in &mut labels {
            label.raster = stock.fit(&label.raster).map_err(|cause| ErrorCode::LabelTooWide.because(cause))?;
        }
        Ok(labels)
    }

    pub fn set_paused(&self, paused: bool) -> io::Result<()> {
        self.record(|progress| progress.paused = paused && !progress.cancelled)
    }

    pub fn cancel(&self) -> io::Result<()> {
        self.record(|progress| {
            progress.cancelled = true;
            progress.paused = false;
        })
    }

    pub fn cancel_if_test(&self) -> io::Result<()> {
        if self.header.purpose == Purpose::Labels { Ok(()) } else { self.cancel() }
    }

    /// The user, who saw `known` as confirmed and sent, says that the first `printed` labels came out.
    pub fn settle(&self, known: (u32, u32), printed: u32) -> Answer<()> {
        let mut state = lock_mutex(&self.state);
        let Progress { confirmed, sent, asked, finished, .. } = state.progress;
        if finished || known != (confirmed, sent) || !asked {
            return Err(ErrorCode::WrongState.because("The job is not waiting for this answer"));
        }
        if !(confirmed..=sent).contains(&printed) {
            return Err(
                ErrorCode::BadRequest.because(format!("The last good label is {confirmed} to {sent}, not {printed}"))
            );
        }
        self.commit(&mut state, |progress| {
            progress.confirmed = printed;
            progress.sent = printed;
            progress.doubt = None;
            progress.asked = false;
            progress.ticket = None;
        })?;
        state.drop_queue();
        state.epoch += 1;
        state.fell_short = printed < sent;
        state.fault = None;
        self.announce(&mut state);
        Ok(())
    }
}
