use crate::codes::{CodeError, Modules};

/// A barcode under construction: the widths of its bars and spaces in turn, from a bar.
#[derive(Default)]
pub(super) struct Bars(Vec<u8>);

impl Bars {
    /// Appends widths written as decimal digits: 3211 is three modules, then two, one and one.
    pub(super) fn widths(&mut self, digits: u32) {
        self.0.extend(digits.to_string().bytes().map(|digit| digit - b'0'));
    }

    /// Appends `count` elements: `wide` modules where `pattern` has a 1, high bit first, else one.
    pub(super) fn wide_or_narrow(&mut self, pattern: u16, count: u32, wide: u8) {
        self.0.extend((0..count).rev().map(|bit| if pattern >> bit & 1 == 1 { wide } else { 1 }));
    }

    /// The modules, without any space after the last bar.
    pub(super) fn finish(mut self) -> Modules {
        if self.0.len().is_multiple_of(2) {
            self.0.pop();
        }
        let mut modules = Modules::new(self.0.iter().map(|&width| usize::from(width)).sum(), 1);
        let mut x = 0;
        for (index, &width) in self.0.iter().enumerate() {
            if index % 2 == 0 {
                modules.put(x, 0, (1 << width) - 1, width.into());
            }
            x += usize::from(width);
        }
        modules
    }
}

/// Where each character of `content` stands in `alphabet`.
pub(super) fn values(content: &str, alphabet: &str) -> Result<Vec<usize>, CodeError> {
    content.chars().map(|c| alphabet.find(c).ok_or(CodeError::Character(c))).collect()
}

pub(super) fn digits(content: &str) -> Result<Vec<usize>, CodeError> {
    values(content, "0123456789")
}
