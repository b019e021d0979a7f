//! A Brother answers a query with 32 bytes, and sends the same unasked while it prints.

use super::{Exchange, Place, Protocol, Verdict, ask, skip_to, take, tell};
use crate::brother::{page, print, reset, size_of};
use crate::catalogue::Family;
use crate::part::Part;
use crate::{Condition, Invalid, Stock};

const QUERY: &[u8] = b"\x1BiS";

// Places in a reply.
const ERRORS: usize = 8;
const ROLL_WIDTH: usize = 10;
const ROLL_LENGTH: usize = 17;
const KIND: usize = 18;
const PHASE: usize = 19;

// Kinds of reply.
const ANSWER: u8 = 0;
const PRINTED: u8 = 1;
const FAILED: u8 = 2;
const TURNED_OFF: u8 = 4;

const WEAK_BATTERY: u16 = 0x0800;
const IN_USE: u16 = 0x1000;

pub struct Brother;

impl Protocol for Brother {
    fn check(&self) -> Vec<Exchange> {
        vec![tell(reset()), ask(QUERY, is_ready)]
    }

    fn prepare(&self, _: &Stock) -> Result<Vec<Exchange>, Invalid> {
        Ok(vec![ask(QUERY, is_ready)])
    }

    fn print(&self, stock: &Stock, part: &Part, place: Place) -> Result<Vec<Exchange>, Invalid> {
        let mut bytes = Vec::new();
        page(stock, part, place.is_first, &mut bytes)?;
        Ok(vec![tell(bytes), ask(print(place.is_last), is_printed)])
    }

    fn take_reply(&self, received: &mut Vec<u8>) -> Option<Vec<u8>> {
        skip_to(&[0x80, 0x20, 0x42], received);
        take(32, received)
    }
}

fn errors_in(reply: &[u8]) -> u16 {
    u16::from_be_bytes([reply[ERRORS], reply[ERRORS + 1]])
}

fn condition_of(errors: u16) -> Condition {
    let named = [
        (0x0010, Condition::CoverOpen),
        // A continuous roll that has ended is reported as one that cannot be fed.
        (0x0340, Condition::PaperOut),
        (0x0400, Condition::Jam),
        (0x0001, Condition::WrongRoll),
        (0x0020, Condition::Temperature),
        (WEAK_BATTERY, Condition::LowBattery),
    ];
    named.into_iter().find(|(mask, _)| errors & mask != 0).map_or(Condition::Error, |found| found.1)
}

fn is_ready(_: &[u8], reply: &[u8], stock: &mut Stock) -> Verdict {
    let errors = errors_in(reply);
    let [width, length] = stock.roll.map(size_of).unwrap_or_default();
    let is_ql = stock.model.is_some_and(|model| matches!(model.family, Family::Ql(_)));
    if ![ANSWER, FAILED].contains(&reply[KIND]) {
        Verdict::Unrelated
    } else if errors & !(WEAK_BATTERY | IN_USE) != 0 {
        Verdict::Fault(condition_of(errors))
    } else if reply[ROLL_WIDTH] == 0 {
        Verdict::Fault(Condition::PaperOut)
    } else if reply[ROLL_WIDTH] != width || (is_ql && reply[ROLL_LENGTH] != length) {
        Verdict::Fault(Condition::WrongRoll)
    } else if errors & IN_USE != 0 || reply[PHASE] != 0 {
        Verdict::NotYet
    } else {
        Verdict::Good
    }
}

fn is_printed(_: &[u8], reply: &[u8], _: &mut Stock) -> Verdict {
    match reply[KIND] {
        PRINTED => Verdict::Good,
        FAILED | TURNED_OFF => Verdict::Fault(condition_of(errors_in(reply))),
        _ => Verdict::Unrelated,
    }
}
