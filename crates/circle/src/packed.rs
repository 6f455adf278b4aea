/// The offsets 0 to 15, four bits each, lowest first.
const FULL_LEAF: u64 = 0xfedc_ba98_7654_3210;

/// A 16-way tree of counts over words that each list 16 elements. Plain loops over a node, which
/// the compiler turns into vector code, do the searching.
#[derive(Debug, Clone)]
pub struct PackedTree {
    /// From the top down. A node has the number left before each child, last child first.
    levels: Vec<Vec<[i32; 16]>>,
    leaves: Vec<u64>,
}

impl PackedTree {
    /// Holds `1..=n`, for `n` up to 2<sup>28</sup>. Takes O(n).
    #[inline]
    pub fn new(n: u32) -> Self {
        let level = |height: u32| {
            let node = std::array::from_fn(|lane| (15 - lane as i32) << (4 * height));
            vec![node; n.div_ceil(16 << (4 * height)) as usize]
        };
        let levels = (1..=(n.max(2) - 1).ilog(16)).rev().map(level).collect();
        Self { levels, leaves: vec![FULL_LEAF; n.div_ceil(16) as usize] }
    }

    /// Removes and returns the element that has `rank` smaller ones left. More than `rank` must be
    /// left. Takes O(log n).
    #[inline]
    pub fn remove(&mut self, mut rank: u32) -> u32 {
        let mut node = 0;
        for level in &mut self.levels {
            step_down(level, &mut node, &mut rank);
        }
        take(&mut self.leaves, node, rank)
    }

    /// Replaces each rank by what [`remove`](Self::remove) returns for it. Many go down one level
    /// at a time, so that they do not wait for each other.
    #[inline]
    pub fn remove_all(&mut self, ranks: &mut [u32]) {
        for batch in ranks.chunks_mut(256) {
            let mut nodes = [0; 256];
            for level in &mut self.levels {
                for (rank, node) in batch.iter_mut().zip(&mut nodes) {
                    step_down(level, node, rank);
                }
            }
            for (rank, &node) in batch.iter_mut().zip(&nodes) {
                *rank = take(&mut self.leaves, node, *rank);
            }
        }
    }
}

#[inline(always)]
fn step_down(level: &mut [[i32; 16]], node: &mut u32, rank: &mut u32) {
    let (counts, mut lane) = (&mut level[*node as usize], 0);
    for count in counts.iter_mut() {
        let is_later = i32::from(*count > *rank as i32);
        lane += is_later as u32;
        *count -= is_later;
    }
    *rank -= counts[lane as usize] as u32;
    *node = *node * 16 + 15 - lane;
}

#[inline(always)]
fn take(leaves: &mut [u64], leaf: u32, rank: u32) -> u32 {
    let (word, shift) = (leaves[leaf as usize], rank * 4 % 64);
    let from_there = u64::MAX << shift;
    leaves[leaf as usize] = word & !from_there | word >> 4 & from_there;
    leaf * 16 + (word >> shift) as u32 % 16 + 1
}
