//! Printing one label at a time on a printer that answers each step: Brother, DYMO and NIIMBOT.
//!
//! The caller chooses a task, then calls [`Dialogue::step`] and does as it says, until the task ends. It alone has the
//! connection and the clock, so the plugin and a browser hold the same dialogue.

mod brother;
mod dymo;
mod niimbot;

use std::collections::VecDeque;

use crate::catalogue::Family;
use crate::part::Part;
use crate::{Condition, GapType, Invalid, LabelSettings, PrinterProfile, Raster, Stock};

/// What the caller is to do next.
#[derive(Debug, PartialEq, Eq)]
pub enum Step {
    /// Write these bytes.
    Send(Vec<u8>),
    /// Read, and pass on what has come.
    Listen,
    /// The printer is busy. Wait a tenth of a second.
    Pause,
    /// The task has succeeded.
    Done,
    /// The task has failed. A label that was being printed may or may not have come out.
    Fault(Condition),
}

/// What a reply says about the request that waits for one.
enum Verdict {
    Unrelated,
    Good,
    /// The request is to be repeated.
    NotYet,
    Fault(Condition),
}

/// Takes the request and the reply. It may correct the stock's model.
type Judge = fn(&[u8], &[u8], &mut Stock) -> Verdict;

struct Exchange {
    request: Vec<u8>,
    /// None if the request gets no reply.
    judge: Option<Judge>,
}

fn tell(request: impl Into<Vec<u8>>) -> Exchange {
    Exchange { request: request.into(), judge: None }
}

fn ask(request: impl Into<Vec<u8>>, judge: Judge) -> Exchange {
    Exchange { request: request.into(), judge: Some(judge) }
}

/// Where a label stands among those that follow each other without a break.
#[derive(Clone, Copy)]
struct Place {
    is_first: bool,
    is_last: bool,
}

trait Protocol {
    /// Leaves whatever job the printer was in, and asks how it is.
    fn check(&self) -> Vec<Exchange>;
    /// All that comes before a label and can print nothing.
    fn prepare(&self, stock: &Stock) -> Result<Vec<Exchange>, Invalid>;
    /// A label's printable part, up to the reply that says that it has come out.
    fn print(&self, stock: &Stock, part: &Part, place: Place) -> Result<Vec<Exchange>, Invalid>;
    /// Gives up a job that was prepared or has failed.
    fn abort(&self) -> Vec<u8> {
        Vec::new()
    }
    /// Brings out a label that was not printed as the last.
    fn feed_out(&self) -> Vec<u8> {
        Vec::new()
    }
    /// Removes the first whole reply from what has been received.
    fn take_reply(&self, received: &mut Vec<u8>) -> Option<Vec<u8>>;
}

/// What the printer is known to be doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The connection is new, or a task has not ended well.
    Unknown,
    Idle,
    /// It has printed a label, and expects another.
    Between,
}

/// One connection to a printer.
pub struct Dialogue {
    protocol: &'static dyn Protocol,
    stock: Stock,
    state: State,
    state_when_done: State,
    /// The next label follows another without a break.
    follows_label: bool,
    script: VecDeque<Exchange>,
    /// The preparation follows the script. It is not in it yet, since a reply may change the model.
    prepares_next: bool,
    is_waiting: bool,
    received: Vec<u8>,
}

impl Dialogue {
    /// Refuses a language whose status a [`crate::StatusReader`] reads.
    pub fn new(stock: &Stock) -> Result<Self, Invalid> {
        let protocol: &dyn Protocol = match stock.model.map(|model| model.family) {
            Some(Family::Ql(_) | Family::Ptouch) => &brother::Brother,
            Some(Family::LabelWriter450) => &dymo::Series450,
            Some(Family::LabelWriter550) => &dymo::Series550,
            Some(Family::Niimbot(_)) => &niimbot::Packets,
            Some(Family::General { .. }) | None => return Err(Invalid("This printer holds no dialogue".into())),
        };
        Ok(Self {
            protocol,
            stock: stock.clone(),
            state: State::Unknown,
            state_when_done: State::Unknown,
            follows_label: false,
            script: VecDeque::new(),
            prepares_next: false,
            is_waiting: false,
            received: Vec::new(),
        })
    }

