/// A Fenwick (binary indexed) tree over the elements that are left.
#[derive(Debug, Clone)]
pub struct Fenwick {
    /// One-based: `counts[i]` covers the `lowbit(i)` elements that end at the i-th.
    counts: Vec<u32>,
    top_step: usize,
    left: u32,
}

impl Fenwick {
    /// Holds `1..=n`. Takes O(n).
    #[inline]
    pub fn new(n: u32) -> Self {
        let counts = (0..n as usize + 1).map(|i| (i & i.wrapping_neg()) as u32).collect();
        Self { counts, top_step: n.checked_ilog2().map_or(0, |log| 1 << log), left: n }
    }

    /// How many levels one removal descends.
    #[inline]
    pub fn depth(&self) -> u64 {
        u64::from(usize::BITS - self.top_step.leading_zeros())
    }

    /// Removes and returns the element that has `rank` smaller ones left. Takes O(log n).
    ///
    /// # Panics
    /// If no more than `rank` elements are left.
    #[inline]
    pub fn remove(&mut self, mut rank: u32) -> u32 {
        assert!(rank < self.left, "the rank is past the last element");
        self.left -= 1;
        let (mut skipped, mut step) = (0, self.top_step);
        while step > 0 {
            if let Some(count) = self.counts.get_mut(skipped + step) {
                if *count <= rank {
                    rank -= *count;
                    skipped += step;
                } else {
                    // The ranges not skipped are those that hold the element: no second pass.
                    *count -= 1;
                }
            }
            step /= 2;
        }
        skipped as u32 + 1
    }
}
