/// A growing string of bits, high bit first, cut into codewords of `SIZE` bits.
#[derive(Default)]
pub(super) struct Bits<const SIZE: u32> {
    codewords: Vec<u8>,
    pending: u64,
    pending_count: u32,
}

impl<const SIZE: u32> Bits<SIZE> {
    pub(super) fn with_capacity(codewords: usize) -> Self {
        Self { codewords: Vec::with_capacity(codewords), pending: 0, pending_count: 0 }
    }

    /// Appends `value`, which fits in `count` bits.
    pub(super) fn push(&mut self, value: u32, count: u32) {
        self.pending = self.pending << count | u64::from(value);
        self.pending_count += count;
        while self.pending_count >= SIZE {
            self.pending_count -= SIZE;
            self.codewords.push((self.pending >> self.pending_count & ((1 << SIZE) - 1)) as u8);
        }
    }

    /// The codewords, the last one filled with zeros.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.push(0, (SIZE - self.pending_count) % SIZE);
        self.codewords
    }
}