    /// One that will only be asked to check.
    pub fn without_labels(profile: &PrinterProfile) -> Result<Self, Invalid> {
        let any_size = LabelSettings {
            width_mm: 10.0,
            height_mm: 10.0,
            dpi: profile.dpi,
            gap_type: GapType::Printer,
            gap_mm: None,
            darkness: None,
            speed: None,
        };
        Self::new(&Stock::new(profile, &any_size)?)
    }

    fn begin(&mut self, script: Vec<Exchange>, state_when_done: State) {
        self.script = script.into();
        self.state = State::Unknown;
        self.state_when_done = state_when_done;
        self.prepares_next = false;
        self.is_waiting = false;
    }

    /// The task of asking how the printer is. It ends well once the printer is idle.
    pub fn check(&mut self) {
        self.begin(self.protocol.check(), State::Idle);
    }

    /// The task that comes before each label. It prints nothing, so it may be repeated.
    pub fn prepare(&mut self) {
        self.follows_label = self.state == State::Between;
        let script = if self.state == State::Unknown { self.protocol.check() } else { Vec::new() };
        self.begin(script, State::Unknown);
        self.prepares_next = true;
    }

    /// The task of printing one label. `is_last` says that no other follows at once.
    pub fn print(&mut self, raster: &Raster, is_last: bool) -> Result<(), Invalid> {
        let place = Place { is_first: !self.follows_label, is_last };
        let script = self.protocol.print(&self.stock, &self.stock.cropped(raster)?, place)?;
        self.begin(script, if is_last { State::Idle } else { State::Between });
        Ok(())
    }

    /// What to send before the connection is closed. It needs no reply.
    pub fn parting(&self) -> Vec<u8> {
        match self.state {
            State::Unknown => self.protocol.abort(),
            State::Idle => Vec::new(),
            State::Between => self.protocol.feed_out(),
        }
    }

    /// Takes the bytes that have come since the last call.
    pub fn step(&mut self, received: &[u8]) -> Result<Step, Invalid> {
        self.received.extend_from_slice(received);
        loop {
            let Some(Exchange { request, judge }) = self.script.front() else {
                if std::mem::take(&mut self.prepares_next) {
                    self.script = self.protocol.prepare(&self.stock)?.into();
                    continue;
                }
                self.state = self.state_when_done;
                return Ok(Step::Done);
            };
            if !std::mem::replace(&mut self.is_waiting, true) {
                return Ok(Step::Send(request.clone()));
            }
            let verdict = match judge {
                None => Verdict::Good,
                Some(judge) => match self.protocol.take_reply(&mut self.received) {
                    Some(reply) => judge(request, &reply, &mut self.stock),
                    None => return Ok(Step::Listen),
                },
            };
            self.is_waiting = matches!(verdict, Verdict::Unrelated);
            match verdict {
                Verdict::Unrelated => {}
                Verdict::Good => drop(self.script.pop_front()),
                Verdict::NotYet => return Ok(Step::Pause),
                Verdict::Fault(condition) => return Ok(Step::Fault(condition)),
            }
        }
    }
}

/// Drops what comes before the first `start`, but for an end that may be the beginning of one.
fn skip_to(start: &[u8], received: &mut Vec<u8>) {
    let may_start = |at: &usize| received[*at..].iter().zip(start).all(|(one, other)| one == other);
    let noise = (0..received.len()).find(may_start).unwrap_or(received.len());
    received.drain(..noise);
}

fn take(length: usize, received: &mut Vec<u8>) -> Option<Vec<u8>> {
    (received.len() >= length).then(|| received.drain(..length).collect())
}
