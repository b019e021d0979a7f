//! Resampling, a row at a time: the mean of the covered pixels when shrinking, and linear
//! interpolation when enlarging.

/// The weights of one output pixel add up to this.
const ONE: u64 = 1 << 12;

/// How each output pixel along one axis draws on the source pixels.
struct Taps {
    /// The first source pixel and how many follow it, for each output pixel.
    spans: Vec<(usize, usize)>,
    weights: Vec<u16>,
}

impl Taps {
    fn new(from: u32, to: u32) -> Self {
        let from = u64::from(from);
        let to = u64::from(to);
        let mut taps = Self { spans: Vec::with_capacity(to as usize), weights: Vec::new() };
        for at in 0..to {
            let before = taps.weights.len();
            let first = if to > from {
                let centre = ((2 * at + 1) * from * ONE / (2 * to)).saturating_sub(ONE / 2).min((from - 1) * ONE);
                let share = centre % ONE;
                taps.weights.push((ONE - share) as u16);
                taps.weights.extend((share > 0).then_some(share as u16));
                centre / ONE
            } else {
                // Rounding the edges, not the widths, keeps the sum exact.
                let start = at * from;
                let end = (at + 1) * from;
                let edge = |pixel: u64| ((pixel * to).clamp(start, end) - start) * ONE / from;
                taps.weights.extend((start / to..end.div_ceil(to)).map(|pixel| (edge(pixel + 1) - edge(pixel)) as u16));
                start / to
            };
            taps.spans.push((first as usize, taps.weights.len() - before));
        }
        taps
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[u16])> {
        self.spans.iter().scan(0, |used, &(first, count)| {
            *used += count;
            Some((first, &self.weights[*used - count..*used]))
        })
    }
}

/// Scales pixels of `N` bytes. `read` fills a source row; `write` gets each output row, top down.
pub(super) fn resample<const N: usize>(
    from: (u32, u32),
    to: (u32, u32),
    mut read: impl FnMut(usize, &mut [u8]),
    mut write: impl FnMut(&[u8]),
) {
    let across = Taps::new(from.0, to.0);
    let down = Taps::new(from.1, to.1);
    let mut source = vec![0; from.0 as usize * N];
    let mut held = None;
    let mut sums = vec![0_u32; source.len()];
    let mut output = vec![0; to.0 as usize * N];
    for (top, weights) in down.iter() {
        sums.fill(0);
        for (y, &weight) in (top..).zip(weights) {
            if held.replace(y) != Some(y) {
                read(y, &mut source);
            }
            for (sum, &sample) in sums.iter_mut().zip(&source) {
                *sum += u32::from(sample) * u32::from(weight);
            }
        }
        for ((left, weights), pixel) in across.iter().zip(output.chunks_exact_mut(N)) {
            let mut total = [1_u32 << 23; N];
            for (column, &weight) in sums[left * N..].chunks_exact(N).zip(weights) {
                for (total, sum) in total.iter_mut().zip(column) {
                    *total += sum * u32::from(weight);
                }
            }
            pixel.copy_from_slice(&total.map(|total| (total >> 24) as u8));
        }
        write(&output);
    }
}
