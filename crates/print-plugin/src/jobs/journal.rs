//! One file a job: a versioned header line, then a line for each change of its progress. The last whole line counts.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use printer_languages::LabelSettings;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::printers::Printer;
use crate::store;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct JobRequest {
    /// 1 to 64 of `A-Z a-z 0-9 _ -`. Make it random: the journal outlives the server's database.
    pub id: String,
    pub name: String,
    pub printer_id: String,
    /// Labels on paper, copies included. Every index and count of a job is in this unit, from 0.
    pub total: u32,
    /// Where to begin if the plugin has no record of the job, as when it was started on another computer.
    #[ts(as = "Option<u32>", optional)]
    #[serde(default)]
    pub first: u32,
    /// Print one label, and go on only when the user has found it good.
    #[ts(as = "Option<bool>", optional)]
    #[serde(default)]
    pub first_alone: bool,
    /// Its labels may have an EPC to write to their RFID tags.
    #[ts(as = "Option<bool>", optional)]
    #[serde(default)]
    pub writes_tags: bool,
    pub settings: LabelSettings,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Labels,
    Test,
    Calibration,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    pub site: String,
    pub purpose: Purpose,
    pub request: JobRequest,
    /// The printer as it was when the job began, in case it is removed or given another resolution.
    pub printer: Printer,
}

/// Why the fate of the unconfirmed labels is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    ConnectionLost,
    Restart,
    /// A printer without status was given a whole portion.
    End,
    /// The job's first label was printed alone.
    First,
    /// A printer that takes one label at a time stopped before it had reported this one.
    Fault,
    /// The printer is empty, and has said nothing about this label's RFID tag.
    TagUnread,
    Cancelled,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SavedFile {
    pub path: PathBuf,
    pub bytes: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub sent: u32,
    pub confirmed: u32,
    pub reports_status: Option<bool>,
    pub paused: bool,
    pub cancelled: bool,
    pub doubt: Option<Doubt>,
    /// The doubt is put to the user only when no more labels can come out by themselves.
    pub asked: bool,
    /// A spooler's id for the portion that it holds.
    pub ticket: Option<String>,
    pub file: Option<SavedFile>,
    /// RFID tags that could not be written.
    #[serde(default)]
    pub voids: u32,
    pub finished: bool,
}

impl Progress {
    /// How many labels are sent and not confirmed.
    pub fn in_flight(&self) -> u32 {
        self.sent - self.confirmed
    }
}

pub struct Journal {
    path: PathBuf,
    header_line: Vec<u8>,
    file: Option<File>,
}

impl Journal {
    pub fn create(path: PathBuf, header: &Header, progress: &Progress) -> io::Result<Self> {
        let mut journal = Self { path, header_line: store::encode(header)?, file: None };
        journal.rewrite(progress)?;
        Ok(journal)
    }

    pub fn read(path: &Path) -> io::Result<(Self, Header, Progress)> {
        let bytes = fs::read(path)?;
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let header_line = lines.next().unwrap_or_default().to_vec();
        let header = store::decode(path, &header_line)?;
        let progress = lines.rev().find_map(|line| serde_json::from_slice(line).ok());
        let progress = progress.ok_or_else(|| io::Error::other(format!("{} records no progress", path.display())))?;
        Ok((Self { path: path.into(), header_line, file: None }, header, progress))
    }

    /// Without `durable` the line outlives the process, but perhaps not a power cut.
    pub fn record(&mut self, progress: &Progress, durable: bool) -> io::Result<()> {
        if progress.finished {
            return self.rewrite(progress);
        }
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(File::options().append(true).open(&self.path)?),
        };
        file.write_all(&line(progress)?)?;
        if durable { file.sync_data() } else { Ok(()) }
    }

    fn rewrite(&mut self, progress: &Progress) -> io::Result<()> {
        self.file = None;
        store::replace(&self.path, &[&self.header_line[..], &line(progress)?].concat())
    }
}

/// The line break comes first, so that a torn line cannot spoil the next.
pub fn line(entry: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = vec![b'\n'];
    serde_json::to_writer(&mut line, entry)?;
    Ok(line)
}
