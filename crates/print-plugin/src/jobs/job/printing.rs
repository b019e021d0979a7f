//! What the printing thread does to a job: it takes labels, confirms or doubts them, and reports faults.

use std::io;
use std::time::Duration;

use printer_languages::PrinterProfile;

use super::{Job, Run, State};
use crate::error::Fault;
use crate::jobs::journal::{Doubt, Purpose};
use crate::printers::{Printer, Printers};
use crate::store::lock_mutex;

impl Job {
    /// Follows changes to the printer's set-up, so that correcting its address or offset rescues a job.
    pub fn refresh_printer(&self, printers: &Printers) -> Printer {
        let request = &self.header.request;
        let suits =
            |profile: &PrinterProfile| profile.dpi == request.settings.dpi && (profile.rfid || !request.writes_tags);
        let current = printers.saved(&request.printer_id).filter(|printer| printer.profile.as_ref().is_some_and(suits));
        let mut state = lock_mutex(&self.state);
        if let Some(current) = current {
            state.printer = current;
        }
        state.printer.clone()
    }

    pub fn epoch(&self) -> u32 {
        lock_mutex(&self.state).epoch
    }

    pub fn has_work(&self) -> bool {
        lock_mutex(&self.state).has_work(self.total())
    }

    /// A job that has begun keeps its printer to its end, so that no other's labels come between its own.
    pub fn has_begun(&self) -> bool {
        let state = lock_mutex(&self.state);
        state.progress.sent > self.header.request.first || state.epoch > 0
    }

    /// Whether the user has yet to accept a first label that is printed alone.
    pub fn is_on_trial(&self) -> bool {
        self.header.request.first_alone && self.progress().confirmed == 0
    }

    /// True once after each answer that left labels to print again.
    pub fn take_shortfall(&self) -> bool {
        std::mem::take(&mut lock_mutex(&self.state).fell_short)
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
        self.wait(limit, |state| state.has_labels(self.total()) || !may_come(state)).has_labels(self.total())
    }

    /// Sleeps, but not through a change of the job.
    pub fn sleep_until_change(&self, limit: Duration) {
        let revision = lock_mutex(&self.state).revision;
        drop(self.wait(limit, |state| state.revision != revision));
    }

    /// Up to `most` labels, which are in the journal as sent by the time that they are returned.
    pub fn take(&self, most: u32, epoch: u32) -> io::Result<Vec<Run>> {
        let mut state = lock_mutex(&self.state);
        let mut count = most.min(state.next - state.progress.sent);
        let mut runs = Vec::new();
        if state.epoch != epoch || !state.has_labels(self.total()) {
            return Ok(runs);
        }
        // A row that is not full waits for more labels, unless it is the job's last.
        if count > state.across() && state.progress.sent + count < self.total() {
            count -= count % state.across();
        }
        self.commit(&mut state, |progress| progress.sent += count)?;
        while let Some((label, copies)) = state.queue.front_mut().filter(|_| count > 0) {
            let taken = count.min(*copies);
            runs.push((label.clone(), taken));
            count -= taken;
            *copies -= taken;
            if *copies == 0 {
                state.queue.pop_front();
            }
        }
        Ok(runs)
    }

    pub fn confirm(&self, count: u32) -> io::Result<()> {
        self.record(|progress| progress.confirmed = count.clamp(progress.confirmed, progress.sent))
    }

    pub fn confirm_all_sent(&self) -> io::Result<()> {
        self.record(|progress| progress.confirmed = progress.sent)
    }

    /// For the file printer, which knows that its unconfirmed labels are gone.
    pub fn rewind(&self) {
        let mut state = lock_mutex(&self.state);
        state.progress.sent = state.progress.confirmed;
        state.drop_queue();
        self.announce(&mut state);
    }

    /// The printer has dropped a label whose tags were all void. The job goes back to it, and waits for the user.
    pub fn take_back_void(&self) -> io::Result<()> {
        let mut state = lock_mutex(&self.state);
        self.commit(&mut state, |progress| {
            progress.sent = progress.confirmed;
            progress.paused = !progress.cancelled;
        })?;
        state.drop_queue();
        state.epoch += 1;
        self.announce(&mut state);
        Ok(())
    }

    /// Puts the unconfirmed labels, if there are any, in doubt.
    pub fn doubt(&self, reason: Doubt) {
        let mut state = lock_mutex(&self.state);
        if state.progress.sent > state.progress.confirmed && state.progress.doubt.is_none() {
            // This needs no line in the journal, because a restart puts the same labels in doubt.
            state.progress.doubt = Some(reason);
            state.drop_queue();
            self.announce(&mut state);
        }
    }

    /// Asks the user about the unconfirmed labels. Nobody is asked about a test label.
    pub fn ask(&self, reason: Doubt) -> io::Result<()> {
        let shown = if self.is_on_trial() { Doubt::First } else { reason };
        self.set_fault(None);
        self.record(|progress| match (self.header.purpose, reason) {
            _ if progress.sent == progress.confirmed => {}
            (Purpose::Labels, _) => {
                progress.doubt = Some(shown);
                progress.asked = true;
            }
            (_, Doubt::End) => progress.confirmed = progress.sent,
            _ => progress.finished = true,
        })
    }

    pub fn set_fault(&self, fault: Option<Fault>) {
        let mut state = lock_mutex(&self.state);
        if state.fault != fault {
            state.fault = fault;
            self.announce(&mut state);
        }
    }

    pub fn set_waiting_for(&self, holder: Option<&Job>) {
        let id = holder.map(|job| job.header.request.id.clone());
        let mut state = lock_mutex(&self.state);
        if state.waiting_for != id {
            state.waiting_for = id;
            self.announce(&mut state);
        }
    }
}
