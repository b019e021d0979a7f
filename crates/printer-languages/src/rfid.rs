//! UHF RFID tags in ZPL: the commands that write one, and the printer's report of it.

use std::fmt;
use std::str::FromStr;

use crate::{Invalid, put};

/// The 96 bits that are written to a tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Epc([u8; 12]);

impl Epc {
    /// None for all zeros, which is what a blank tag holds.
    pub fn new(bytes: [u8; 12]) -> Option<Self> {
        (bytes != [0; 12]).then_some(Self(bytes))
    }
}

impl FromStr for Epc {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let number = u128::from_str_radix(text, 16).ok().filter(|_| is_hex(text) && text.len() == 24);
        let epc = number.and_then(|number| Self::new(*number.to_be_bytes().last_chunk()?));
        epc.ok_or_else(|| Invalid(format!("An EPC is 24 hex digits and not all zeros, unlike {text:?}")))
    }
}

impl fmt::Display for Epc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02X}"))
    }
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Reads the TID, writes the EPC, reads it back, and reports both for each tag that is tried.
pub(crate) fn write_tag(epc: Epc, tid_bytes: u32, out: &mut Vec<u8>) {
    // After three void tags the printer pauses and keeps the label. By default it would drop it and go on.
    put!(out, "^RS8,,,3,P^RFR,H,0,{tid_bytes},2^FN1^FS^RFW,H^FD{epc}^FS^RFR,H^FN2^FS");
    put!(out, "^FH_^HV1,{},TID[,]_0D_0A,L^FS^FH_^HV2,24,EPC[,]_0D_0A,L^FS", tid_bytes * 2);
}

/// What a printer has read from one tag.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TagReply {
    epc: String,
    tid: String,
}

impl TagReply {
    /// The tag's TID, if it holds this EPC. Any other reply is taken for a void tag.
    pub fn tid_if_holding(&self, epc: Epc) -> Option<String> {
        let has_tid = is_hex(&self.tid) && self.tid.contains(|digit| digit != '0');
        (has_tid && self.epc.parse() == Ok(epc)).then(|| self.tid.to_ascii_uppercase())
    }
}

/// Finds the reports among the other bytes that a printer sends.
#[derive(Debug, Default)]
pub(crate) struct TagReader {
    line: Vec<u8>,
    tid: String,
    pub replies: Vec<TagReply>,
}

impl TagReader {
    const LONGEST_LINE: usize = 128;

    pub fn byte(&mut self, byte: u8) {
        if byte != b'\n' {
            if self.line.len() < Self::LONGEST_LINE {
                self.line.push(byte);
            }
            return;
        }
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
        let value = |name: &str| Some(line.trim().strip_prefix(name)?.strip_suffix(']')?.trim().to_owned());
        if let Some(tid) = value("TID[") {
            self.tid = tid;
        } else if let Some(epc) = value("EPC[") {
            self.replies.push(TagReply { epc, tid: std::mem::take(&mut self.tid) });
        }
    }
}
