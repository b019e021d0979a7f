//! Tells from a printer's readings when its last label has come out.
//!
//! One reading of "empty" does not prove that. The printer may be between two labels, still feeding the last, or not
//! yet started on the first. So it must stay empty for a while.

use std::time::{Duration, Instant};

use printer_languages::Backlog;

/// How long a printer must stay empty after it was seen printing, or if it counts its labels.
const WAIT_AFTER_PRINTING: Duration = Duration::from_millis(200);
/// How long it must stay idle otherwise, since it may be slow to start.
const WAIT_FOR_START: Duration = Duration::from_millis(1500);

#[derive(Debug, Clone, Copy)]
pub enum Activity {
    NotSeenBusy,
    SeenBusy,
    EmptyBeforePrinting { since: Instant },
    EmptyAfterPrinting { since: Instant },
}

impl Activity {
    pub fn observe(&mut self, backlog: Backlog) {
        let is_empty = matches!(backlog, Backlog::Labels(0) | Backlog::Idle);
        *self = match *self {
            _ if !is_empty => Self::SeenBusy,
            Self::NotSeenBusy => Self::EmptyBeforePrinting { since: Instant::now() },
            Self::SeenBusy => Self::EmptyAfterPrinting { since: Instant::now() },
            still_empty => still_empty,
        };
    }

    /// Whether the printer, whose latest reading is `backlog`, has been empty for long enough.
    pub fn has_drained(self, backlog: Backlog) -> bool {
        match self {
            Self::NotSeenBusy | Self::SeenBusy => false,
            Self::EmptyBeforePrinting { since } if backlog == Backlog::Idle => since.elapsed() >= WAIT_FOR_START,
            Self::EmptyBeforePrinting { since } | Self::EmptyAfterPrinting { since } => {
                since.elapsed() >= WAIT_AFTER_PRINTING
            }
        }
    }

    /// The printer is no longer empty.
    pub fn label_sent(&mut self) {
        *self = match *self {
            Self::NotSeenBusy | Self::EmptyBeforePrinting { .. } => Self::NotSeenBusy,
            Self::SeenBusy | Self::EmptyAfterPrinting { .. } => Self::SeenBusy,
        };
    }

    /// The printing that was seen so far says nothing about whether the next label has started.
    pub fn all_confirmed(&mut self) {
        *self = match *self {
            Self::NotSeenBusy | Self::SeenBusy => Self::NotSeenBusy,
            Self::EmptyBeforePrinting { since } | Self::EmptyAfterPrinting { since } => {
                Self::EmptyBeforePrinting { since }
            }
        };
    }
}
