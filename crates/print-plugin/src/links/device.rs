//! USB and parallel printers by their device files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};

use super::{Connection, Delivery, IO_WAIT, Link, or_nothing};

pub fn discover() -> Vec<(String, Connection)> {
    let entries = fs::read_dir("/dev/usb").into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let describe = |name: String| {
        let path = format!("/dev/usb/{name}");
        let id = fs::read_to_string(format!("/sys/class/usbmisc/{name}/device/ieee1284_id")).unwrap_or_default();
        (model(&id).unwrap_or_else(|| path.clone()), Connection::Device { path })
    };
    names.into_iter().map(describe).collect()
}

/// The maker and model in an IEEE 1284 device id.
fn model(id: &str) -> Option<String> {
    let field = |keys: [&str; 2]| {
        let mut pairs = id.split(';').filter_map(|pair| pair.split_once(':'));
        pairs.find(|(key, _)| keys.contains(&key.trim())).map(|(_, value)| value.trim())
    };
    let name = format!("{} {}", field(["MFG", "MANUFACTURER"]).unwrap_or(""), field(["MDL", "MODEL"])?);
    Some(name.trim().into())
}

pub struct Device(File);

impl Device {
    pub fn open(path: &str) -> io::Result<Self> {
        let opened = File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY).open(path);
        let file = opened.map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied => io::Error::other(format!("{path}: {error}. Join the group lp")),
            _ => io::Error::other(format!("{path}: {error}")),
        })?;
        if !file.metadata()?.file_type().is_char_device() {
            return Err(io::Error::other(format!("{path} is no device")));
        }
        Ok(Self(file))
    }

    #[allow(unsafe_code)]
    fn is_ready(&self, events: libc::c_short) -> io::Result<bool> {
        let mut wanted = libc::pollfd { fd: self.0.as_raw_fd(), events, revents: 0 };
        // SAFETY: one valid pollfd, whose descriptor stays open during the call.
        let count = unsafe { libc::poll(&raw mut wanted, 1, IO_WAIT.as_millis() as libc::c_int) };
        if wanted.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
            return Err(io::Error::other("The printer was unplugged or switched off"));
        }
        Ok(count > 0)
    }
}

impl Link for Device {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_ready(libc::POLLOUT)? {
            return Ok(0);
        }
        match self.0.write(bytes) {
            // The driver's way to say that the paper is out; it has taken nothing.
            Err(error) if error.kind() == io::ErrorKind::StorageFull => {
                std::thread::sleep(IO_WAIT);
                Ok(0)
            }
            other => or_nothing(other),
        }
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.is_ready(libc::POLLIN)? {
            return Ok(0);
        }
        // A printer with nothing to say may send empty packets, and one that cannot talk fails every read.
        let count = self.0.read(buffer).unwrap_or(0);
        if count == 0 {
            std::thread::sleep(IO_WAIT / 10);
        }
        Ok(count)
    }

    /// Closing the device would cancel the transfer that is still under way.
    fn delivery(&mut self) -> io::Result<Delivery> {
        Ok(if self.is_ready(libc::POLLOUT)? { Delivery::Taken } else { Delivery::Pending(None) })
    }
}

#[cfg(test)]
mod tests {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    use super::*;

    #[test]
    fn names_a_printer_from_its_device_id() {
        assert_eq!(model("MFG:TSC;CMD:TSPL2;MDL:TE244;CLS:PRINTER;").as_deref(), Some("TSC TE244"));
        assert_eq!(model("MODEL: ZD420;").as_deref(), Some("ZD420"));
        assert_eq!(model(""), None);
    }

    #[test]
    fn waits_for_a_full_printer_and_notices_when_it_goes() {
        let (ours, mut printer) = UnixStream::pair().unwrap();
        ours.set_nonblocking(true).unwrap();
        let mut device = Device(OwnedFd::from(ours).into());
        let written: usize = std::iter::repeat_with(|| device.write(&[7; 4096]).unwrap()).take_while(|&n| n > 0).sum();
        assert!(matches!(device.delivery(), Ok(Delivery::Pending(None))));
        printer.read_exact(&mut vec![0; written]).unwrap();
        assert!(matches!(device.delivery(), Ok(Delivery::Taken)));
        printer.write_all(&[4]).unwrap();
        assert_eq!(device.read(&mut [0; 8]).unwrap(), 1);
        drop(printer);
        assert!(device.write(&[7]).is_err());
    }

    #[test]
    fn refuses_an_ordinary_file() {
        let path = std::env::temp_dir().join(format!("tagstock-device-{}", std::process::id()));
        fs::write(&path, "").unwrap();
        let refusal = Device::open(path.to_str().unwrap()).err();
        fs::remove_file(path).unwrap();
        assert!(refusal.unwrap().to_string().ends_with("is no device"));
    }
}
