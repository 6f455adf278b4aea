//! The first laps, which repeat themselves.
//!
//! A lap removes every K-th of those left, so after L laps the gaps between the survivors repeat
//! every K^L people. Only one period needs working out; the rest is a copy plus a constant.

/// With fewer periods than this in the circle, working one out saves too little.
const FEWEST_PERIODS: usize = 4;
/// Copies of about this many numbers are long enough for vectors, and stay in the cache.
const COPY: usize = 1024;

/// The people left, without end: `first`, then each of those plus `period`, and so on.
pub(crate) struct Survivors {
    first: Vec<u32>,
    period: u32,
}

impl Survivors {
    /// Runs the laps that repeat, and appends those who leave to `order`. Also returns how many
    /// people the next lap passes before its first removal.
    pub(crate) fn after_first_laps(n: usize, k: usize, order: &mut Vec<u32>) -> (Self, usize) {
        let mut first = Vec::with_capacity(n.min(COPY) / FEWEST_PERIODS + 1);
        first.push(1);
        let (mut period, mut to_pass) = (1, k - 1);
        while period as usize * k * FEWEST_PERIODS <= n {
            let (left, start, len) = (n - order.len(), order.len(), first.len());
            repeat(&mut first, 0, period, k * len);
            period *= k as u32;
            order.extend(first[to_pass..].iter().step_by(k));
            let leaving = (left - to_pass).div_ceil(k);
            repeat(order, start, period, leaving);

            let mut countdown = to_pass + 1;
            first.retain(|_| {
                countdown = if countdown == 0 { k } else { countdown } - 1;
                countdown != 0
            });
            to_pass = to_pass + leaving * k - left;
        }
        (Self { first, period }, to_pass)
    }

    /// Writes the people from the `start`-th on.
    pub(crate) fn fill(&self, start: usize, mut people: &mut [u32]) {
        let mut shift = (start / self.first.len()) as u32 * self.period;
        let mut source = &self.first[start % self.first.len()..];
        while !people.is_empty() {
            let (part, rest) = people.split_at_mut(source.len().min(people.len()));
            part.iter_mut().zip(source).for_each(|(slot, person)| *slot = person + shift);
            (people, source, shift) = (rest, &self.first, shift + self.period);
        }
    }
}

/// `list[start..]` is one period. Continues it to `len` numbers.
fn repeat(list: &mut Vec<u32>, start: usize, mut period: u32, len: usize) {
    let mut stride = list.len() - start;
    while list.len() < start + len {
        let end = list.len();
        let from = end - stride;
        list.extend_from_within(from..from + stride.min(start + len - end));
        list[end..].iter_mut().for_each(|person| *person += period);
        if stride < COPY {
            (stride, period) = (2 * stride, 2 * period);
        }
    }
}
