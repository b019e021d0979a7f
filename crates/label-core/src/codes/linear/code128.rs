//! Code 128 (ISO/IEC 15417), always in a shortest encoding.

use crate::codes::Modules;

/// Stands for the function character FNC1 among ASCII data.
pub(super) const FNC1: u8 = 0x80;

/// The eleven modules of each symbol character.
const PATTERNS: [u16; 106] = [
    0x6cc, 0x66c, 0x666, 0x498, 0x48c, 0x44c, 0x4c8, 0x4c4, 0x464, 0x648, 0x644, 0x624, 0x59c, 0x4dc, 0x4ce, 0x5cc,
    0x4ec, 0x4e6, 0x672, 0x65c, 0x64e, 0x6e4, 0x674, 0x76e, 0x74c, 0x72c, 0x726, 0x764, 0x734, 0x732, 0x6d8, 0x6c6,
    0x636, 0x518, 0x458, 0x446, 0x588, 0x468, 0x462, 0x688, 0x628, 0x622, 0x5b8, 0x58e, 0x46e, 0x5d8, 0x5c6, 0x476,
    0x776, 0x68e, 0x62e, 0x6e8, 0x6e2, 0x6ee, 0x758, 0x746, 0x716, 0x768, 0x762, 0x71a, 0x77a, 0x642, 0x78a, 0x530,
    0x50c, 0x4b0, 0x486, 0x42c, 0x426, 0x590, 0x584, 0x4d0, 0x4c2, 0x434, 0x432, 0x612, 0x650, 0x7ba, 0x614, 0x47a,
    0x53c, 0x4bc, 0x49e, 0x5e4, 0x4f4, 0x4f2, 0x7a4, 0x794, 0x792, 0x6de, 0x6f6, 0x7b6, 0x578, 0x51e, 0x45e, 0x5e8,
    0x5e2, 0x7a8, 0x7a2, 0x5de, 0x5ee, 0x75e, 0x7ae, 0x684, 0x690, 0x69c,
];
const STOP: u32 = 0b1_1000_1110_1011;

// The code sets, in the order of preference among equally short encodings.
const B: usize = 0;
const C: usize = 1;
const A: usize = 2;
const START: [u8; 3] = [104, 105, 103];
const LATCH: [u8; 3] = [100, 99, 101];
const SHIFT: u8 = 98;
const FNC1_VALUE: u8 = 102;
const IMPOSSIBLE: u16 = u16::MAX / 2;

/// The bars of `data`, which is ASCII and [`FNC1`].
pub(super) fn encode(data: &[u8]) -> Modules {
    let values = symbol_values(data);
    let weighted: usize = values.iter().enumerate().map(|(at, &value)| at.max(1) * usize::from(value)).sum();
    let mut modules = Modules::new(11 * (values.len() + 1) + 13, 1);
    for (at, value) in values.iter().map(|&value| usize::from(value)).chain([weighted % 103]).enumerate() {
        modules.put(11 * at, 0, PATTERNS[value].into(), 11);
    }
    modules.put(11 * (values.len() + 1), 0, STOP, 13);
    modules
}

fn holds(set: usize, byte: u8) -> bool {
    byte == FNC1 || if set == A { byte < 96 } else { byte >= 32 }
}

/// For each position, the symbol characters that the rest needs if it begins in each code set.
fn costs(data: &[u8]) -> Vec<[u16; 3]> {
    let mut costs = vec![[0; 3]; data.len() + 1];
    // The same, but free to latch first: for the next position and the one after it.
    let mut next = [0; 3];
    let mut after = [0; 3];
    for (at, &byte) in data.iter().enumerate().rev() {
        let pair = byte.is_ascii_digit() && data.get(at + 1).is_some_and(u8::is_ascii_digit);
        let single = |set: usize| next[set] + if holds(set, byte) { 1 } else { 2 };
        let numeric = match byte {
            FNC1 => next[C] + 1,
            _ if pair => after[C] + 1,
            _ => IMPOSSIBLE,
        };
        costs[at] = [single(B), numeric, single(A)];
        let latched = costs[at][cheapest(costs[at])] + 1;
        after = next;
        next = costs[at].map(|cost| cost.min(latched));
    }
    costs
}

#[inline(always)]
fn cheapest(costs: [u16; 3]) -> usize {
    let best = if costs[C] < costs[B] { C } else { B };
    if costs[A] < costs[best] { A } else { best }
}

/// The start character and the data characters.
fn symbol_values(data: &[u8]) -> Vec<u8> {
    let costs = costs(data);
    let mut set = cheapest(costs[0]);
    let mut values = Vec::with_capacity(usize::from(costs[0][set]) + 1);
    values.push(START[set]);
    let mut at = 0;
    while let Some(&byte) = data.get(at) {
        let best = cheapest(costs[at]);
        if costs[at][best] + 1 < costs[at][set] {
            set = best;
            values.push(LATCH[set]);
        }
        at += 1;
        if byte == FNC1 {
            values.push(FNC1_VALUE);
        } else if set == C {
            values.push((byte - b'0') * 10 + data[at] - b'0');
            at += 1;
        } else {
            if !holds(set, byte) {
                values.push(SHIFT);
            }
            values.push(if byte < 32 { byte + 64 } else { byte - 32 });
        }
    }
    values
}
