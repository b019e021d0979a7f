//! All jobs: opening them, finding them, and picking them up again after a restart.

mod activity;
mod file_printer;
mod job;
mod journal;
mod portions;
mod probe;
mod session;
mod stepwise;
mod tag_write;
mod tags;
mod turns;
mod watched;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io};

use printer_languages::{Dialogue, LabelSettings, Language, PrinterProfile, StatusReader, Stock};
use serde::Serialize;
use ts_rs::TS;

use crate::error::{Answer, ErrorCode, Fault, FaultCode};
use crate::links::{Connection, Link};
use crate::printers::{Printer, Printers};
use crate::store::{lock_mutex, unique_number};
use crate::test_label;
pub use job::{Job, JobState, JobStatus, Label, Question};
pub use journal::{Doubt, JobRequest, SavedFile};
use journal::{Header, Journal, Progress, Purpose};
use stepwise::Ending;
pub use tags::ReadTag;
use worker::Worker;

/// For this long after its last change a job is remembered, and cannot be printed again by a repeated call.
const REMEMBER_JOBS_FOR: Duration = Duration::from_secs(90 * 24 * 3600);
const MAX_LABELS: u32 = 10_000_000;

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PrinterStatus {
    reports_status: bool,
    fault: Option<Fault>,
    /// The language in which it answers, if that is not its profile's.
    answers_in: Option<Language>,
}

pub struct Jobs {
    dir: PathBuf,
    worker: Arc<Worker>,
    /// Oldest first.
    all: Mutex<Vec<Arc<Job>>>,
}

