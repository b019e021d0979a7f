//! The Windows spooler, with raw jobs that the driver passes on untouched.
#![allow(unsafe_code)]

use std::io;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{ERROR_INVALID_PARAMETER, SetLastError};
use windows_sys::Win32::Graphics::Printing::*;

use super::Delivery;
use crate::desktop::wide;
use crate::error::FaultCode;

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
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

pub fn delivery(queue: &str, ticket: &str) -> io::Result<Delivery> {
    let printer = Handle::open(queue)?;
    let id = ticket.parse().map_err(io::Error::other)?;
    // SAFETY: the buffer has the stated size, and after a success it starts with a JOB_INFO_1W.
    let status = match fetch(|buffer, size, needed| unsafe { GetJobW(printer.0, id, 1, buffer, size, needed) }) {
        Ok(job) => unsafe { (*job.as_ptr().cast::<JOB_INFO_1W>()).Status },
        // The job has left the queue. Wine says so without an error code.
        Err(error) if matches!(error.raw_os_error().map(|code| code as u32), Some(0 | ERROR_INVALID_PARAMETER)) => {
            return Ok(Delivery::Taken);
        }
        Err(error) => return Err(error),
    };
    if status & (JOB_STATUS_PRINTED | JOB_STATUS_COMPLETE) != 0 {
        return Ok(Delivery::Taken);
    }
    if status & (JOB_STATUS_DELETING | JOB_STATUS_DELETED) != 0 {
        return Err(io::Error::other("The job was removed from the Windows print queue"));
    }
    let signs = [
        (JOB_STATUS_PAPEROUT, FaultCode::PaperOut),
        (JOB_STATUS_OFFLINE, FaultCode::Offline),
        (JOB_STATUS_PAUSED, FaultCode::PrinterPaused),
        (JOB_STATUS_ERROR | JOB_STATUS_USER_INTERVENTION | JOB_STATUS_BLOCKED_DEVQ, FaultCode::PrinterError),
    ];
    Ok(Delivery::Pending(signs.iter().find(|sign| status & sign.0 != 0).map(|sign| sign.1.because(""))))
}

pub fn withdraw(queue: &str, ticket: &str) {
    if let (Ok(printer), Ok(id)) = (Handle::open(queue), ticket.parse()) {
        // SAFETY: the handle is open, and level 0 reads no structure.
        unsafe { SetJobW(printer.0, id, 0, null(), JOB_CONTROL_DELETE) };
    }
}
