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

    /// The same weights in groups of four, padded with zeros, and the number of groups that each output pixel has.
    /// A loop of one length for all pixels costs less than the multiplications that it wastes.
    fn in_fours(&self) -> (Vec<[u32; 4]>, usize) {
        let groups = self.spans.iter().map(|&(_, count)| count.div_ceil(4)).max().unwrap_or(1);
        let mut fours = vec![[0; 4]; self.spans.len() * groups];
        for (padded, (_, weights)) in fours.chunks_exact_mut(groups).zip(self.iter()) {
            padded.as_flattened_mut().iter_mut().zip(weights).for_each(|(padded, &weight)| *padded = weight.into());
        }
        (fours, groups)
    }
}

/// Built for size, a loop gets vector instructions only if its length is fixed.
const LANES: usize = 16;

#[inline(never)]
fn add_row(sums: &mut [[u32; LANES]], samples: &[[u8; LANES]], weight: u16) {
    for (sums, samples) in sums.iter_mut().zip(samples) {
        for lane in 0..LANES {
            sums[lane] += u32::from(samples[lane]) * u32::from(weight);
        }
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
    let (across_weights, groups) = across.in_fours();
    let down = Taps::new(from.1, to.1);
    let length = from.0 as usize * N;
    let mut source = vec![0; length.next_multiple_of(LANES)];
    let mut held = None;
    let mut sums = vec![0_u32; source.len() + 4 * groups * N];
    let mut output = vec![0; to.0 as usize * N];
    for (top, weights) in down.iter() {
        sums.fill(0);
        for (y, &weight) in (top..).zip(weights) {
            if held.replace(y) != Some(y) {
                read(y, &mut source[..length]);
            }
            add_row(sums.as_chunks_mut().0, source.as_chunks().0, weight);
        }
        let (columns, _) = sums.as_chunks::<N>();
        let pixels = across.spans.iter().zip(across_weights.chunks_exact(groups));
        for ((&(left, _), weights), pixel) in pixels.zip(output.as_chunks_mut::<N>().0) {
            let mut total = [1_u32 << 23; N];
            for ([a, b, c, d], weights) in columns[left..].as_chunks().0.iter().zip(weights) {
                for at in 0..N {
                    total[at] += a[at] * weights[0] + b[at] * weights[1] + c[at] * weights[2] + d[at] * weights[3];
                }
            }
            for at in 0..N {
                pixel[at] = (total[at] >> 24) as u8;
            }
        }
        write(&output);
    }
}