impl Jobs {
    pub fn load(data_dir: &Path, printers: Arc<Printers>, status_timeout: Duration) -> io::Result<Self> {
        let dir = data_dir.join("jobs");
        fs::create_dir_all(&dir)?;
        let mut paths = fs::read_dir(&dir)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "journal"));
        paths.sort();
        let mut found = Vec::new();
        for path in paths {
            if fs::metadata(&path)?.modified()?.elapsed().is_ok_and(|age| age > REMEMBER_JOBS_FOR) {
                for extension in ["pdf", "labels", "tags", "journal"] {
                    let _ = fs::remove_file(path.with_extension(extension));
                }
                continue;
            }
            match Journal::read(&path) {
                Ok((journal, header, progress)) => found.push(Arc::new(Job::new(path, journal, header, progress))),
                Err(error) if error.kind() == io::ErrorKind::Unsupported => return Err(error),
                Err(error) => eprintln!("tagstock-plugin: a job is skipped: {error}"),
            }
        }
        let worker = Arc::new(Worker { printers, turns: Default::default(), status_timeout });
        let jobs = Self { dir, worker, all: Mutex::new(found.clone()) };
        // A job with labels in doubt goes first, since its question is about the last label on the roll.
        found.sort_by_key(|job| (job.progress().in_flight() == 0, !job.has_begun()));
        for job in found {
            job.cancel_if_test()?;
            jobs.start(job);
        }
        Ok(jobs)
    }

    /// Any allowed site that knows the id finds the job: one server may be reached under two addresses.
    pub fn get(&self, id: &str) -> Answer<Arc<Job>> {
        find(&lock_mutex(&self.all), id).ok_or_else(|| ErrorCode::UnknownJob.because(format!("There is no job {id}")))
    }

    pub fn unfinished(&self, site: &str) -> Vec<JobState> {
        let all = lock_mutex(&self.all);
        let of_site = all.iter().filter(|job| job.header.site == site && job.header.purpose == Purpose::Labels);
        of_site.filter(|job| !job.progress().finished).map(|job| job.view()).collect()
    }

    pub fn open(&self, site: &str, request: JobRequest) -> Answer<Arc<Job>> {
        self.open_for(Purpose::Labels, site, request)
    }

    pub fn print_test_label(
        &self,
        site: &str,
        id: &str,
        mut settings: LabelSettings,
        calibrate: bool,
    ) -> Answer<Arc<Job>> {
        let profile = self.worker.printers.ready(id)?.profile.unwrap_or_default();
        settings.dpi = profile.dpi;
        let raster = test_label::draw(&settings, &Stock::new(&profile, &settings)?)?;
        // Earlier test labels may be waiting for a printer that was off. They must not all come out now.
        for job in lock_mutex(&self.all).iter() {
            if job.header.printer.id == id && job.progress().sent == 0 {
                job.cancel_if_test()?;
            }
        }
        let request = JobRequest {
            id: format!("test-{:x}", unique_number()),
            name: "Tagstock test label".into(),
            printer_id: id.into(),
            total: profile.across,
            first: 0,
            first_alone: false,
            writes_tags: false,
            settings,
        };
        let job = self.open_for(if calibrate { Purpose::Calibration } else { Purpose::Test }, site, request)?;
        job.offer(0, vec![(Label { raster, epc: None }, profile.across)])?;
        Ok(job)
    }

    /// The job that has this printer now.
    pub fn holder(&self, printer: &Printer) -> Option<Arc<Job>> {
        self.worker.turns.holder(&printer.connection.address())
    }

    pub fn printer_status(&self, id: &str) -> Answer<PrinterStatus> {
        let printer = self.worker.printers.ready(id)?;
        let Some(profile) = &printer.profile else {
            return Ok(PrinterStatus { reports_status: true, ..PrinterStatus::default() });
        };
        let place = self.worker.turns.join(printer.connection.address(), None);
        while !place.is_first() {
            if let Some(job) = self.holder(&printer) {
                let reports_status = job.progress().reports_status == Some(true);
                return Ok(PrinterStatus { reports_status, fault: job.fault(), answers_in: None });
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        let status = self.ask_printer(&printer.connection, profile);
        Ok(status.unwrap_or_else(|error| PrinterStatus { fault: Some(Fault::offline(&error)), ..Default::default() }))
    }

    fn ask_printer(&self, connection: &Connection, profile: &PrinterProfile) -> io::Result<PrinterStatus> {
        let mut link = connection.open("")?;
        if !profile.read_status || !connection.carries_status() {
            return Ok(PrinterStatus { fault: connection.queue_fault()?, ..PrinterStatus::default() });
        }
        let limit = self.worker.status_timeout;
        if profile.language.needs_model() {
            return ask_in_dialogue(&mut *link, profile, limit);
        }
        Ok(match probe::probe(&mut *link, &mut StatusReader::new(profile.language), limit)? {
            Some(reading) => {
                PrinterStatus { reports_status: true, fault: reading.condition.map(Fault::from), answers_in: None }
            }
            None => {
                let answers_in = probe::other_language(&mut *link, profile.language, limit)?;
                PrinterStatus { answers_in, ..PrinterStatus::default() }
            }
        })
    }

    fn open_for(&self, purpose: Purpose, site: &str, request: JobRequest) -> Answer<Arc<Job>> {
        check(&request)?;
        let printer = self.worker.printers.ready(&request.printer_id);
        let mut all = lock_mutex(&self.all);
        if let Some(job) = find(&all, &request.id) {
            if !is_same_job(&job.header.request, &request) {
                return Err(ErrorCode::JobMismatch.because("A job with this id has another printer, total or settings"));
            }
            return Ok(job);
        }
        let printer = printer?;
        if let Some(profile) = printer.profile.as_ref().filter(|profile| profile.dpi != request.settings.dpi) {
            let message = format!("{} prints at {} dpi, not {}", printer.name, profile.dpi, request.settings.dpi);
            return Err(ErrorCode::WrongResolution.because(message));
        }
        if request.writes_tags && !printer.profile.as_ref().is_some_and(|profile| profile.rfid) {
            return Err(ErrorCode::BadRequest.because(format!("{} is not set up for RFID", printer.name)));
        }
        let progress = Progress {
            sent: request.first,
            confirmed: request.first,
            reports_status: (printer.connection == Connection::File).then_some(true),
            finished: request.first == request.total,
            ..Progress::default()
        };
        // Not named by its id: file systems differ on letter case and on names such as CON.
        let path = self.dir.join(format!("{}.journal", unique_number()));
        let header = Header { site: site.into(), purpose, request, printer };
        let journal = Journal::create(path.clone(), &header, &progress)?;
        let job = Arc::new(Job::new(path, journal, header, progress));
        all.push(job.clone());
        self.start(job.clone());
        Ok(job)
    }

    fn start(&self, job: Arc<Job>) {
        if !job.progress().finished {
            let worker = self.worker.clone();
            let place = worker.reclaim(&job);
            std::thread::spawn(move || worker.run(&job, place));
        }
    }
}

fn ask_in_dialogue(link: &mut dyn Link, profile: &PrinterProfile, limit: Duration) -> io::Result<PrinterStatus> {
    let mut dialogue = Dialogue::without_labels(profile).map_err(io::Error::other)?;
    dialogue.check();
    let (reports_status, fault) = match stepwise::converse(link, &mut dialogue, limit)? {
        Ending::Done => (true, None),
        Ending::Fault(fault) => (true, Some(fault)),
        Ending::TimedOut => (false, (profile.language == Language::Niimbot).then(|| FaultCode::Stalled.because(""))),
    };
    Ok(PrinterStatus { reports_status, fault, answers_in: None })
}

fn is_same_job(known: &JobRequest, asked: &JobRequest) -> bool {
    known.printer_id == asked.printer_id
        && known.total == asked.total
        && known.settings == asked.settings
        && known.writes_tags == asked.writes_tags
}

fn find(jobs: &[Arc<Job>], id: &str) -> Option<Arc<Job>> {
    jobs.iter().rfind(|job| job.header.request.id == id).cloned()
}

fn check(JobRequest { id, name, total, first, settings, .. }: &JobRequest) -> Answer<()> {
    let problem =
        if !(1..=64).contains(&id.len()) || !id.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b)) {
            "A job's id is 1 to 64 letters, digits, hyphens and underscores".into()
        } else if name.chars().count() > 500 {
            "A job's name has at most 500 characters".into()
        } else if !(1..=MAX_LABELS).contains(total) {
            format!("A job has 1 to {MAX_LABELS} labels, not {total}")
        } else if first > total {
            format!("A job of {total} labels cannot begin at {first}")
        } else {
            return Ok(settings.check()?);
        };
    Err(ErrorCode::BadRequest.because(problem))
}
