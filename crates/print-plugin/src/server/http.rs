//! The little of HTTP/1.1 that browsers need to call the plugin: bodies with a length, and kept-alive connections.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

const MAX_HEAD: u64 = 16 * 1024;
const IDLE: Duration = Duration::from_secs(120);

pub struct Request {
    pub method: String,
    pub path: String,
    query: String,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0.eq_ignore_ascii_case(name)).map(|header| &*header.1)
    }

    /// As it was sent: ids and numbers need no decoding.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    length: u64,
    body: Box<dyn Read>,
}

impl Response {
    pub fn new(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        let body = body.into();
        Self::streamed(status, content_type, body.len() as u64, io::Cursor::new(body))
    }

    pub fn streamed(status: u16, content_type: &str, length: u64, body: impl Read + 'static) -> Self {
        Self { status, headers: vec![("Content-Type", content_type.into())], length, body: Box::new(body) }
    }

    fn write(self, stream: &TcpStream) -> io::Result<()> {
        let mut out = io::BufWriter::new(stream);
        let reason = if self.status < 400 { "OK" } else { "Refused" };
        write!(out, "HTTP/1.1 {} {reason}\r\nContent-Length: {}\r\n", self.status, self.length)?;
        self.headers.iter().try_for_each(|(name, value)| write!(out, "{name}: {value}\r\n"))?;
        out.write_all(b"Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\r\n")?;
        io::copy(&mut self.body.take(self.length), &mut out)?;
        out.flush()
    }
}

/// Answers a connection's requests. `answer` reads a body only if it wants it, so a stranger's is never held.
pub fn serve(stream: &TcpStream, answer: impl Fn(&Request, &mut dyn Read) -> Response) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(IDLE))?;
    stream.set_write_timeout(Some(IDLE))?;
    let mut reader = BufReader::new(stream);
    while !reader.fill_buf()?.is_empty() {
        let Some((request, length)) = read_head(&mut reader)? else {
            return Response::new(400, "text/plain", "Send HTTP/1.1 with a Content-Length.").write(stream);
        };
        let mut body = (&mut reader).take(length);
        let response = answer(&request, &mut body);
        io::copy(&mut body, &mut io::sink())?;
        response.write(stream)?;
        if request.header("connection").is_some_and(|value| value.eq_ignore_ascii_case("close")) {
            break;
        }
    }
    Ok(())
}

/// The request and its body's length; None if it is not understood.
fn read_head(reader: &mut impl BufRead) -> io::Result<Option<(Request, u64)>> {
    let mut head = Vec::new();
    let mut reader = reader.take(MAX_HEAD);
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if reader.read_until(b'\n', &mut head)? == 0 {
            return Ok(None);
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    let (Ok(httparse::Status::Complete(_)), Some(method), Some(target)) =
        (parsed.parse(&head), parsed.method, parsed.path)
    else {
        return Ok(None);
    };
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let headers = parsed.headers.iter().map(|h| (h.name.into(), String::from_utf8_lossy(h.value).into())).collect();
    let request = Request { method: method.into(), path: path.into(), query: query.into(), headers };
    let length = request.header("content-length").unwrap_or("0").parse().ok();
    Ok(length.filter(|_| request.header("transfer-encoding").is_none()).map(|length| (request, length)))
}
