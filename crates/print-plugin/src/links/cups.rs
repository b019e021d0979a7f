//! CUPS queues, through the commands that come with CUPS. Arguments never pass through a shell.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use socket2::Socket;

use super::spooled::Stage;
use crate::error::{Fault, FaultCode};

/// IPP's job states.
const PENDING: u8 = 3;
const HELD: u8 = 4;
const PROCESSING: u8 = 5;
const STOPPED: u8 = 6;
const CANCELLED: u8 = 7;
const ABORTED: u8 = 8;

fn run(program: &str, args: &[&str], input: &[u8]) -> io::Result<String> {
    let mut child = Command::new(program)
        .args(args)
        .env("LC_ALL", "C.UTF-8")
        .env("LC_MESSAGES", "C.UTF-8")
        // On macOS, CUPS heeds LANG only if SOFTWARE is set, and nothing else.
        .env("LANG", "C.UTF-8")
        .env("SOFTWARE", "Tagstock")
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
        Some(number) => Ok(number.into()),
        None => Err(io::Error::other(format!("lp named no job: {}", answer.trim()))),
    }
}

pub fn fault(queue: &str) -> io::Result<Option<Fault>> {
    let printer = run("lpstat", &["-l", "-p", queue], b"")?;
    let signs = [
        ("paused", FaultCode::QueuePaused),
        ("media-empty", FaultCode::PaperOut),
        ("media-needed", FaultCode::PaperOut),
        ("media-jam", FaultCode::Jam),
        ("cover-open", FaultCode::CoverOpen),
        ("door-open", FaultCode::CoverOpen),
        ("offline", FaultCode::Offline),
        ("connecting-to-device", FaultCode::Offline),
    ];
    let alerts = printer.lines().find(|line| line.starts_with("\tAlerts:")).unwrap_or("");
    Ok(signs.iter().find(|sign| alerts.contains(sign.0)).map(|sign| sign.1.because("")))
}

pub fn stage(_queue: &str, ticket: &str) -> io::Result<Stage> {
    Ok(match job_state(ticket) {
        Some(JobState { state: PENDING | HELD | STOPPED, has_started: true }) => Stage::Interrupted,
        Some(JobState { state: PENDING | HELD | PROCESSING | STOPPED, .. }) => Stage::Queued,
        Some(JobState { state: CANCELLED | ABORTED, .. }) => Stage::Removed,
        None if is_queued(ticket)? => Stage::Queued,
        _ => Stage::Left,
    })
}

/// By number alone: lpstat percent-encodes a queue's name that is not ASCII, and then finds no job under it.
fn is_queued(ticket: &str) -> io::Result<bool> {
    let is_ours = |line: &str| line.split(' ').next().and_then(|id| id.rsplit('-').next()) == Some(ticket);
    Ok(run("lpstat", &["-o"], b"")?.lines().any(is_ours))
}

struct JobState {
    state: u8,
    has_started: bool,
}

/// lpstat shows a deleted job like a printed one, and an interrupted job like a new one, so this one question goes to
/// the server, in IPP (RFC 8010). None if the server keeps no history, or will not say.
fn job_state(ticket: &str) -> Option<JobState> {
    let job = format!("ipp://localhost/jobs/{ticket}");
    // Version 1.1, Get-Job-Attributes, request 1, and the start of its attributes.
    let mut body = vec![1, 1, 0, 9, 0, 0, 0, 1, 1];
    for (tag, name, value) in [
        (0x47, "attributes-charset", "utf-8"),
        (0x48, "attributes-natural-language", "en"),
        (0x45, "job-uri", &job),
        (0x44, "requested-attributes", "job-state"),
        (0x44, "", "time-at-processing"),
    ] {
        body.extend([&[tag, 0, name.len() as u8], name.as_bytes(), &[0, value.len() as u8], value.as_bytes()].concat());
    }
    body.push(3);
    let head = "POST /jobs HTTP/1.0\r\nHost: localhost\r\nContent-Type: application/ipp\r\nContent-Length";
    let answer = exchange(&[format!("{head}: {}\r\n\r\n", body.len()).into_bytes(), body].concat()).ok()?;
    // An attribute's name is followed by its value's length, which is 0 for a time that has not come.
    let number = |name: &str| {
        let before = [name.as_bytes(), &[0, 4]].concat();
        answer.windows(before.len() + 4).find(|bytes| bytes.starts_with(&before))
    };
    Some(JobState { state: *number("job-state")?.last()?, has_started: number("time-at-processing").is_some() })
}

fn exchange(request: &[u8]) -> io::Result<Vec<u8>> {
    let server = run("lpstat", &["-H"], b"")?;
    let mut socket = match server.trim() {
        path if path.starts_with('/') => {
            Socket::from(OwnedFd::from(UnixStream::connect(path.trim_end_matches(":631"))?))
        }
        host => Socket::from(TcpStream::connect(host)?),
    };
    socket.set_read_timeout(Some(Duration::from_secs(10)))?;
    socket.write_all(request)?;
    let mut answer = Vec::new();
    socket.read_to_end(&mut answer).map(|_| answer)
}

pub fn withdraw(_queue: &str, ticket: &str) -> io::Result<bool> {
    // This fails if the job has already ended, and then there is nothing to withdraw.
    let _ = run("cancel", &[ticket], b"");
    Ok(!is_queued(ticket)?)
}
