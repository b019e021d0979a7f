//! Everything about a symbol that does not depend on its content.

use crate::codes::EccLevel;

/// The function patterns of one version and level.
pub(super) struct Frame {
    pub(super) side: usize,
    /// For each module of a function pattern, the masks (a bit each) under which it is dark.
    functions: Vec<Option<u8>>,
}

const LIGHT: u8 = 0;
const DARK: u8 = !0;

impl Frame {
    pub(super) fn new(version: usize, ecc: EccLevel) -> Self {
        let side = 17 + 4 * version;
        let mut frame = Self { side, functions: vec![None; side * side] };
        for at in 0..side {
            let colour = if at % 2 == 0 { DARK } else { LIGHT };
            frame.set(6, at, colour);
            frame.set(at, 6, colour);
        }
        for (x, y) in [(3, 3), (side - 4, 3), (3, side - 4)] {
            frame.rings(x, y, &[DARK, DARK, LIGHT, DARK, LIGHT]);
        }
        let centres = alignment_centres(version);
        for (&x, &y) in centres.iter().flat_map(|x| centres.iter().map(move |y| (x, y))) {
            if ![(6, 6), (6, side - 7), (side - 7, 6)].contains(&(x, y)) {
                frame.rings(x, y, &[DARK, LIGHT, DARK]);
            }
        }
        frame.format(ecc);
        if version > 6 {
            let bits = with_bch(version as u32, 0x1f25);
            for at in 0..18 {
                let colour = if bits >> at & 1 == 1 { DARK } else { LIGHT };
                frame.set(side - 11 + at % 3, at / 3, colour);
                frame.set(at / 3, side - 11 + at % 3, colour);
            }
        }
        frame
    }

    /// The masks, a bit each, under which a module is dark when its data bit is 0.
    pub(super) fn dark_masks(&self, x: usize, y: usize) -> u8 {
        self.functions[y * self.side + x].unwrap_or_else(|| {
            let sum = x + y;
            let product = x * y;
            let mixed = product % 2 + product % 3;
            let rules =
                [sum % 2, y % 2, x % 3, sum % 3, (y / 2 + x / 3) % 2, mixed, mixed % 2, (sum + product % 3) % 2];
            rules.iter().rev().fold(0, |masks, &rule| masks << 1 | u8::from(rule == 0))
        })
    }

    pub(super) fn is_function(&self, x: usize, y: usize) -> bool {
        self.functions[y * self.side + x].is_some()
    }

    /// The data modules in the order that bits fill them: two columns at a time, up and down from the right.
    pub(super) fn data_modules(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let side = self.side;
        (0..side / 2)
            .flat_map(move |pair| {
                let right = side - 1 - 2 * pair;
                let right = right - usize::from(right <= 6);
                (0..2 * side).map(move |at| (right - at % 2, if pair % 2 == 0 { side - 1 - at / 2 } else { at / 2 }))
            })
            .filter(move |&(x, y)| !self.is_function(x, y))
    }

    fn set(&mut self, x: usize, y: usize, masks: u8) {
        self.functions[y * self.side + x] = Some(masks);
    }

    fn rings(&mut self, centre_x: usize, centre_y: usize, colours: &[u8]) {
        let side = self.side;
        let span = |centre: usize| centre.saturating_sub(colours.len() - 1)..(centre + colours.len()).min(side);
        for y in span(centre_y) {
            for x in span(centre_x) {
                self.set(x, y, colours[x.abs_diff(centre_x).max(y.abs_diff(centre_y))]);
            }
        }
    }

    fn format(&mut self, ecc: EccLevel) {
        let side = self.side;
        let formats = [7, 6, 5, 4, 3, 2, 1, 0].map(|mask| with_bch((ecc as u32 ^ 1) << 3 | mask, 0x537) ^ 0x5412);
        for at in 0..15 {
            let masks = formats.iter().fold(0, |masks, format| masks << 1 | (format >> at & 1) as u8);
            // The copy around the first finder steps over the timing patterns.
            if at < 8 {
                self.set(8, at + usize::from(at > 5), masks);
                self.set(side - 1 - at, 8, masks);
            } else {
                self.set(14 - at + usize::from(at == 8), 8, masks);
                self.set(8, side - 15 + at, masks);
            }
        }
        self.set(8, side - 8, DARK);
    }
}

fn alignment_centres(version: usize) -> Vec<usize> {
    if version == 1 {
        return Vec::new();
    }
    let gaps = version / 7 + 1;
    // Even steps back from the far edge; the standard's table rounds version 32 down.
    let step = if version == 32 { 26 } else { (4 * version + 4).div_ceil(gaps).next_multiple_of(2) };
    (0..gaps).map(|at| 4 * version + 10 - at * step).chain([6]).collect()
}

/// `value` followed by its remainder under a BCH polynomial.
fn with_bch(value: u32, polynomial: u32) -> u32 {
    let degree = polynomial.ilog2();
    let mut remainder = value << degree;
    while remainder >> degree != 0 {
        remainder ^= polynomial << (remainder.ilog2() - degree);
    }
    value << degree | remainder
}
