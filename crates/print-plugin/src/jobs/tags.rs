//! What the printer has read back from a job's RFID tags: a file beside the journal, with a line for each.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use printer_languages::Epc;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ReadTag {
    /// Of its label in the job.
    index: u32,
    epc: String,
    tid: String,
}

pub struct Tags {
    path: PathBuf,
    /// Read from the file when it is first needed. A label's last line counts, and one without a TID withdraws it.
    by_label: Option<BTreeMap<u32, ReadTag>>,
}

impl Tags {
    pub fn at(path: PathBuf) -> Self {
        Self { path, by_label: None }
    }

    fn load(&mut self) -> io::Result<&mut BTreeMap<u32, ReadTag>> {
        if self.by_label.is_none() {
            let bytes = match fs::read(&self.path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
                bytes => bytes?,
            };
            let lines = bytes.split(|&byte| byte == b'\n');
            let tags = lines.filter_map(|line| serde_json::from_slice::<ReadTag>(line).ok());
            self.by_label = Some(tags.map(|tag| (tag.index, tag)).collect());
        }
        Ok(self.by_label.get_or_insert_default())
    }

    /// Without a TID, this label's earlier tag is withdrawn: it was void, or the label is being printed again.
    pub fn record(&mut self, index: u32, epc: Epc, tid: Option<&str>) -> io::Result<()> {
        if tid.is_none() && !self.load()?.contains_key(&index) {
            return Ok(());
        }
        let tag = ReadTag { index, epc: epc.to_string(), tid: tid.unwrap_or_default().into() };
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        file.write_all(&super::journal::line(&tag)?)?;
        file.sync_data()?;
        self.load()?.insert(index, tag);
        Ok(())
    }

    pub fn of(&mut self, labels: Range<u32>) -> io::Result<Vec<ReadTag>> {
        let within = self.load()?.range(labels.start..labels.end.max(labels.start));
        Ok(within.map(|(_, tag)| tag).filter(|tag| !tag.tid.is_empty()).cloned().collect())
    }
}
