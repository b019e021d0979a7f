//! NIIMBOT's packets. Each label is a print job of its own, since some models must be told a job's length first.

use crate::catalogue::{Family, Niimbot, Sequence};
use crate::{GapType, Invalid, Raster, Stock};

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
const DOTS_ROW: u8 = 0x83;
const WHITE_ROW: u8 = 0x84;
const BITS_ROW: u8 = 0x85;

/// The bytes of a packet around its data.
pub const FRAME_BYTES: usize = 7;
/// A row with no more black dots than this is sent as their places.
const MOST_LISTED_DOTS: u32 = 6;
/// No packet repeats a row beyond a multiple of this, where a B21 is asked whether it has kept up.
const ROWS_PER_CHECK: usize = 200;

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
    let (words, rest) = bytes.as_chunks();
    let of_words = words.iter().fold(0, |sum, &word| sum ^ u32::from_ne_bytes(word));
    of_words.to_ne_bytes().iter().chain(rest).fold(0, |sum, byte| sum ^ byte)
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

/// A page, which prints at its last packet. `raster` is the label's printable part.
pub fn page(stock: &Stock, raster: &Raster, out: &mut Vec<u8>) -> Result<(), Invalid> {
    let (Niimbot { sequence, .. }, head_dots) = traits_of(stock)?;
    let raster = if stock.is_turned { &raster.turned(raster.height(), 0) } else { raster };
    let rows = (raster.height() as u16).to_be_bytes();
    let columns = (raster.stride() as u16 * 8).to_be_bytes();
    let one_copy = [0, 1];
    out.reserve(raster.bits().len() + 16 * raster.height() as usize);
    if sequence == Sequence::D110 {
        packet(PRINT_CLEAR, &[&[1]], out);
    }
    packet(PAGE_START, &[&[1]], out);
    packet(PAGE_SIZE, &[&rows, &columns, if sequence == Sequence::B1 { &one_copy } else { &[] }], out);
    if sequence == Sequence::D110 {
        packet(QUANTITY, &[&one_copy], out);
    }
    for (top, band) in raster.bands(usize::MAX, ROWS_PER_CHECK) {
        let mut y = top;
        let mut rows = band.chunks_exact(raster.stride()).peekable();
        while let Some(row) = rows.next() {
            let mut repeats = 1;
            while rows.next_if(|next| is_same_row(next, row)).is_some() {
                repeats += 1;
            }
            row_packet(row, y as u16, repeats, (sequence, head_dots), out);
            y += usize::from(repeats);
        }
        if sequence == Sequence::B21 && y - top == ROWS_PER_CHECK {
            packet(CHECK_LINE, &[&(y as u16 - 1).to_be_bytes(), &[1]], out);
        }
    }
    packet(PAGE_END, &[&[1]], out);
    Ok(())
}

/// In wasm, `==` compares byte by byte.
fn is_same_row(one: &[u8], other: &[u8]) -> bool {
    let (words, rest) = one.as_chunks::<4>();
    let (other_words, other_rest) = other.as_chunks::<4>();
    words.iter().zip(other_words).all(|(word, other)| word == other) && rest.iter().eq(other_rest)
}

fn row_packet(row: &[u8], y: u16, repeats: u8, (sequence, head_dots): (Sequence, u32), out: &mut Vec<u8>) {
    let y = y.to_be_bytes();
    let mut thirds = [0; 3];
    for (count, third) in thirds.iter_mut().zip(row.chunks(head_dots as usize / 24)) {
        *count = black_dots(third);
    }
    let total: u32 = thirds.iter().sum();
    let counts = if sequence == Sequence::B21 { [0, total as u8, (total >> 8) as u8] } else { thirds.map(|n| n as u8) };
    let header = [y[0], y[1], counts[0], counts[1], counts[2], repeats];
    if total == 0 {
        packet(WHITE_ROW, &[&y, &[repeats]], out);
    } else if total <= MOST_LISTED_DOTS {
        let mut places = [[0; 2]; MOST_LISTED_DOTS as usize];
        let inked = (0_u16..).step_by(8).zip(row).filter(|(_, byte)| **byte != 0);
        let dots = inked.flat_map(|(left, byte)| (left..left + 8).filter(move |x| byte & (0x80 >> (x % 8)) != 0));
        dots.enumerate().for_each(|(at, x)| places[at] = x.to_be_bytes());
        packet(DOTS_ROW, &[&header, places[..total as usize].as_flattened()], out);
    } else {
        packet(BITS_ROW, &[&header, row], out);
    }
}

fn black_dots(bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks();
    let in_words: u32 = words.iter().map(|&word| u32::from_ne_bytes(word).count_ones()).sum();
    in_words + rest.iter().map(|byte| byte.count_ones()).sum::<u32>()
}
