//! One portion, handed to the system's spooler whole.

use std::io;
use std::time::{Duration, Instant};

use super::{Delivery, IO_WAIT, Link, spooler};
use crate::error::FaultCode;

/// CUPS reports every printer as not connected while it connects.
const TIME_TO_CONNECT: Duration = Duration::from_secs(2);

/// Where a portion is, as its spooler tells.
pub enum Stage {
    /// In the queue, or on its way to the printer.
    Queued,
    /// Broken off on its way. The spooler would send it again from its first label.
    Interrupted,
    /// Someone has deleted it, or the spooler has given it up.
    Removed,
    Left,
}

pub struct Spooled {
    queue: String,
    title: String,
    bytes: Vec<u8>,
    ticket: Option<String>,
    submitted: Instant,
}

impl Spooled {
    pub fn new(queue: &str, title: &str) -> Self {
        let title = title.chars().filter(|c| !c.is_control()).take(60).collect();
        Self { queue: queue.into(), title, bytes: Vec::new(), ticket: None, submitted: Instant::now() }
    }
}

impl Link for Spooled {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn end(&mut self) -> io::Result<Option<String>> {
        if !self.bytes.is_empty() {
            self.ticket = Some(spooler::submit(&self.queue, &self.title, &std::mem::take(&mut self.bytes))?);
            self.submitted = Instant::now();
        }
        Ok(self.ticket.clone())
    }

    fn delivery(&mut self) -> io::Result<Delivery> {
        let Some(ticket) = &self.ticket else { return Ok(Delivery::Taken) };
        // Asking a spooler is costly, and a portion may wait there for hours.
        std::thread::sleep((self.submitted.elapsed() / 4).clamp(IO_WAIT, IO_WAIT * 5));
        match spooler::stage(&self.queue, ticket)? {
            Stage::Queued => {
                let is_connecting = self.submitted.elapsed() < TIME_TO_CONNECT;
                let fault = spooler::fault(&self.queue)?;
                Ok(Delivery::Pending(fault.filter(|fault| fault.code != FaultCode::Offline || !is_connecting)))
            }
            Stage::Interrupted => Err(io::Error::other("The system's print job was interrupted")),
            Stage::Removed => Err(io::Error::other("The print job was removed from the system's queue")),
            Stage::Left => Ok(Delivery::Taken),
        }
    }

    fn abandon(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            // The job withdraws it again, and makes sure, before it asks its question.
            let _ = spooler::withdraw(&self.queue, &ticket);
        }
    }
}
