use std::hint::select_unpredictable;

const BLOCK: u32 = 64;

/// A binary tree of counts, descended without branches, over blocks of 64 one-byte offsets.
#[derive(Debug, Clone)]
pub struct BlockedTree {
    /// How many are left in each node's left subtree. Node `i` has the children `2i` and `2i + 1`.
    lefts: Vec<u32>,
    /// The offsets left, in order. Twice as long as needed, so that a removal is one copy of
    /// constant length.
    blocks: Vec<[u8; 2 * BLOCK as usize]>,
}

impl BlockedTree {
    /// Holds `1..=n`. Takes O(n).
    #[inline]
    pub fn new(n: u32) -> Self {
        let leaves = n.div_ceil(BLOCK).next_power_of_two();
        let lefts = (0..leaves).map(|node| (leaves * (BLOCK / 2)) >> node.max(1).ilog2());
        let full = std::array::from_fn(|offset| offset as u8);
        Self { lefts: lefts.collect(), blocks: vec![full; n.div_ceil(BLOCK) as usize] }
    }

    /// Removes and returns the element that has `rank` smaller ones left. More than `rank` must be
    /// left. Takes O(log n).
    #[inline]
    pub fn remove(&mut self, mut rank: u32) -> u32 {
        let mut node = 1;
        while let Some(left) = self.lefts.get_mut(node) {
            let goes_right = rank >= *left;
            rank = select_unpredictable(goes_right, rank.wrapping_sub(*left), rank);
            *left -= u32::from(!goes_right);
            node = 2 * node + usize::from(goes_right);
        }
        let (block, at) = (node - self.lefts.len(), (rank % BLOCK) as usize);
        let offset = self.blocks[block][at];
        self.blocks[block].copy_within(at + 1..at + 1 + BLOCK as usize, at);
        block as u32 * BLOCK + u32::from(offset) + 1
    }
}
