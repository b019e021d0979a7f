use super::{Exchange, Place, Protocol, Verdict, ask, take, tell};
use crate::dymo::{END_JOB, FULL_FEED, LOCK, SHORT_FEED, begin_550, label_450, label_550};
use crate::part::Part;
use crate::{Condition, Invalid, Stock};

/// A 450 prints each row as it comes, and answers a query with one byte once it has got that far.
pub struct Series450;

const QUERY_450: &[u8] = b"\x1BA";

impl Protocol for Series450 {
    fn check(&self) -> Vec<Exchange> {
        vec![ask(QUERY_450, has_no_error)]
    }

    fn prepare(&self, _: &Stock) -> Result<Vec<Exchange>, Invalid> {
        Ok(self.check())
    }

    fn print(&self, stock: &Stock, part: &Part, place: Place) -> Result<Vec<Exchange>, Invalid> {
        let mut bytes = Vec::new();
        label_450(stock, part, place.is_first, &mut bytes);
        bytes.extend_from_slice(if place.is_last { FULL_FEED } else { SHORT_FEED });
        Ok(vec![tell(bytes), ask(QUERY_450, has_no_error)])
    }

    fn feed_out(&self) -> Vec<u8> {
        FULL_FEED.into()
    }

    /// Only one query is ever open, so any byte before the last is left over from another connection.
    fn take_reply(&self, received: &mut Vec<u8>) -> Option<Vec<u8>> {
        std::mem::take(received).last().map(|&byte| vec![byte])
    }
}

fn has_no_error(_: &[u8], reply: &[u8], _: &mut Stock) -> Verdict {
    let named = [(0x20, Condition::PaperOut), (0x40, Condition::Jam), (0x80, Condition::Error)];
    named.into_iter().find(|(bit, _)| reply[0] & bit != 0).map_or(Verdict::Good, |found| Verdict::Fault(found.1))
}

/// A 550 answers with 32 bytes. They tell only when a job has ended, so each label is a job.
pub struct Series550;

const QUERY_550: &[u8] = b"\x1BA\0";

// Places in a reply.
const STATE: usize = 0;
const HEAD: usize = 8;
const ROLL: usize = 10;

// States.
const PRINTING: u8 = 1;
const FAILED: u8 = 2;
const CANCELLED: u8 = 3;
const WAKING: u8 = 4;
const NOT_LOCKED: u8 = 5;

impl Protocol for Series550 {
    fn check(&self) -> Vec<Exchange> {
        vec![tell(END_JOB), ask(QUERY_550, |_, reply, _| judge(reply, &[PRINTING, WAKING], &[FAILED]))]
    }

    fn prepare(&self, _: &Stock) -> Result<Vec<Exchange>, Invalid> {
        Ok(vec![ask(LOCK, |_, reply, _| judge(reply, &[WAKING, NOT_LOCKED], &[FAILED]))])
    }

    fn print(&self, stock: &Stock, part: &Part, _: Place) -> Result<Vec<Exchange>, Invalid> {
        let mut bytes = Vec::new();
        begin_550(stock, &mut bytes);
        label_550(stock, part, 0, &mut bytes);
        bytes.extend_from_slice(SHORT_FEED);
        Ok(vec![
            tell(bytes),
            // On USB it takes nothing more until its status has been read.
            ask(QUERY_550, |_, reply, _| judge(reply, &[], &[FAILED, CANCELLED])),
            tell([FULL_FEED, END_JOB].concat()),
            ask(QUERY_550, |_, reply, _| judge(reply, &[PRINTING, WAKING], &[FAILED, CANCELLED])),
        ])
    }

    fn abort(&self) -> Vec<u8> {
        END_JOB.into()
    }

    fn take_reply(&self, received: &mut Vec<u8>) -> Option<Vec<u8>> {
        take(32, received)
    }
}

/// The states in `busy` are waited out, and those in `bad` are a fault.
fn judge(reply: &[u8], busy: &[u8], bad: &[u8]) -> Verdict {
    match reply[ROLL] {
        2 | 5 => Verdict::Fault(Condition::PaperOut),
        3 | 9 => Verdict::Fault(Condition::Jam),
        // The roll is not DYMO's own.
        10 => Verdict::Fault(Condition::WrongRoll),
        _ if reply[HEAD] == 1 => Verdict::Fault(Condition::Temperature),
        _ if bad.contains(&reply[STATE]) => Verdict::Fault(Condition::Error),
        _ if busy.contains(&reply[STATE]) => Verdict::NotYet,
        _ => Verdict::Good,
    }
}
