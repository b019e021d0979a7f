use serde::Serialize;

use crate::rfid::TagReader;
use crate::{Language, TagReply};

const STX: u8 = 2;
const ETX: u8 = 3;
/// ESC/POS `GS r 1` waits its turn in the buffer, so its answer says that everything before it has been printed.
const RECEIPT: &[u8] = b"\x1Dr\x01";

/// Why a printer has stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// No labels left.
    PaperOut,
    /// No ribbon left.
    RibbonOut,
    /// The cover or the head is open.
    CoverOpen,
    /// The paper is stuck.
    Jam,
    /// Paused at the printer.
    #[serde(rename = "printer-paused")]
    Paused,
    /// Too hot or too cold.
    Temperature,
    /// Its roll is not the profile's, or not one that it accepts.
    WrongRoll,
    /// It is not the profile's model.
    WrongModel,
    /// Its battery is too weak to print.
    LowBattery,
    /// Anything else.
    #[serde(rename = "printer-error")]
    Error,
}

/// What the printer has still to print.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backlog {
    /// This many labels.
    Labels(u32),
    /// It is printing, and does not say how many.
    Busy,
    /// It is not printing, which may also mean that it has not started yet.
    Idle,
}

/// One answer to a status query.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    /// What stops it, if anything.
    pub condition: Option<Condition>,
    /// What it holds.
    pub backlog: Backlog,
}

/// Asks for status on one connection, and reads the replies in whatever pieces they arrive.
/// It hears nothing in a language that has a [`crate::Dialogue`].
#[derive(Debug)]
pub struct StatusReader {
    language: Language,
    line: Option<Vec<u8>>,
    first_line: Option<Vec<u32>>,
    second_line: Option<Vec<u32>>,
    receipts_due: u32,
    receipt_seen: bool,
    tags: TagReader,
}

impl StatusReader {
    /// A reader for a new connection.
    pub fn new(language: Language) -> Self {
        Self {
            language,
            line: None,
            first_line: None,
            second_line: None,
            receipts_due: 0,
            receipt_seen: false,
            tags: TagReader::default(),
        }
    }

    /// The bytes that ask for a reading.
    pub fn query(&self) -> &'static [u8] {
        match self.language {
            Language::Tspl => b"\x1B!?",
            Language::Zpl => b"~HS",
            Language::Escpos => b"\x10\x04\x02",
            Language::Cpcl => b"\x1Bh",
            Language::BrotherQl | Language::Dymo | Language::Niimbot => b"",
        }
    }

    /// A query that a printer answers even at the faults that keep it from answering [`Self::query`], if it has one.
    pub fn fault_query(&self) -> Option<&'static [u8]> {
        (self.language == Language::Zpl).then_some(b"~HQES")
    }

    /// The fault that a whole answer to [`Self::fault_query`] names.
    pub fn fault_in(answer: &[u8]) -> Option<Condition> {
        let text = String::from_utf8_lossy(answer);
        let (errors, _) = text.split_once("ERRORS:")?.1.split_once("WARNINGS:")?;
        let ["1", _, bits] = errors.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let bits = u32::from_str_radix(bits, 16).ok()?;
        let named = [
            (0x04, Condition::CoverOpen),
            (0x01, Condition::PaperOut),
            (0x02, Condition::RibbonOut),
            (0x30, Condition::Temperature),
        ];
        Some(named.into_iter().find(|(mask, _)| bits & mask != 0).map_or(Condition::Error, |found| found.1))
    }

    /// Appends what lets the backlog be counted. Call it at the start of a connection and after each label.
    pub fn mark(&mut self, out: &mut Vec<u8>) {
        if self.language == Language::Escpos {
            self.receipts_due += 1;
            out.extend_from_slice(RECEIPT);
        }
    }

    /// False while an ESC/POS printer has answered no mark: some answer queries but never marks.
    pub fn can_count(&self) -> bool {
        self.language != Language::Escpos || self.receipt_seen
    }

    /// The last reading that these bytes complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<Reading> {
        bytes.iter().fold(None, |last, &byte| self.byte(byte).or(last))
    }

    /// What a ZPL printer has said about RFID tags since the last call, in order.
    pub fn take_tags(&mut self) -> Vec<TagReply> {
        std::mem::take(&mut self.tags.replies)
    }

    fn byte(&mut self, byte: u8) -> Option<Reading> {
        use Condition::{CoverOpen, Error, Jam, PaperOut, Paused, RibbonOut};
        let first_of = |bits: &[(u8, Condition)]| bits.iter().find(|(bit, _)| byte & bit != 0).map(|found| found.1);
        let busy_if = |bit: u8| if byte & bit != 0 { Backlog::Busy } else { Backlog::Idle };
        let (condition, backlog) = match self.language {
            Language::BrotherQl | Language::Dymo | Language::Niimbot => return None,
            Language::Zpl => return self.host_status(byte),
            Language::Tspl => (
                first_of(&[(1, CoverOpen), (4, PaperOut), (8, RibbonOut), (2, Jam), (0x80, Error), (0x10, Paused)]),
                busy_if(0x20),
            ),
            Language::Cpcl => (first_of(&[(4, CoverOpen), (2, PaperOut)]), busy_if(1)),
            Language::Escpos if byte & 0x93 == 0x12 => {
                (first_of(&[(4, CoverOpen), (0x20, PaperOut), (0x40, Error)]), Backlog::Labels(self.receipts_due))
            }
            Language::Escpos => {
                if byte & 0x90 == 0 {
                    self.receipts_due = self.receipts_due.saturating_sub(1);
                    self.receipt_seen = true;
                }
                return None;
            }
        };
        Some(Reading { condition, backlog })
    }

    /// `~HS` answers three framed lines, of twelve, eleven and two fields.
    fn host_status(&mut self, byte: u8) -> Option<Reading> {
        match (byte, &mut self.line) {
            (STX, _) => self.line = Some(Vec::new()),
            (ETX, Some(_)) => return self.host_status_line(),
            (_, Some(line)) if line.len() < 200 => line.push(byte),
            (_, Some(_)) => self.line = None,
            (_, None) => self.tags.byte(byte),
        }
        None
    }

    fn host_status_line(&mut self) -> Option<Reading> {
        let line = self.line.take()?;
        // A count that cannot be read must not pass for zero.
        let number = |field: &str| field.trim().parse().unwrap_or(u32::MAX);
        let fields: Vec<u32> = String::from_utf8_lossy(&line).split(',').map(number).collect();
        match fields.len() {
            12.. => {
                self.first_line = Some(fields);
                self.second_line = None;
            }
            9.. => self.second_line = Some(fields),
            _ => {
                let first = self.first_line.take()?;
                let second = self.second_line.take()?;
                let flags = [
                    (second[2], Condition::CoverOpen),
                    (first[1], Condition::PaperOut),
                    // A direct-thermal printer may report the ribbon that it does not use as out.
                    (second[3] & second[4], Condition::RibbonOut),
                    (first[10] | first[11], Condition::Temperature),
                    (first[2], Condition::Paused),
                ];
                let condition = flags.into_iter().find(|flag| flag.0 == 1).map(|flag| flag.1);
                return Some(Reading { condition, backlog: Backlog::Labels(first[4].saturating_add(second[8])) });
            }
        }
        None
    }
}
