//! The packets of a NIIMBOT's rows. Each counts its black dots, and rows that are alike share one.

use std::hint::black_box;

use crate::catalogue::Sequence;
use crate::niimbot::{CHECK_LINE, FRAME_BYTES, MOST_SET_UP_BYTES, packet};
use crate::part::Part;
use crate::placing::Placement;
use crate::{Invalid, Stock};

const DOTS_ROW: u8 = 0x83;
const WHITE_ROW: u8 = 0x84;
const BITS_ROW: u8 = 0x85;

/// A row's number, three counts of black dots, and how often it is printed.
const HEADER_BYTES: usize = 6;
/// A row with no more black dots than this is sent as their places.
const MOST_LISTED_DOTS: u32 = 6;
/// No packet repeats a row beyond a multiple of this, where a B21 is asked whether it has kept up.
const ROWS_PER_CHECK: usize = 200;

/// For the packet of a row of the widest head.
type Room = [u8; FRAME_BYTES + HEADER_BYTES + 48];

/// Rows that are as wide as the head, with white at their end.
#[derive(Clone, Copy)]
struct Rows<'a> {
    bytes: &'a [u8],
    /// From one row to the next.
    step: usize,
    count: usize,
    /// The bytes of a row that are sent.
    sent: usize,
}

pub fn write_rows(
    stock: &Stock,
    part: &Part,
    sequence: Sequence,
    head_dots: u32,
    out: &mut Vec<u8>,
) -> Result<(), Invalid> {
    let (across, along) = stock.across_and_along(part);
    let mut placed = Vec::new();
    let (bytes, step) = if !stock.is_turned && across == head_dots && part.left.is_multiple_of(8) {
        (&part.rows()[part.left / 8..], part.stride())
    } else {
        let step = head_dots as usize / 8;
        stock.place(part, Placement { step, left: 0 }, &mut placed);
        (placed.as_slice(), step)
    };
    let rows = Rows { bytes, step, count: along as usize, sent: across.div_ceil(8) as usize };
    // With the size of a third of the head as a constant, all work on a row is unrolled.
    let write_band = match (head_dots, sequence) {
        (384, Sequence::B21) => write_band::<16, true>,
        (384, _) => write_band::<16, false>,
        (192, _) => write_band::<8, false>,
        (96, _) => write_band::<4, false>,
        _ => return Err(Invalid(format!("No NIIMBOT has a head of {head_dots} dots"))),
    };
    let longest_packet = FRAME_BYTES + HEADER_BYTES + head_dots as usize / 8;
    out.reserve(along as usize * (longest_packet + 1) + size_of::<Room>() + MOST_SET_UP_BYTES);
    for top in (0..rows.count).step_by(ROWS_PER_CHECK) {
        let count = ROWS_PER_CHECK.min(rows.count - top);
        let band = Rows { bytes: &bytes[top * step..], count, ..rows };
        let start = out.len();
        out.resize(start + count * longest_packet + size_of::<Room>(), 0);
        let length = write_band(band, top, &mut out[start..]);
        out.truncate(start + length);
        if sequence == Sequence::B21 && count == ROWS_PER_CHECK {
            packet(CHECK_LINE, &[&((top + count - 1) as u16).to_be_bytes(), &[1]], out);
        }
    }
    Ok(())
}

/// Gives the length of the packets. `COUNTS_WHOLE` says that a row's dots are counted together, and not by thirds.
#[inline(never)]
fn write_band<const THIRD: usize, const COUNTS_WHOLE: bool>(band: Rows, top: usize, out: &mut [u8]) -> usize {
    let (bytes, step, sent, end) = black_box((band.bytes, band.step, band.sent, top + band.count));
    let mut rows = bytes.windows(3 * THIRD).step_by(step);
    let Some(mut row) = rows.next() else { return 0 };
    let mut first_y = top;
    let mut length = 0;
    for y in top + 1..end + 1 {
        let next = rows.next().unwrap_or(row);
        let (one, other) = (thirds::<THIRD>(row), thirds::<THIRD>(next));
        if (one.0 ^ other.0) | (one.1 ^ other.1) | (one.2 ^ other.2) == 0 && y < end {
            continue;
        }
        let room = out[length..].first_chunk_mut().expect("there is room for each row");
        length += write_row::<THIRD, COUNTS_WHOLE>(row, sent.min(3 * THIRD), first_y as u16, (y - first_y) as u8, room);
        row = next;
        first_y = y;
    }
    length
}

#[inline(always)]
fn thirds<const THIRD: usize>(row: &[u8]) -> (u128, u128, u128) {
    let third = |index: usize| {
        let mut bytes = [0; 16];
        bytes[..THIRD].copy_from_slice(&row[index * THIRD..][..THIRD]);
        u128::from_le_bytes(bytes)
    };
    (third(0), third(1), third(2))
}

/// Writes what `packet` would, and gives its length.
#[inline(always)]
fn write_row<const THIRD: usize, const COUNTS_WHOLE: bool>(
    row: &[u8],
    sent: usize,
    y: u16,
    repeats: u8,
    room: &mut Room,
) -> usize {
    let (first, second, third) = thirds::<THIRD>(row);
    let total = first.count_ones() + second.count_ones() + third.count_ones();
    let data = &mut room[4..];
    data[..2].copy_from_slice(&y.to_be_bytes());
    let mut sum = data[0] ^ data[1] ^ repeats;
    if total == 0 {
        data[2] = repeats;
        return frame(WHITE_ROW, 3, sum, room);
    }
    let counts = if COUNTS_WHOLE {
        [0, total, total >> 8]
    } else {
        [first.count_ones(), second.count_ones(), third.count_ones()]
    };
    for (byte, count) in data[2..].iter_mut().zip(counts) {
        *byte = count as u8;
        sum ^= *byte;
    }
    data[5] = repeats;
    let dots = &mut data[HEADER_BYTES..];
    if total <= MOST_LISTED_DOTS {
        sum ^= list_dots(row, &mut dots.as_chunks_mut().0[..total as usize]);
        return frame(DOTS_ROW, HEADER_BYTES + 2 * total as usize, sum, room);
    }
    // The whole row is quicker to copy than a part. The frame then cuts its white end off.
    dots[..3 * THIRD].copy_from_slice(row);
    sum ^= [64, 32, 16, 8].iter().fold(first ^ second ^ third, |sum, half| sum ^ (sum >> half)) as u8;
    frame(BITS_ROW, HEADER_BYTES + sent, sum, room)
}

/// Puts a packet's frame around its data, whose checksum is `sum`, and gives the packet's length.
#[inline(always)]
fn frame(command: u8, length: usize, sum: u8, room: &mut Room) -> usize {
    room[..4].copy_from_slice(&[0x55, 0x55, command, length as u8]);
    room[4 + length..length + FRAME_BYTES].copy_from_slice(&[command ^ length as u8 ^ sum, 0xAA, 0xAA]);
    length + FRAME_BYTES
}

/// Writes the place of each black dot, and gives their checksum.
#[inline(always)]
fn list_dots(row: &[u8], places: &mut [[u8; 2]]) -> u8 {
    let mut words = row.as_chunks().0.iter();
    let mut dots = 0_u32;
    let mut right = 0;
    let mut sum = 0;
    for place in places {
        while dots == 0 {
            dots = u32::from_be_bytes(*words.next().expect("the dots were counted"));
            right += 32;
        }
        *place = (right - 32 + dots.leading_zeros() as u16).to_be_bytes();
        sum ^= place[0] ^ place[1];
        dots ^= 0x8000_0000 >> dots.leading_zeros();
    }
    sum
}
