/// `n` people, of whom every `k`-th leaves. `k` is at least 1.
#[derive(Debug, Clone, Copy)]
pub struct Circle {
    pub(crate) n: u32,
    pub(crate) k: u64,
}

impl Circle {
    /// Counts everyone out, given a way to remove the person who has `rank` others before them.
    #[inline(always)]
    pub(crate) fn count_out(&self, mut remove: impl FnMut(u32) -> u32) -> Vec<u32> {
        let mut rank = 0;
        let leave = |left: u32| {
            // The sum could overflow for a huge K; any other K takes just the one division.
            let skip =
                if self.k > u32::MAX.into() { (self.k - 1) % u64::from(left) } else { self.k - 1 };
            rank = (rank + skip) % u64::from(left);
            remove(rank as u32)
        };
        (1..self.n + 1).rev().map(leave).collect()
    }

    /// How often someone is counted, in all.
    pub(crate) fn counts(&self) -> f64 {
        f64::from(self.n) * self.k as f64
    }
}
