//! The one label whose RFID tag a printer is writing, and what the printer has said about it.

use std::io;
use std::time::{Duration, Instant};

use printer_languages::{Epc, TagReply};

use super::job::Job;

/// A printer that shows no label must stay so for this long before it is taken to have given up on a tag.
const WAIT_FOR_REPORT: Duration = Duration::from_secs(3);

/// The last report counts, since a printer tries tag after tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Report {
    None,
    Void,
    Good,
}

pub struct TagWrite {
    index: u32,
    epc: Epc,
    pub report: Report,
    last_active: Instant,
}

impl TagWrite {
    pub fn begin(job: &Job, index: u32, epc: Epc) -> io::Result<Self> {
        job.tags().record(index, epc, None)?;
        Ok(Self { index, epc, report: Report::None, last_active: Instant::now() })
    }

    pub fn note(&mut self, job: &Job, reply: &TagReply) -> io::Result<()> {
        let tid = reply.tid_if_holding(self.epc);
        job.tags().record(self.index, self.epc, tid.as_deref())?;
        self.report = if tid.is_some() { Report::Good } else { Report::Void };
        self.note_activity();
        job.record(|progress| progress.voids += u32::from(tid.is_none()))
    }

    pub fn note_activity(&mut self) {
        self.last_active = Instant::now();
    }

    pub fn is_overdue(&self) -> bool {
        self.last_active.elapsed() >= WAIT_FOR_REPORT
    }
}
