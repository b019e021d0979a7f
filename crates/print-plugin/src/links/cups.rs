//! CUPS queues, through the commands that come with CUPS. Arguments never pass through a shell.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::Delivery;
use crate::error::FaultCode;

fn run(program: &str, args: &[&str], input: &[u8]) -> io::Result<String> {
    let mut child = Command::new(program)
        .args(args)
        .env("LC_ALL", "C.UTF-8")
        .env("LC_MESSAGES", "C.UTF-8")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| io::Error::other(format!("Cannot run CUPS's {program}: {error}")))?;
    let written = child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input));
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
    }
    written.map(|()| String::from_utf8_lossy(&output.stdout).into())
}

pub fn queues() -> Vec<String> {
    let listing = run("lpstat", &["-a"], b"").unwrap_or_default();
    listing.lines().filter_map(|line| line.split(char::is_whitespace).next()).map(String::from).collect()
}

pub fn check(queue: &str) -> io::Result<()> {
    let state = run("lpstat", &["-a", queue], b"")?;
    if state.contains(" not accepting ") { Err(io::Error::other(state.trim().to_owned())) } else { Ok(()) }
}

pub fn submit(queue: &str, title: &str, bytes: &[u8]) -> io::Result<String> {
    let answer = run("lp", &["-d", queue, "-o", "raw", "-o", "job-sheets=none", "-n", "1", "-t", title], bytes)?;
    // The sentence around the id may be in any language.
    let number = answer.rsplit_once(&format!("{queue}-")).map(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()));
    match number.and_then(|mut digits| digits.next()).filter(|digits| !digits.is_empty()) {
        Some(number) => Ok(format!("{queue}-{number}")),
        None => Err(io::Error::other(format!("lp named no job: {}", answer.trim()))),
    }
}

/// The indented lines under a job in `lpstat -l`, if it is listed.
fn details(queue: &str, ticket: &str, which: &str) -> io::Result<Option<String>> {
    let listing = run("lpstat", &["-l", "-W", which, "-o", queue], b"")?;
    let mut lines = listing.lines().skip_while(|line| line.split(' ').next() != Some(ticket));
    Ok(lines.next().map(|_| lines.take_while(|line| line.starts_with('\t')).collect()))
}

pub fn delivery(queue: &str, ticket: &str) -> io::Result<Delivery> {
    if details(queue, ticket, "not-completed")?.is_some() {
        let printer = run("lpstat", &["-l", "-p", queue], b"")?;
        let signs = [
            ("media-empty", FaultCode::PaperOut),
            ("media-jam", FaultCode::Jam),
            ("cover-open", FaultCode::CoverOpen),
            ("offline", FaultCode::Offline),
            ("paused", FaultCode::PrinterPaused),
        ];
        let alerts = printer.lines().find(|line| line.starts_with("\tAlerts:")).unwrap_or("");
        let fault = signs.iter().find(|sign| alerts.contains(sign.0)).map(|sign| sign.1.because(alerts.trim()));
        return Ok(Delivery::Pending(fault));
    }
    let ending = details(queue, ticket, "completed")?.unwrap_or_default();
    if ["canceled", "aborted", "with-errors"].iter().any(|word| ending.contains(word)) {
        return Err(io::Error::other(format!("CUPS did not finish {ticket}")));
    }
    Ok(Delivery::Taken)
}

pub fn withdraw(_queue: &str, ticket: &str) {
    // It fails for a job that has ended, which is as good.
    let _ = run("cancel", &[ticket], b"");
}
