//! The Windows spooler, with raw jobs that the driver passes on untouched.
#![allow(unsafe_code)]

use std::io;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{ERROR_INVALID_PARAMETER, ERROR_INVALID_PRINTER_NAME, SetLastError};
use windows_sys::Win32::Graphics::Printing::*;

use super::spooled::Stage;
use crate::desktop::wide;
use crate::error::{Fault, FaultCode};

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn code_of(error: &io::Error) -> Option<u32> {
    error.raw_os_error().map(|code| code as u32)
}

/// Makes a call twice: for the size of its answer, then for the answer. Words keep the structures in it aligned.
fn fetch(mut call: impl FnMut(*mut u8, u32, &mut u32) -> i32) -> io::Result<Vec<u64>> {
    let mut size = 0;
    call(null_mut(), 0, &mut size);
    // The answer can grow between the calls.
    let mut buffer = vec![0_u64; size as usize / 8 + 512];
    // SAFETY: it only sets this thread's last error.
    unsafe { SetLastError(0) };
    succeeded(call(buffer.as_mut_ptr().cast(), buffer.len() as u32 * 8, &mut size))?;
    Ok(buffer)
}

struct Handle(PRINTER_HANDLE);

impl Handle {
    fn open(queue: &str) -> io::Result<Self> {
        let mut handle = PRINTER_HANDLE { Value: null_mut() };
        // SAFETY: the name ends in a zero, and the handle is ours to write.
        succeeded(unsafe { OpenPrinterW(wide(queue).as_ptr(), &raw mut handle, null()) })?;
        Ok(Self(handle))
    }

