//! The calls of an allowed site. web/common/plugin/client.ts is their other half.

use std::fs::File;
use std::io::Read;
use std::time::Duration;

use printer_languages::{Epc, Raster};
use serde::Deserialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::http::{Request, Response};
use super::{Plugin, read_json, success};
use crate::error::{Answer, ErrorCode};
use crate::jobs::{Job, Label};

const MAX_CHUNK: u64 = 32 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Deserialize, TS)]
pub struct Named {
    id: String,
}

#[derive(Deserialize, TS)]
pub struct StateRequest {
    id: String,
    /// Answer only when the job's revision is no longer this one, or after 5 seconds.
    #[ts(optional)]
    after: Option<u64>,
}

/// The user, who saw the job at `confirmed` and `sent`, says that its first `printed` labels came out.
#[derive(Deserialize, TS)]
pub struct Settlement {
    id: String,
    confirmed: u32,
    sent: u32,
    printed: u32,
}

/// Labels `from` to `to - 1`.
#[derive(Deserialize, TS)]
pub struct TagsRequest {
    id: String,
    from: u32,
    to: u32,
}

#[derive(Deserialize, TS)]
pub struct TestLabel {
    id: String,
    #[ts(type = "Omit<LabelSettings, \"dpi\">")]
    settings: Map<String, Value>,
    #[ts(as = "Option<bool>", optional)]
    #[serde(default)]
    calibrate: bool,
}

pub fn call(plugin: &Plugin, site: &str, request: &Request, body: &mut dyn Read) -> Answer<Response> {
    let Plugin { printers, jobs, .. } = plugin;
    let change = |id: &str, change: &dyn Fn(&Job) -> Answer<()>| {
        let job = jobs.get(id)?;
        change(&job)?;
        success(job.view())
    };
    let id = |body: &mut dyn Read| read_json::<Named>(body).map(|named| named.id);
    match &*request.path {
        "/v1/printers" => success(printers.list()),
        "/v1/printers/save" => success(printers.save(read_json(body)?)?),
        "/v1/printers/remove" => {
            let id = id(body)?;
            let holder = printers.saved(&id).and_then(|printer| jobs.holder(&printer));
            if let Some(job) = holder.filter(|job| job.header.printer.id == id) {
                job.cancel_if_test()?;
                if !job.progress().cancelled {
                    return Err(
                        ErrorCode::PrinterBusy.because("A job is using this printer; finish or cancel it first")
                    );
                }
            }
            success(printers.remove(&id)?)
        }
        "/v1/printers/status" => success(jobs.printer_status(&id(body)?)?),
        "/v1/printers/test" => {
            let TestLabel { id, mut settings, calibrate } = read_json(body)?;
            // The request has no resolution. `print_test_label` replaces this one with the printer's.
            settings.insert("dpi".into(), 0.into());
            let settings =
                serde_json::from_value(settings.into()).map_err(|error| ErrorCode::BadRequest.because(error))?;
            success(jobs.print_test_label(site, &id, settings, calibrate)?.view())
        }
        "/v1/jobs" => success(jobs.unfinished(site)),
        "/v1/jobs/open" => success(jobs.open(site, read_json(body)?)?.view()),
        "/v1/jobs/labels" => {
            let first = request.parameter("first").and_then(|first| first.parse().ok());
            let first =
                first.ok_or_else(|| ErrorCode::BadRequest.because("first must be the index of the first label"))?;
            let job = jobs.get(request.parameter("id").unwrap_or(""))?;
            // An offset that was corrected during a question applies to the labels that follow it.
            job.refresh_printer(printers);
            job.offer(first, read_labels(body, request.parameter("epcs").is_some())?)?;
            success(job.view())
        }
        "/v1/jobs/state" => {
            let StateRequest { id, after } = read_json(body)?;
            let job = jobs.get(&id)?;
            if let Some(revision) = after {
                job.wait_for_change(revision, LONGEST_WAIT);
            }
            success(job.view())
        }
        "/v1/jobs/pause" => change(&id(body)?, &|job| Ok(job.set_paused(true)?)),
        "/v1/jobs/resume" => change(&id(body)?, &|job| Ok(job.set_paused(false)?)),
        "/v1/jobs/cancel" => change(&id(body)?, &|job| Ok(job.cancel()?)),
        "/v1/jobs/settle" => {
            let Settlement { id, confirmed, sent, printed } = read_json(body)?;
            change(&id, &|job| job.settle((confirmed, sent), printed))
        }
        "/v1/jobs/tags" => {
            let TagsRequest { id, from, to } = read_json(body)?;
            let job = jobs.get(&id)?;
            let confirmed = job.progress().confirmed;
            success(job.tags().of(from..to.min(confirmed))?)
        }
        "/v1/jobs/pdf" => {
            let saved = jobs.get(&id(body)?)?.progress().file;
            let file = File::open(saved.ok_or_else(|| ErrorCode::WrongState.because("This job has no PDF"))?.path)?;
            Ok(Response::streamed(200, "application/pdf", file.metadata()?.len(), file))
        }
        path => Err(ErrorCode::UnknownCall.because(format!("This plugin has no call {path}"))),
    }
}

/// For each label: width, height and copies as little-endian 32-bit numbers, perhaps an EPC, then its bits.
fn read_labels(body: &mut dyn Read, has_epcs: bool) -> Answer<Vec<(Label, u32)>> {
    let mut bytes = Vec::new();
    body.take(MAX_CHUNK + 1).read_to_end(&mut bytes).map_err(|error| ErrorCode::BadRequest.because(error))?;
    if bytes.len() as u64 > MAX_CHUNK {
        return Err(ErrorCode::BadRequest.because("A chunk of labels has at most 32 MB"));
    }
    let cut_short = || ErrorCode::BadRequest.because("The chunk ends in the middle of a label");
    let mut rest = &bytes[..];
    let mut labels = Vec::new();
    while !rest.is_empty() {
        let mut numbers = [[0; 4]; 3];
        rest.read_exact(numbers.as_flattened_mut()).map_err(|_| cut_short())?;
        let [width, height, copies] = numbers.map(u32::from_le_bytes);
        if copies == 0 {
            return Err(ErrorCode::BadRequest.because("A label has at least one copy"));
        }
        let mut epc = [0; 12];
        if has_epcs {
            rest.read_exact(&mut epc).map_err(|_| cut_short())?;
        }
        let length = (width.div_ceil(8) as usize).saturating_mul(height as usize);
        let bits = rest.split_off(..length).ok_or_else(cut_short)?;
        labels.push((Label { raster: Raster::new(width, height, bits.to_vec())?, epc: Epc::new(epc) }, copies));
    }
    Ok(labels)
}
