//! The tree's memory, and the step from each level to the next.
//!
//! From the bottom: words of 64 elements, low nodes of 32 words, mid nodes of 32 low nodes, then
//! `HIGH` levels of 16 children each. A node holds, for each child, how many elements are left in
//! the children before it, last child first. Nodes start full: the surplus elements past `n` rank
//! above every real one, so they are never reached.

use crate::vector::{Lanes, Node16, Node32};

pub(super) const WORD_BITS: u32 = 6;
pub(super) const LOW_BITS: u32 = 11;
const MID_BITS: u32 = 16;
const HIGH_FANOUT_BITS: u32 = 4;

/// Mid counts need all 16 bits, and the vector comparison is signed, so they are offset by this.
pub(super) const MID_BIAS: i16 = i16::MIN;

pub(super) const FULL_LOW: Node16 = full_node16(WORD_BITS, 0);
const FULL_MID: Node16 = full_node16(LOW_BITS, MID_BIAS);

const fn full_node16(child_bits: u32, bias: i16) -> Node16 {
    let mut counts = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        counts[lane] = ((31 - lane) << child_bits) as i16 ^ bias;
        lane += 1;
    }
    Node16(counts)
}

/// The most elements that a tree with this many high levels holds.
pub(super) const fn capacity(high: usize) -> u32 {
    1 << (MID_BITS + HIGH_FANOUT_BITS * high as u32)
}

/// A descent under way: a node of some level, and the rank within it.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) node: u32,
    pub(super) rank: i16,
}

/// Takes the element at `cursor` out of the counts of its `node`, and steps to the child.
#[inline(always)]
pub(super) fn through(lanes: impl Lanes, node: &mut Node16, cursor: Cursor) -> Cursor {
    let (lane, before) = lanes.take16(node, cursor.rank);
    Cursor { node: cursor.node * 32 + 31 - lane, rank: cursor.rank.wrapping_sub(before) }
}

/// Takes the element at `cursor` out of its word, and returns it.
#[inline(always)]
pub(super) fn out_of(lanes: impl Lanes, words: &mut [u64], cursor: Cursor) -> u32 {
    cursor.node * 64 + 1 + lanes.take_bit(&mut words[cursor.node as usize], cursor.rank as u32)
}

pub(super) fn full_node32(child_span: u32) -> Node32 {
    Node32(std::array::from_fn(|lane| (15 - lane as i32) * child_span as i32))
}

/// The top high node, apart from the rest so that it can live in registers. Unused if `HIGH` is 0.
#[derive(Clone)]
pub(super) struct Root<const HIGH: usize>(pub(super) Node32);

impl<const HIGH: usize> Root<HIGH> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(full_node32(capacity(HIGH.saturating_sub(1))))
    }
}

pub(super) struct Levels<const HIGH: usize> {
    /// From the top down. The first is empty, since the root stands for it.
    high: [Vec<Node32>; HIGH],
    pub(super) mid: Vec<Node16>,
    pub(super) low: Vec<Node16>,
    pub(super) words: Vec<u64>,
}

impl<const HIGH: usize> Levels<HIGH> {
    #[inline(always)]
    pub(super) fn new(n: u32) -> Self {
        let nodes = |span: u32| n.div_ceil(span) as usize;
        Self {
            high: std::array::from_fn(|level| match level {
                0 => Vec::new(),
                _ => vec![full_node32(capacity(HIGH - 1 - level)); nodes(capacity(HIGH - level))],
            }),
            mid: vec![FULL_MID; nodes(1 << MID_BITS)],
            low: vec![FULL_LOW; nodes(1 << LOW_BITS)],
            words: vec![u64::MAX; nodes(1 << WORD_BITS)],
        }
    }

    #[inline(always)]
    pub(super) fn through_high(
        &mut self,
        lanes: impl Lanes,
        root: &mut Root<HIGH>,
        rank: u32,
    ) -> Cursor {
        let (mut node, mut rank) = (0, rank as i32);
        for (depth, level) in self.high.iter_mut().enumerate() {
            let counts = if depth == 0 { &mut root.0 } else { &mut level[node as usize] };
            let (lane, before) = lanes.take32(counts, rank);
            (node, rank) = (node * 16 + 15 - lane, rank - before);
        }
        Cursor { node, rank: rank as i16 ^ MID_BIAS }
    }

    #[inline(always)]
    pub(super) fn through_mid(&mut self, lanes: impl Lanes, cursor: Cursor) -> Cursor {
        through(lanes, &mut self.mid[cursor.node as usize], cursor)
    }

    #[inline(always)]
    pub(super) fn through_low(&mut self, lanes: impl Lanes, cursor: Cursor) -> Cursor {
        through(lanes, &mut self.low[cursor.node as usize], cursor)
    }

    /// Fetches the low nodes and words in order, which is quicker than missing them at random.
    #[inline(always)]
    pub(super) fn prefetch(&self, lanes: impl Lanes) {
        (0..self.low.len()).for_each(|node| lanes.prefetch(&self.low, node));
        (0..self.words.len()).step_by(8).for_each(|word| lanes.prefetch(&self.words, word));
    }

    /// How many elements are left before a low node, if there is such a node.
    #[inline(always)]
    pub(super) fn left_before(&self, root: &Root<HIGH>, low_node: usize) -> Option<i32> {
        let mut node = low_node / 32;
        let mut before = i32::from(self.mid.get(node)?.0[!low_node % 32]) - i32::from(MID_BIAS);
        for (depth, level) in self.high.iter().enumerate().rev() {
            let counts = if depth == 0 { &root.0 } else { level.get(node / 16)? };
            before += counts.0[!node % 16];
            node /= 16;
        }
        Some(before)
    }
}
