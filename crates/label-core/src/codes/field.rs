//! Reed-Solomon arithmetic in the binary fields of QR and Grid Matrix.

/// A field, named by its reducing polynomial.
#[derive(Clone, Copy)]
pub(super) struct Field(pub(super) u16);

impl Field {
    pub(super) fn times(self, left: u8, right: u8) -> u8 {
        let overflow = 1 << self.0.ilog2();
        (0..8).rev().fold(0_u16, |product, bit| {
            let doubled = product << 1;
            let reduced = if doubled & overflow == 0 { doubled } else { doubled ^ self.0 };
            reduced ^ (u16::from(right >> bit & 1) * u16::from(left))
        }) as u8
    }

    /// The polynomial whose `degree` roots double from `root`: highest term first, without its leading 1.
    pub(super) fn generator(self, degree: usize, mut root: u8) -> Vec<u8> {
        let mut terms = vec![1];
        for _ in 0..degree {
            terms.push(0);
            for at in (1..terms.len()).rev() {
                terms[at] ^= self.times(terms[at - 1], root);
            }
            root = self.times(root, 2);
        }
        terms.split_off(1)
    }
}
