//! Asking a printer how it is, when it may not answer at all.

use std::io;
use std::time::{Duration, Instant};

use printer_languages::{Backlog, Condition, Language, Reading, StatusReader};

use crate::links::Link;

const ASK_AGAIN_AFTER: Duration = Duration::from_millis(50);

/// None if no reading arrives in time.
pub fn listen(link: &mut dyn Link, reader: &mut StatusReader, limit: Duration) -> io::Result<Option<Reading>> {
    let start = Instant::now();
    let mut buffer = [0; 512];
    while start.elapsed() < limit {
        let count = link.read(&mut buffer)?;
        if let Some(reading) = reader.feed(&buffer[..count]) {
            return Ok(Some(reading));
        }
    }
    Ok(None)
}

/// The first reading on a connection; None from a printer whose status is of no use.
pub fn probe(link: &mut dyn Link, reader: &mut StatusReader, limit: Duration) -> io::Result<Option<Reading>> {
    let mut mark = Vec::new();
    reader.mark(&mut mark);
    if let Some(reading) = useful_reading(link, reader, mark, limit)? {
        return Ok(Some(reading));
    }
    let condition = fault_of_silent(link, reader, limit)?;
    Ok(condition.is_some().then_some(Reading { condition, backlog: Backlog::Busy }))
}

/// Sends `bytes`, then asks until the printer names a fault or shows that it can count its labels.
pub fn useful_reading(
    link: &mut dyn Link,
    reader: &mut StatusReader,
    mut bytes: Vec<u8>,
    limit: Duration,
) -> io::Result<Option<Reading>> {
    let start = Instant::now();
    while start.elapsed() < limit {
        bytes.extend_from_slice(reader.query());
        write_within(link, &std::mem::take(&mut bytes), limit)?;
        match listen(link, reader, limit)? {
            Some(reading) if reading.condition.is_none() && !reader.can_count() => std::thread::sleep(ASK_AGAIN_AFTER),
            answer => return Ok(answer),
        }
    }
    Ok(None)
}

/// Why a printer has not answered, if it will say. A Zebra ignores the usual query while its paper is out.
pub fn fault_of_silent(
    link: &mut dyn Link,
    reader: &mut StatusReader,
    limit: Duration,
) -> io::Result<Option<Condition>> {
    let Some(query) = reader.fault_query() else { return Ok(None) };
    write_within(link, query, limit)?;
    let start = Instant::now();
    let mut answer = Vec::new();
    let mut buffer = [0; 512];
    while start.elapsed() < limit / 2 && answer.len() < 4096 {
        let count = link.read(&mut buffer)?;
        answer.extend_from_slice(&buffer[..count]);
        // A report on an RFID tag may come at any time.
        reader.feed(&buffer[..count]);
        if let Some(condition) = StatusReader::fault_in(&answer) {
            return Ok(Some(condition));
        }
    }
    Ok(None)
}

/// The language in which a printer answers that is silent in `own`. Only the two common ones are tried.
pub fn other_language(link: &mut dyn Link, own: Language, limit: Duration) -> io::Result<Option<Language>> {
    let others: &[Language] = match own {
        Language::Tspl => &[Language::Zpl],
        // A receipt printer would print ZPL's query as text.
        Language::Zpl | Language::Escpos => &[Language::Tspl],
        Language::Cpcl => &[Language::Zpl, Language::Tspl],
        Language::BrotherQl | Language::Dymo | Language::Niimbot => &[],
    };
    for &language in others {
        let mut reader = StatusReader::new(language);
        // The line breaks end whatever the printer has made of a query that it does not know.
        write_within(link, &[b"\r\n", reader.query(), b"\r\n"].concat(), limit)?;
        if listen(link, &mut reader, limit)?.is_some() {
            return Ok(Some(language));
        }
    }
    Ok(None)
}

fn write_within(link: &mut dyn Link, mut bytes: &[u8], limit: Duration) -> io::Result<()> {
    let start = Instant::now();
    while !bytes.is_empty() && start.elapsed() < limit {
        bytes = &bytes[link.write(bytes)?..];
    }
    Ok(())
}
