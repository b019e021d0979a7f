use std::io;

use printer_languages::{Condition, Invalid};
use serde::Serialize;
use ts_rs::TS;

/// Why a call was refused. The number is the answer's `statusCode`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    NotAllowed = 1,
    BadRequest,
    UnknownCall,
    UnknownPrinter,
    PrinterNotConfigured,
    PrinterBusy,
    UnknownJob,
    /// The id is that of a job with another printer, total or settings.
    JobMismatch,
    WrongResolution,
    LabelTooWide,
    /// The job is in no state for this call, such as an answer to no question.
    WrongState,
    Disk,
}

impl ErrorCode {
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }

    pub fn http_status(self) -> u16 {
        match self {
            Self::NotAllowed => 403,
            Self::BadRequest | Self::WrongResolution | Self::LabelTooWide => 400,
            Self::UnknownCall | Self::UnknownPrinter | Self::UnknownJob => 404,
            Self::PrinterNotConfigured | Self::PrinterBusy | Self::JobMismatch | Self::WrongState => 409,
            Self::Disk => 507,
        }
    }
}

#[derive(Debug)]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

pub type Answer<T> = Result<T, Refusal>;

impl From<Invalid> for Refusal {
    fn from(invalid: Invalid) -> Self {
        ErrorCode::BadRequest.because(invalid)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        ErrorCode::Disk.because(error)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FaultCode {
    PaperOut,
    RibbonOut,
    CoverOpen,
    Jam,
    PrinterPaused,
    /// The system's queue for the printer is paused or takes no jobs.
    QueuePaused,
    Temperature,
    /// The loaded roll is not the profile's, or not one that the printer accepts.
    WrongRoll,
    WrongModel,
    LowBattery,
    /// The printer has paused after several void RFID tags.
    TagVoid,
    PrinterError,
    /// The printer cannot be reached. The plugin keeps trying.
    Offline,
    /// It is connected, but has stopped answering or taking data.
    Stalled,
    /// The journal or the file printer's PDF cannot be written.
    Disk,
}

impl FaultCode {
    pub fn because(self, detail: impl ToString) -> Fault {
        Fault { code: self, detail: detail.to_string() }
    }
}

/// What holds a job up. The job goes on by itself when the cause is gone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Fault {
    pub code: FaultCode,
    /// Particulars in English, if any.
    pub detail: String,
}

impl Fault {
    /// The system's number for a refused or broken connection tells a user nothing, and is left out of its words.
    pub fn offline(error: &io::Error) -> Self {
        let text = error.to_string();
        let words = match (text.split_once(" (os error "), error.raw_os_error()) {
            (Some((words, _)), Some(_)) => words.into(),
            (Some((before, after)), None) => format!("{before}{}", after.split_once(')').unwrap_or_default().1),
            (None, _) => text.clone(),
        };
        FaultCode::Offline.because(words)
    }
}

impl From<Condition> for Fault {
    fn from(condition: Condition) -> Self {
        let code = match condition {
            Condition::PaperOut => FaultCode::PaperOut,
            Condition::RibbonOut => FaultCode::RibbonOut,
            Condition::CoverOpen => FaultCode::CoverOpen,
            Condition::Jam => FaultCode::Jam,
            Condition::Paused => FaultCode::PrinterPaused,
            Condition::Temperature => FaultCode::Temperature,
            Condition::WrongRoll => FaultCode::WrongRoll,
            Condition::WrongModel => FaultCode::WrongModel,
            Condition::LowBattery => FaultCode::LowBattery,
            Condition::Error => FaultCode::PrinterError,
        };
        code.because("")
    }
}
