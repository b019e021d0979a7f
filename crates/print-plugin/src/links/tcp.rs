use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};

use super::{Delivery, IO_WAIT, Link};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

pub struct Tcp(TcpStream);

impl Tcp {
    pub fn open(host: &str, port: u16) -> io::Result<Self> {
        let mut stream = Err(io::Error::other(format!("{host} has no address")));
        for address in (host, port).to_socket_addrs()? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
        }
        let stream = stream?;
        stream.set_nodelay(true)?;
        // A printer that is switched off does not close its connection, so keep-alive must notice.
        let probes = TcpKeepalive::new().with_time(Duration::from_secs(10)).with_interval(Duration::from_secs(3));
        SockRef::from(&stream).set_tcp_keepalive(&probes)?;
        stream.set_read_timeout(Some(IO_WAIT))?;
        Ok(Self(stream))
    }

    /// None if nothing came in a moment. It peeks first, because on Windows a read that times out may lose data.
    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        match self.0.peek(&mut [0]) {
            Ok(_) => self.0.read(buffer).map(Some),
            Err(error) if matches!(error.kind(), WouldBlock | Interrupted) => Ok(None),
            // Elsewhere this means that the printer has vanished.
            Err(error) if cfg!(windows) && error.kind() == TimedOut => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Link for Tcp {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Not a write timeout: after one, Windows cannot say how much was sent.
        self.0.set_nonblocking(true)?;
        let written = self.0.write(bytes);
        self.0.set_nonblocking(false)?;
        match written {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                std::thread::sleep(IO_WAIT / 10);
                Ok(0)
            }
            other => other,
        }
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.receive(buffer)? {
            Some(0) => Err(io::Error::other("The printer closed the connection")),
            count => Ok(count.unwrap_or(0)),
        }
    }

    fn end(&mut self) -> io::Result<Option<String>> {
        // If the printer closed the connection before we did, it has not taken the whole portion.
        self.0.set_nonblocking(true)?;
        while self.read(&mut [0; 256])? > 0 {}
        self.0.set_nonblocking(false)?;
        self.0.shutdown(Shutdown::Write)?;
        Ok(None)
    }

    /// A printer closes its side when it has read to the end of ours.
    fn delivery(&mut self) -> io::Result<Delivery> {
        Ok(if self.receive(&mut [0; 256])? == Some(0) { Delivery::Taken } else { Delivery::Pending(None) })
    }

    fn abandon(&mut self) {
        // Otherwise the system would go on delivering after the close.
        let _ = SockRef::from(&self.0).set_linger(Some(Duration::ZERO));
    }
}