    /// A version 4 driver would render a RAW job as XPS.
    fn data_type(&self) -> &'static str {
        // SAFETY: the buffer has the stated size, and after a success it starts with a DRIVER_INFO_2W.
        let driver =
            fetch(|buffer, size, needed| unsafe { GetPrinterDriverW(self.0, null(), 2, buffer, size, needed) });
        let version = driver.map_or(3, |driver| unsafe { (*driver.as_ptr().cast::<DRIVER_INFO_2W>()).cVersion });
        if version >= 4 { "XPS_PASS" } else { "RAW" }
    }

    /// The printer's `PRINTER_STATUS_*` flags. A USB printer that is off shows as set to work offline.
    fn status(&self) -> io::Result<u32> {
        // SAFETY: the buffer has the stated size, and after a success it starts with a PRINTER_INFO_2W.
        let buffer = fetch(|buffer, size, needed| unsafe { GetPrinterW(self.0, 2, buffer, size, needed) })?;
        let printer = unsafe { &*buffer.as_ptr().cast::<PRINTER_INFO_2W>() };
        let works_offline = printer.Attributes & PRINTER_ATTRIBUTE_WORK_OFFLINE != 0;
        Ok(printer.Status | if works_offline { PRINTER_STATUS_OFFLINE } else { 0 })
    }

    /// A job's `JOB_STATUS_*` flags; None once it has left the queue.
    fn job_status(&self, id: u32) -> io::Result<Option<u32>> {
        // SAFETY: the buffer has the stated size, and after a success it starts with a JOB_INFO_1W.
        match fetch(|buffer, size, needed| unsafe { GetJobW(self.0, id, 1, buffer, size, needed) }) {
            Ok(job) => Ok(Some(unsafe { (*job.as_ptr().cast::<JOB_INFO_1W>()).Status })),
            // Wine says that it has left without an error code.
            Err(error) if matches!(code_of(&error), Some(0 | ERROR_INVALID_PARAMETER)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The flags of the job at the head of the queue, which is where most drivers report the printer's faults.
    fn first_job_status(&self) -> io::Result<u32> {
        let mut count = 0;
        // SAFETY: the buffer has the stated size, and after a success it starts with `count` JOB_INFO_1W.
        let jobs =
            fetch(|buffer, size, needed| unsafe { EnumJobsW(self.0, 0, 1, 1, buffer, size, needed, &raw mut count) })?;
        Ok(if count == 0 { 0 } else { unsafe { (*jobs.as_ptr().cast::<JOB_INFO_1W>()).Status } })
    }

    fn write(&self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let mut written = 0;
            let count = bytes.len().min(1 << 16) as u32;
            // SAFETY: `count` bytes are readable.
            succeeded(unsafe { WritePrinter(self.0, bytes.as_ptr().cast(), count, &raw mut written) })?;
            if written == 0 {
                return Err(io::ErrorKind::WriteZero.into());
            }
            bytes = &bytes[written as usize..];
        }
        Ok(())
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle is open and not used again.
        unsafe { ClosePrinter(self.0) };
    }
}

pub fn queues() -> Vec<String> {
    let flags = PRINTER_ENUM_LOCAL | PRINTER_ENUM_CONNECTIONS;
    let mut count = 0;
    // SAFETY: the buffer has the stated size.
    let listed =
        fetch(|buffer, size, needed| unsafe { EnumPrintersW(flags, null(), 4, buffer, size, needed, &raw mut count) });
    let Ok(buffer) = listed else { return Vec::new() };
    // SAFETY: it starts with `count` structures, whose names end in a zero within the buffer.
    unsafe {
        let printers = std::slice::from_raw_parts(buffer.as_ptr().cast::<PRINTER_INFO_4W>(), count as usize);
        let names = printers.iter().map(|printer| printer.pPrinterName).filter(|name| !name.is_null());
        let text = |name: *mut u16| (0..).map(|at| *name.add(at)).take_while(|&unit| unit != 0).collect::<Vec<_>>();
        names.map(|name| String::from_utf16_lossy(&text(name))).collect()
    }
}

pub fn check(queue: &str) -> io::Result<()> {
    Handle::open(queue).map(drop)
}

pub fn submit(queue: &str, title: &str, bytes: &[u8]) -> io::Result<String> {
    let printer = Handle::open(queue)?;
    let mut title = wide(title);
    let mut data_type = wide(printer.data_type());
    let document =
        DOC_INFO_1W { pDocName: title.as_mut_ptr(), pOutputFile: null_mut(), pDatatype: data_type.as_mut_ptr() };
    // SAFETY: the handle is open, and the document's strings outlive the calls.
    unsafe {
        let id = StartDocPrinterW(printer.0, 1, &raw const document);
        succeeded(i32::from(id != 0))?;
        let written = succeeded(StartPagePrinter(printer.0))
            .and_then(|()| printer.write(bytes))
            .and_then(|()| succeeded(EndPagePrinter(printer.0)))
            .and_then(|()| succeeded(EndDocPrinter(printer.0)));
        if written.is_err() {
            AbortPrinter(printer.0);
        }
        written.map(|()| id.to_string())
    }
}

pub fn fault(queue: &str) -> io::Result<Option<Fault>> {
    let printer = Handle::open(queue)?;
    let of_printer = printer.status()?;
    let of_job = printer.first_job_status().unwrap_or(0);
    let signs = [
        (PRINTER_STATUS_PAUSED, JOB_STATUS_PAUSED, FaultCode::QueuePaused),
        (PRINTER_STATUS_PAPER_OUT, JOB_STATUS_PAPEROUT, FaultCode::PaperOut),
        (PRINTER_STATUS_PAPER_JAM, 0, FaultCode::Jam),
        (PRINTER_STATUS_DOOR_OPEN, 0, FaultCode::CoverOpen),
        (PRINTER_STATUS_OFFLINE | PRINTER_STATUS_NOT_AVAILABLE, JOB_STATUS_OFFLINE, FaultCode::Offline),
        (
            PRINTER_STATUS_ERROR | PRINTER_STATUS_USER_INTERVENTION | PRINTER_STATUS_PAPER_PROBLEM,
            JOB_STATUS_ERROR | JOB_STATUS_USER_INTERVENTION | JOB_STATUS_BLOCKED_DEVQ,
            FaultCode::PrinterError,
        ),
    ];
    let found = signs.iter().find(|(printer, job, _)| of_printer & printer != 0 || of_job & job != 0);
    Ok(found.map(|sign| sign.2.because("")))
}

pub fn stage(queue: &str, ticket: &str) -> io::Result<Stage> {
    let printer = Handle::open(queue)?;
    let Some(status) = printer.job_status(ticket.parse().map_err(io::Error::other)?)? else { return Ok(Stage::Left) };
    let has = |flags: u32| status & flags != 0;
    let has_failed = has(JOB_STATUS_ERROR) && !has(JOB_STATUS_PAPEROUT);
    let has_lost_printer =
        has(JOB_STATUS_PRINTING) && (has(JOB_STATUS_OFFLINE) || printer.status()? & PRINTER_STATUS_OFFLINE != 0);
    Ok(if has(JOB_STATUS_PRINTED | JOB_STATUS_COMPLETE) {
        Stage::Left
    } else if has(JOB_STATUS_DELETING | JOB_STATUS_DELETED) {
        Stage::Removed
    } else if has_failed || has_lost_printer || has(JOB_STATUS_RESTART) {
        Stage::Interrupted
    } else {
        Stage::Queued
    })
}

pub fn withdraw(queue: &str, ticket: &str) -> io::Result<bool> {
    let printer = match Handle::open(queue) {
        Err(error) if code_of(&error) == Some(ERROR_INVALID_PRINTER_NAME) => return Ok(true),
        other => other?,
    };
    let id = ticket.parse().map_err(io::Error::other)?;
    // SAFETY: the handle is open, and level 0 reads no structure.
    unsafe { SetJobW(printer.0, id, 0, null(), JOB_CONTROL_DELETE) };
    let ended = JOB_STATUS_PRINTED | JOB_STATUS_COMPLETE | JOB_STATUS_DELETED;
    Ok(printer.job_status(id)?.is_none_or(|status| status & ended != 0))
}
