/// A binary tree of counts. It backs the reference answers, so it shares no code with a contender.
#[derive(Debug, Clone)]
pub struct CountTree {
    /// Node `i` has the children `2i` and `2i + 1`; the second half holds the leaves.
    counts: Vec<u32>,
}

impl CountTree {
    /// Holds `1..=n`. Takes O(n).
    pub fn new(n: u32) -> Self {
        let leaves = (n as usize).next_power_of_two();
        let mut counts = vec![0; 2 * leaves];
        counts[leaves..][..n as usize].fill(1);
        for node in (1..leaves).rev() {
            counts[node] = counts[2 * node] + counts[2 * node + 1];
        }
        Self { counts }
    }

    /// Removes and returns the element that has `rank` smaller ones left. Takes O(log n).
    ///
    /// # Panics
    /// If no more than `rank` elements are left.
    pub fn remove(&mut self, mut rank: u32) -> u32 {
        assert!(rank < self.counts[1], "the rank is past the last element");
        let leaves = self.counts.len() / 2;
        let mut node = 1;
        self.counts[node] -= 1;
        while node < leaves {
            node *= 2;
            if self.counts[node] <= rank {
                rank -= self.counts[node];
                node += 1;
            }
            self.counts[node] -= 1;
        }
        (node - leaves) as u32 + 1
    }
}
