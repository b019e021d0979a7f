//! The ways to a printer. No call here blocks for long, so that a job can always be cancelled.

#[cfg(unix)]
mod cups;
#[cfg(unix)]
mod device;
mod serial;
mod spooled;
mod tcp;
#[cfg(windows)]
mod winspool;

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Fault;
#[cfg(unix)]
use cups as spooler;
#[cfg(windows)]
use winspool as spooler;

/// How long a read or write waits before it reports that nothing moved.
const IO_WAIT: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Connection {
    File,
    Tcp { host: String, port: u16 },
    Cups { queue: String },
    Windows { queue: String },
    Device { path: String },
    Serial { path: String, baud: u32 },
}

pub enum Delivery {
    /// The printer has taken every byte.
    Taken,
    /// Not yet, with the cause if one is known.
    Pending(Option<Fault>),
}

/// An open way to a printer.
pub trait Link {
    /// Writes some of the bytes; 0 if none could be taken just now.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize>;

    /// Reads what the printer has said; 0 if nothing came within `IO_WAIT`.
    fn read(&mut self, _buffer: &mut [u8]) -> io::Result<usize> {
        Ok(0)
    }

    /// Nothing more will be written. A spooler answers with its own id for the portion.
    fn end(&mut self) -> io::Result<Option<String>> {
        Ok(None)
    }

    /// After `end`: waits a moment for the portion to arrive.
    fn delivery(&mut self) -> io::Result<Delivery>;

    /// Discards what has not reached the printer.
    fn abandon(&mut self) {}
}

impl Connection {
    /// The same for all profiles of one physical printer.
    pub fn address(&self) -> String {
        match self {
            Self::File => "file".into(),
            Self::Tcp { host, port } => format!("tcp:{}:{port}", host.to_lowercase()),
            Self::Cups { queue } => format!("cups:{queue}"),
            Self::Windows { queue } => format!("windows:{queue}"),
            Self::Device { path } => format!("device:{path}"),
            Self::Serial { path, .. } => format!("serial:{path}"),
        }
    }

    pub fn carries_status(&self) -> bool {
        matches!(self, Self::Tcp { .. } | Self::Device { .. } | Self::Serial { .. })
    }

    /// A serial line stays open while its printer is switched off and forgets its labels.
    pub fn notices_power_loss(&self) -> bool {
        !matches!(self, Self::Serial { .. })
    }

    /// Even an allowed site must not be able to name a file or a disk as its printer.
    pub fn check(&self) -> Result<(), &'static str> {
        let is_name = |name: &str| (1..=255).contains(&name.len()) && !name.chars().any(char::is_control);
        let (valid, otherwise) = match self {
            Self::File => (false, "There is only one file printer"),
            Self::Tcp { host, port } => (
                *port > 0 && is_name(host) && host.chars().all(|c| c.is_alphanumeric() || ".-_:".contains(c)),
                "A network printer needs a host name or IP address, and a port such as 9100",
            ),
            Self::Cups { .. } | Self::Device { .. } if cfg!(windows) => (false, "Windows has no such connection"),
            Self::Windows { .. } if !cfg!(windows) => (false, "This computer does not run Windows"),
            Self::Cups { queue } => (
                is_name(queue) && !queue.starts_with('-') && !queue.contains([' ', '/', '#', ',']),
                "That is no name of a CUPS queue",
            ),
            Self::Windows { queue } => {
                (is_name(queue) && !queue.contains(','), "That is no name of an installed printer")
            }
            Self::Device { path } => (
                ["/dev/usb/lp", "/dev/usblp", "/dev/lp"].iter().any(|prefix| is_numbered(path, prefix)),
                "A printer device has a name such as /dev/usb/lp0",
            ),
            Self::Serial { path, baud } => (
                serial::is_port(path) && (300..=4_000_000).contains(baud),
                "A serial printer needs a port such as COM3 or /dev/ttyUSB0, and a speed such as 9600",
            ),
        };
        if valid { Ok(()) } else { Err(otherwise) }
    }

    /// `title` names the job in a spooler's queue.
    pub fn open(&self, title: &str) -> io::Result<Box<dyn Link>> {
        self.check().map_err(io::Error::other)?;
        Ok(match self {
            Self::Tcp { host, port } => Box::new(tcp::Tcp::open(host, *port)?),
            Self::Serial { path, baud } => Box::new(serial::Serial::open(path, *baud)?),
            Self::Cups { queue } | Self::Windows { queue } => {
                spooler::check(queue)?;
                Box::new(spooled::Spooled::new(queue, title))
            }
            #[cfg(unix)]
            Self::Device { path } => Box::new(device::Device::open(path)?),
            _ => return Err(io::ErrorKind::Unsupported.into()),
        })
    }

    /// What the system says is wrong with a printer that is reached through its queue.
    pub fn queue_fault(&self) -> io::Result<Option<Fault>> {
        match self {
            Self::Cups { queue } | Self::Windows { queue } => spooler::fault(queue),
            _ => Ok(None),
        }
    }

    /// Takes a portion out of a spooler's queue. False while it is still there.
    pub fn withdraw(&self, ticket: &str) -> io::Result<bool> {
        match self {
            Self::Cups { queue } | Self::Windows { queue } => spooler::withdraw(queue, ticket),
            _ => Ok(true),
        }
    }
}

/// The printers of this computer, each with a name to show.
pub fn discover() -> Vec<(String, Connection)> {
    let connection = |queue| if cfg!(windows) { Connection::Windows { queue } } else { Connection::Cups { queue } };
    let mut found: Vec<_> = spooler::queues().into_iter().map(|queue| (queue.clone(), connection(queue))).collect();
    #[cfg(unix)]
    found.extend(device::discover());
    found.extend(serial::discover());
    found.retain(|(_, connection)| connection.check().is_ok());
    found
}

fn is_numbered(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix).is_some_and(|number| !number.is_empty() && number.bytes().all(|b| b.is_ascii_digit()))
}

/// Counts a wait that ran out as no bytes.
fn or_nothing(result: io::Result<usize>) -> io::Result<usize> {
    use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
    match result {
        Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => Ok(0),
        other => other,
    }
}
