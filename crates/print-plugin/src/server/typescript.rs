//! The protocol's types as TypeScript. The build saves them for web/common/plugin, so the two sides cannot differ.

use printer_languages::{GapType, LabelSettings, Language};
use ts_rs::{Config, TS};

use super::calls::{Named, Settlement, StateRequest, TestLabel};
use super::{Failure, PluginInfo, Success};
use crate::error::{ErrorCode, Fault, FaultCode};
use crate::jobs::{Doubt, JobRequest, JobState, JobStatus, PrinterStatus, Question, SavedFile};
use crate::links::Connection;
use crate::printers::{Printer, PrinterDraft, PrinterProfile};

fn declare<T: TS>() -> String {
    // JSON has no `bigint`, and our 64-bit numbers stay below 2^53.
    let config = Config::new().with_large_int("number");
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config))
}

/// One module. A type that is missing here fails the type check of the pages.
pub fn declarations() -> String {
    [
        declare::<Success<()>>(),
        declare::<Failure>(),
        declare::<ErrorCode>(),
        declare::<PluginInfo>(),
        declare::<Named>(),
        declare::<Language>(),
        declare::<Connection>(),
        declare::<PrinterProfile>(),
        declare::<Printer>(),
        declare::<PrinterDraft>(),
        declare::<PrinterStatus>(),
        declare::<FaultCode>(),
        declare::<Fault>(),
        declare::<GapType>(),
        declare::<LabelSettings>(),
        declare::<TestLabel>(),
        declare::<JobRequest>(),
        declare::<StateRequest>(),
        declare::<JobStatus>(),
        declare::<Doubt>(),
        declare::<Question>(),
        declare::<SavedFile>(),
        declare::<JobState>(),
        declare::<Settlement>(),
    ]
    .join("\n")
}
