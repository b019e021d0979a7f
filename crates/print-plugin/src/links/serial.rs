//! Serial ports, which include USB adapters and paired Bluetooth printers.

use std::io;
use std::time::{Duration, Instant};

use serial2::{FlowControl, SerialPort, Settings};

use super::{Connection, Delivery, IO_WAIT, Link, is_numbered, or_nothing};

pub fn is_port(path: &str) -> bool {
    if cfg!(windows) {
        return is_numbered(&path.to_ascii_uppercase(), "COM");
    }
    let prefixes = ["/dev/tty", "/dev/rfcomm", "/dev/cu.", "/dev/serial/", "/dev/pts/"];
    !path.contains("..") && prefixes.iter().any(|prefix| path.len() > prefix.len() && path.starts_with(prefix))
}

pub fn discover() -> impl Iterator<Item = (String, Connection)> {
    let paths = SerialPort::available_ports().unwrap_or_default().into_iter().map(|path| path.display().to_string());
    // Linux lists the mainboard's ports whether or not they lead anywhere.
    paths
        .filter(|path| !is_numbered(path, "/dev/ttyS"))
        .map(|path| (path.clone(), Connection::Serial { path, baud: 9600 }))
}

pub struct Serial {
    port: SerialPort,
    baud: u32,
    /// When the last byte written will have left the wire.
    drained: Instant,
}

impl Serial {
    pub fn open(path: &str, baud: u32) -> io::Result<Self> {
        let mut port = SerialPort::open(path, |mut settings: Settings| {
            settings.set_raw();
            settings.set_baud_rate(baud)?;
            settings.set_flow_control(FlowControl::None);
            Ok(settings)
        })?;
        // A printer with a full buffer drops CTS. On a cable without that wire, waiting for it would never end.
        if port.read_cts().unwrap_or(false) {
            let mut settings = port.get_configuration()?;
            settings.set_flow_control(FlowControl::RtsCts);
            port.set_configuration(&settings)?;
        }
        port.set_read_timeout(IO_WAIT)?;
        port.set_write_timeout(IO_WAIT * 10)?;
        port.discard_input_buffer()?;
        Ok(Self { port, baud, drained: Instant::now() })
    }
}

impl Link for Serial {
    /// Writes at the line's pace, so that the time a status query takes is the printer's, not the driver's queue.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        std::thread::sleep(self.drained.saturating_duration_since(Instant::now() + IO_WAIT));
        let written = or_nothing(self.port.write(&bytes[..bytes.len().min(self.baud as usize / 100)]))?;
        let on_the_wire = Duration::from_secs(10 * written as u64) / self.baud;
        self.drained = self.drained.max(Instant::now()) + on_the_wire;
        Ok(written)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        or_nothing(self.port.read(buffer))
    }

    fn delivery(&mut self) -> io::Result<Delivery> {
        std::thread::sleep(IO_WAIT);
        let held_back =
            self.port.get_configuration()?.get_flow_control()? == FlowControl::RtsCts && !self.port.read_cts()?;
        if held_back || Instant::now() < self.drained {
            return Ok(Delivery::Pending(None));
        }
        self.port.flush()?;
        Ok(Delivery::Taken)
    }

    fn abandon(&mut self) {
        let _ = self.port.discard_output_buffer();
    }
}
