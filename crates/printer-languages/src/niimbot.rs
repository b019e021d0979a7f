//! NIIMBOT's packets. Each label is a print job of its own, since some models must be told a job's length first.

use crate::catalogue::{Family, Niimbot, Sequence};
use crate::niimbot_rows::write_rows;
use crate::part::Part;
use crate::{GapType, Invalid, Stock};

pub const SET_DENSITY: u8 = 0x21;
pub const SET_LABEL_TYPE: u8 = 0x23;
pub const PRINT_START: u8 = 0x01;
pub const PRINT_CLEAR: u8 = 0x20;
pub const PAGE_START: u8 = 0x03;
pub const PAGE_SIZE: u8 = 0x13;
pub const QUANTITY: u8 = 0x15;
pub const CHECK_LINE: u8 = 0x86;
pub const PAGE_END: u8 = 0xE3;
pub const PRINT_END: u8 = 0xF3;

/// The bytes of a packet around its data.
pub const FRAME_BYTES: usize = 7;
/// All packets of a job of one label but its rows.
pub const MOST_SET_UP_BYTES: usize = 128;

/// Appends a packet whose data is these parts.
#[inline(always)]
pub fn packet(command: u8, parts: &[&[u8]], out: &mut Vec<u8>) {
    let length = parts.iter().map(|part| part.len()).sum::<usize>() as u8;
    let sum = parts.iter().fold(command ^ length, |sum, part| sum ^ checksum(part));
    out.extend([0x55, 0x55, command, length]);
    for part in parts {
        out.extend_from_slice(part);
    }
    out.extend([sum, 0xAA, 0xAA]);
}

/// Of a packet's command, length and data.
pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// What sets the stock's model apart, and the dots of its head.
pub fn traits_of(stock: &Stock) -> Result<(Niimbot, u32), Invalid> {
    match stock.model.map(|model| (model.family, model.head_dots)) {
        Some((Family::Niimbot(traits), head_dots)) => Ok((traits, head_dots)),
        _ => Err(Invalid("A NIIMBOT needs its model".into())),
    }
}

/// Begins a job of one label.
pub fn begin(stock: &Stock, out: &mut Vec<u8>) -> Result<(), Invalid> {
    let (traits, _) = traits_of(stock)?;
    out.reserve(MOST_SET_UP_BYTES);
    packet(SET_DENSITY, &[&[stock.settings.density(1, traits.usual_density, traits.most_density)]], out);
    let label_type = match stock.settings.gap_type {
        GapType::Gap | GapType::Printer => 1,
        GapType::Mark => 2,
        GapType::Continuous => 3,
    };
    packet(SET_LABEL_TYPE, &[&[label_type]], out);
    let start: &[u8] = if traits.sequence == Sequence::B1 { &[0, 1, 0, 0, 0, 0, 0] } else { &[1] };
    packet(PRINT_START, &[start], out);
    Ok(())
}

/// A page, which prints at its last packet.
pub fn page(stock: &Stock, part: &Part, out: &mut Vec<u8>) -> Result<(), Invalid> {
    let (Niimbot { sequence, .. }, head_dots) = traits_of(stock)?;
    let (across, along) = stock.across_and_along(part);
    let rows = (along as u16).to_be_bytes();
    let columns = (across.next_multiple_of(8) as u16).to_be_bytes();
    let one_copy = [0, 1];
    if sequence == Sequence::D110 {
        packet(PRINT_CLEAR, &[&[1]], out);
    }
    packet(PAGE_START, &[&[1]], out);
    packet(PAGE_SIZE, &[&rows, &columns, if sequence == Sequence::B1 { &one_copy } else { &[] }], out);
    if sequence == Sequence::D110 {
        packet(QUANTITY, &[&one_copy], out);
    }
    write_rows(stock, part, sequence, head_dots, out)?;
    packet(PAGE_END, &[&[1]], out);
    Ok(())
}
