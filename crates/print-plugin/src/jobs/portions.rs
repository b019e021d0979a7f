//! Printing with no status: one portion at a time, the next when the printer or its spooler has taken the last.

use std::time::{Duration, Instant};

use super::journal::Doubt;
use super::session::{Session, Stop, Turn, WAIT_FOR_LABELS, disk, offline};
use crate::error::FaultCode;
use crate::links::Delivery;

/// A portion ends early when the page sends nothing for this long.
const WAIT_WITHIN_PORTION: Duration = Duration::from_millis(500);
/// A slow printer's time for a label, before a portion counts as stalled.
const LABEL_TIME: Duration = Duration::from_secs(2);
/// A printer may refuse connections for a moment after closing one.
const RECONNECT_FOR: Duration = Duration::from_secs(2);

pub fn print(turn: Turn) -> Result<(), Stop> {
    let job = turn.job;
    job.record(|progress| progress.reports_status = Some(false)).map_err(disk)?;
    let mut retry_until = Instant::now();
    while job.wait_for_labels(WAIT_FOR_LABELS) {
        match Session::open(turn) {
            Ok(mut session) => portion(&mut session)?,
            Err(_) if Instant::now() < retry_until => {
                job.sleep_until_change(RECONNECT_FOR / 10);
                continue;
            }
            Err(stop) => return Err(stop),
        }
        retry_until = Instant::now() + RECONNECT_FOR;
    }
    if job.progress().sent == job.total() { job.ask(Doubt::End).map_err(disk) } else { Ok(()) }
}

fn portion(session: &mut Session) -> Result<(), Stop> {
    let Turn { job, profile, status_timeout, .. } = session.turn;
    job.set_fault(None);
    let mut count = 0;
    while count < profile.portion && job.wait_for_labels(WAIT_WITHIN_PORTION) {
        session.check_wanted()?;
        for (raster, copies) in job.take(profile.portion - count, session.epoch).map_err(disk)? {
            for _ in 0..copies {
                session.check_wanted()?;
                session.send(&raster)?;
            }
            count += copies;
        }
    }
    session.check_wanted()?;
    let ticket = session.link.end().map_err(offline)?;
    job.record(|progress| progress.ticket = ticket).map_err(disk)?;
    let stalled_at = Instant::now() + status_timeout + LABEL_TIME * count;
    while let Delivery::Pending(fault) = session.link.delivery().map_err(offline)? {
        session.check_wanted()?;
        job.set_fault(fault.or_else(|| (Instant::now() > stalled_at).then(|| FaultCode::Stalled.because(""))));
    }
    session.has_labels_in_transit = false;
    job.set_fault(None);
    job.record(|progress| progress.ticket = None).map_err(disk)
}
