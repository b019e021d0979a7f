//! The protocol's types and the catalogue as TypeScript.
//! The build saves them for web/common/plugin, so the two sides cannot differ.

use std::collections::BTreeMap;

use printer_languages::{Finishing, GapType, LabelSettings, Language, MODELS, PrinterModel, PrinterProfile, Roll};
use serde::Serialize;
use ts_rs::{Config, TS};

use super::calls::{Named, Settlement, StateRequest, TagsRequest, TestLabel};
use super::{Failure, PluginInfo, Success};
use crate::error::{ErrorCode, Fault, FaultCode};
use crate::jobs::{Doubt, JobRequest, JobState, JobStatus, PrinterStatus, Question, ReadTag, SavedFile};
use crate::links::Connection;
use crate::printers::{Printer, PrinterDraft};

fn declare<T: TS>() -> String {
    // JSON has no `bigint`, and our 64-bit numbers stay below 2^53.
    let config = Config::new().with_large_int("number");
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config))
}

fn constant(name_and_type: &str, value: impl Serialize) -> String {
    format!("export const {name_and_type} = {};\n", serde_json::json!(value))
}

fn catalogue() -> String {
    let models: Vec<PrinterModel> = MODELS.iter().map(Into::into).collect();
    let rolls: BTreeMap<_, _> = MODELS.iter().flat_map(|model| model.rolls()).map(|roll| (roll.id, roll)).collect();
    let finishings = Language::ALL.map(|language| (language, language.finishings()));
    [
        constant("PRINTER_MODELS: readonly PrinterModel[]", models),
        constant("ROLLS: readonly Roll[]", rolls.values().collect::<Vec<_>>()),
        constant("FINISHINGS: readonly [PrinterLanguage, Finishing[]][]", finishings),
        constant("DEFAULT_PROFILE: PrinterProfile", PrinterProfile::default()),
    ]
    .join("\n")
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
        declare::<Finishing>(),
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
        declare::<TagsRequest>(),
        declare::<ReadTag>(),
        declare::<PrinterModel>(),
        declare::<Roll>(),
        catalogue(),
    ]
    .join("\n")
}
