//! Printing with no status: one portion, then the question what came out, and only then the next portion.
//!
//! Such a printer may hold labels until it gets paper, and forgets them when it is switched off. Were more sent before
//! the answer, the roll could have a hole that its last label does not show.

use std::time::{Duration, Instant};

use printer_languages::Encoder;

use super::journal::Doubt;
use super::session::{Session, Stop, Turn, WAIT_FOR_LABELS, copies_of, disk, offline};
use crate::error::FaultCode;
use crate::links::Delivery;

/// A slow printer's time for a label, before a portion in a spooler counts as stalled.
const LABEL_TIME: Duration = Duration::from_secs(2);
/// A printer gets this many status time-outs to show that it has taken a portion. Some never do.
const TIMEOUTS_FOR_DELIVERY: u32 = 3;

pub fn print(turn: Turn) -> Result<(), Stop> {
    let job = turn.job;
    job.record(|progress| progress.reports_status = Some(false)).map_err(disk)?;
    if job.progress().in_flight() > 0 {
        return job.ask(Doubt::End).map_err(disk);
    }
    if !job.wait_for_labels(WAIT_FOR_LABELS) {
        return Ok(());
    }
    let mut session = Session::open(turn)?;
    job.set_fault(None);
    let count = send_portion(&mut session)?;
    match session.link.end().map_err(offline)? {
        Some(ticket) => follow_spooler(&mut session, ticket, count),
        None => follow_printer(&mut session),
    }
}

/// Returns how many labels it had.
fn send_portion(session: &mut Session) -> Result<u32, Stop> {
    let Turn { job, profile, .. } = session.turn;
    let whole_rows = (profile.portion / profile.across).max(1) * profile.across;
    let most = if job.is_on_trial() { 1 } else { whole_rows };
    let mut count = 0;
    while count < most && job.wait_for_labels(WAIT_FOR_LABELS) {
        session.check_wanted()?;
        let runs = job.take(most - count, session.epoch).map_err(disk)?;
        for row in copies_of(&runs).chunks(profile.across as usize) {
            session.check_wanted()?;
            session.send(row)?;
            count += row.len() as u32;
        }
    }
    session.check_wanted()?;
    session.send_end(Encoder::finish)?;
    Ok(count)
}

/// Asks when the portion has left the spooler.
fn follow_spooler(session: &mut Session, ticket: String, count: u32) -> Result<(), Stop> {
    let Turn { job, status_timeout, .. } = session.turn;
    job.record(|progress| progress.ticket = Some(ticket)).map_err(disk)?;
    let stalled_at = Instant::now() + status_timeout + LABEL_TIME * count;
    while let Delivery::Pending(fault) = session.link.delivery().map_err(offline)? {
        session.check_wanted()?;
        job.set_fault(fault.or_else(|| (Instant::now() > stalled_at).then(|| FaultCode::Stalled.because(""))));
    }
    session.has_labels_in_transit = false;
    job.record(|progress| progress.ticket = None).map_err(disk)?;
    job.ask(Doubt::End).map_err(disk)
}

/// Asks when the printer has taken the portion, or has not said so for a while. The connection then stays open for
/// what is still on its way, until the answer makes that unwanted.
fn follow_printer(session: &mut Session) -> Result<(), Stop> {
    let Turn { job, status_timeout, .. } = session.turn;
    let ask_at = Instant::now() + status_timeout * TIMEOUTS_FOR_DELIVERY;
    let mut has_asked = false;
    loop {
        let delivery = session.link.delivery();
        if has_asked && (delivery.is_err() || job.progress().finished) {
            return Ok(());
        }
        if let Delivery::Taken = delivery.map_err(offline)? {
            session.has_labels_in_transit = false;
            return job.ask(Doubt::End).map_err(disk);
        }
        session.check_wanted()?;
        if !has_asked && Instant::now() > ask_at {
            job.ask(Doubt::End).map_err(disk)?;
            has_asked = true;
        }
    }
}
