//! How much of a symbol may be covered.

use super::blocks::{block_of, blocks_and_checks, total_codewords};
use super::frame::Frame;
use crate::codes::EccLevel;

/// Whether a symbol of `side` modules can still be read when the modules that `is_damaged` picks are wrong.
pub fn qr_survives(side: usize, ecc: EccLevel, is_damaged: &dyn Fn(usize, usize) -> bool) -> bool {
    let version = side.saturating_sub(17) / 4;
    if !(1..=40).contains(&version) {
        return false;
    }
    let frame = Frame::new(version, ecc);
    // The only function patterns this far in are alignment patterns. A logo covers those, and readers do without them.
    let is_inner = |at: usize| (9..side - 11).contains(&at);
    let is_vital = |x: usize, y: usize| frame.is_function(x, y) && !(is_inner(x) && is_inner(y));
    if (0..side).any(|y| (0..side).any(|x| is_vital(x, y) && is_damaged(x, y))) {
        return false;
    }
    let (blocks, checks) = blocks_and_checks(version, ecc);
    let mut wrong = vec![0; blocks];
    let mut counted = None;
    for (bit, (x, y)) in frame.data_modules().take(8 * total_codewords(version)).enumerate() {
        let codeword = bit / 8;
        if counted != Some(codeword) && is_damaged(x, y) {
            wrong[block_of(codeword, version, ecc)] += 1;
            counted = Some(codeword);
        }
    }
    // Two check codewords repair one wrong codeword. A quarter of that is kept for the print's own flaws and for wear.
    wrong.into_iter().all(|count| count <= checks * 3 / 8)
}
