//! A NIIMBOT answers every packet but a row, and sends an error packet unasked.

use super::{Exchange, Judge, Place, Protocol, Verdict, ask, skip_to, take};
use crate::catalogue::{Family, Sequence};
use crate::niimbot::{
    CHECK_LINE, FRAME_BYTES, PAGE_END, PAGE_SIZE, PAGE_START, PRINT_CLEAR, PRINT_END, PRINT_START, QUANTITY,
    SET_DENSITY, SET_LABEL_TYPE, begin, checksum, packet, page, traits_of,
};
use crate::part::Part;
use crate::{Condition, Invalid, MODELS, Model, Stock};

/// The only packet with a byte before it.
const CONNECT: &[u8] = b"\x03\x55\x55\xC1\x01\x01\xC1\xAA\xAA";
const CONNECTED: u8 = 0xC2;
const INFO: u8 = 0x40;
const INFO_MODEL: u8 = 8;
const MODEL: u8 = 0x48;
const ASK_PROGRESS: u8 = 0xA3;
const PROGRESS: u8 = 0xB3;
const ERROR: u8 = 0xDB;

/// The B1 Pro, the B21 Pro and the D11 series, which take other packets than any model of ours.
const OTHER_MODELS: [u16; 5] = [4097, 785, 512, 514, 528];

pub struct Packets;

impl Protocol for Packets {
    fn check(&self) -> Vec<Exchange> {
        vec![
            ask(CONNECT, |_, reply, _| judge(reply, CONNECTED, |_| Verdict::Good)),
            ask(with_byte(INFO, INFO_MODEL), |_, reply, stock| judge(reply, MODEL, |id| identify(id, stock))),
            ask(self.abort(), is_answered),
        ]
    }

    fn prepare(&self, stock: &Stock) -> Result<Vec<Exchange>, Invalid> {
        let mut bytes = Vec::new();
        begin(stock, &mut bytes)?;
        Ok(one_by_one(&bytes))
    }

    fn print(&self, stock: &Stock, part: &Part, _: Place) -> Result<Vec<Exchange>, Invalid> {
        let mut bytes = Vec::new();
        page(stock, part, &mut bytes)?;
        let mut script = one_by_one(&bytes);
        let end = with_byte(PRINT_END, 1);
        if traits_of(stock)?.0.sequence == Sequence::B21 {
            // It tells no progress, but does not end its job while it prints.
            script.push(ask(end, |_, reply, _| judge(reply, PRINT_END + 1, |data| good_if(data == [1]))));
        } else {
            script.push(ask(with_byte(ASK_PROGRESS, 1), |_, reply, _| judge(reply, PROGRESS, is_printed)));
            script.push(ask(end, is_answered));
        }
        Ok(script)
    }

    fn abort(&self) -> Vec<u8> {
        with_byte(PRINT_END, 1)
    }

    fn take_reply(&self, received: &mut Vec<u8>) -> Option<Vec<u8>> {
        loop {
            skip_to(&[0x55, 0x55], received);
            let length = FRAME_BYTES + usize::from(*received.get(3)?);
            let candidate = received.get(..length)?;
            if candidate[length - 3..] == [checksum(&candidate[2..length - 3]), 0xAA, 0xAA] {
                return take(length, received);
            }
            received.remove(0);
        }
    }
}

fn with_byte(command: u8, data: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    packet(command, &[&[data]], &mut bytes);
    bytes
}

fn reply_to(command: u8) -> Option<u8> {
    match command {
        SET_DENSITY | SET_LABEL_TYPE | PRINT_CLEAR => Some(command + 0x10),
        PRINT_START | PAGE_START | PAGE_SIZE | QUANTITY | PAGE_END | PRINT_END => Some(command + 1),
        CHECK_LINE => Some(0xD3),
        _ => None,
    }
}

fn one_by_one(mut packets: &[u8]) -> Vec<Exchange> {
    let mut script = Vec::new();
    while let Some(&[_, _, command, length]) = packets.first_chunk() {
        let (request, rest) = packets.split_at(FRAME_BYTES + usize::from(length));
        script.push(Exchange { request: request.into(), judge: reply_to(command).map(|_| is_accepted as Judge) });
        packets = rest;
    }
    script
}

/// Leaves the data of the `expected` reply to `judge_data`. An error packet counts whatever is expected.
fn judge(reply: &[u8], expected: u8, judge_data: impl FnOnce(&[u8]) -> Verdict) -> Verdict {
    let data = &reply[4..reply.len() - 3];
    match reply[2] {
        ERROR => Verdict::Fault(condition_of(data.first().copied().unwrap_or(0))),
        command if command == expected => judge_data(data),
        _ => Verdict::Unrelated,
    }
}

fn is_answered(request: &[u8], reply: &[u8], _: &mut Stock) -> Verdict {
    judge(reply, reply_to(request[2]).unwrap_or(ERROR), |_| Verdict::Good)
}

fn is_accepted(request: &[u8], reply: &[u8], _: &mut Stock) -> Verdict {
    let is_refusal = |data: &[u8]| data == [0];
    let judge_data = |data: &[u8]| if is_refusal(data) { Verdict::Fault(Condition::Error) } else { Verdict::Good };
    judge(reply, reply_to(request[2]).unwrap_or(ERROR), judge_data)
}

fn good_if(is_done: bool) -> Verdict {
    if is_done { Verdict::Good } else { Verdict::NotYet }
}

/// The data begins with the number of labels that are out.
fn is_printed(data: &[u8]) -> Verdict {
    match data {
        [_, _, _, _, _, _, error, _, _, _] if *error != 0 => Verdict::Fault(condition_of(*error)),
        _ => good_if(data.starts_with(&[0, 1])),
    }
}

/// Models that look alike take different packets, so the printer's own word counts if its head is the same.
fn identify(data: &[u8], stock: &mut Stock) -> Verdict {
    let id = u16::from_be_bytes([0, 1].map(|at| data.get(at).copied().unwrap_or(0)));
    let has_id = |model: &&Model| matches!(model.family, Family::Niimbot(traits) if traits.ids.contains(&id));
    match MODELS.iter().find(has_id) {
        Some(found) if stock.model.is_some_and(|chosen| chosen.head_dots == found.head_dots) => {
            stock.model = Some(found);
            Verdict::Good
        }
        None if !OTHER_MODELS.contains(&id) => Verdict::Good,
        _ => Verdict::Fault(Condition::WrongModel),
    }
}

fn condition_of(code: u8) -> Condition {
    match code {
        1 => Condition::CoverOpen,
        2 => Condition::PaperOut,
        3 => Condition::LowBattery,
        7 | 11 => Condition::Temperature,
        8 => Condition::Jam,
        13 => Condition::RibbonOut,
        16 => Condition::WrongRoll,
        _ => Condition::Error,
    }
}
