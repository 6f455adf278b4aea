//! Descents that are all at one level of the tree.
//!
//! A search only notes what it found. The arithmetic that follows is then done for the whole
//! batch at once, which the compiler turns into vector code.

use super::levels::MID_BIAS;
use crate::vector::{Lanes, Node16, Node32};

/// Twice as many were a tenth slower.
pub(super) const BATCH: usize = 128;

#[repr(align(64))]
pub(super) struct Batch {
    nodes: [u32; BATCH],
    ranks: [u32; BATCH],
    found_lanes: [u32; BATCH],
    found_counts: [i32; BATCH],
}

impl Batch {
    pub(super) const EMPTY: Self = Self {
        nodes: [0; BATCH],
        ranks: [0; BATCH],
        found_lanes: [0; BATCH],
        found_counts: [0; BATCH],
    };

    /// Goes back to the root. Returns the ranks, for the caller to fill.
    #[inline(always)]
    pub(super) fn restart(&mut self) -> &mut [u32] {
        self.nodes.fill(0);
        &mut self.ranks
    }

    #[inline(always)]
    pub(super) fn node(&self, i: usize) -> usize {
        self.nodes[i] as usize
    }

    #[inline(always)]
    pub(super) fn search32(&mut self, lanes: impl Lanes, node: &mut Node32, i: usize) {
        (self.found_lanes[i], self.found_counts[i]) = lanes.take32(node, self.ranks[i] as i32);
    }

    #[inline(always)]
    pub(super) fn search16(&mut self, lanes: impl Lanes, node: &mut Node16, i: usize) {
        let (lane, count) = lanes.take16(node, self.ranks[i] as i16);
        (self.found_lanes[i], self.found_counts[i]) = (lane, count.into());
    }

    #[inline(always)]
    pub(super) fn search_word(&mut self, lanes: impl Lanes, word: &mut u64, i: usize) {
        self.found_lanes[i] = lanes.take_bit(word, self.ranks[i]);
    }

    /// Steps to the children that the searches found.
    #[inline(always)]
    pub(super) fn step_down(&mut self, fanout: u32) {
        for i in 0..BATCH {
            (self.nodes[i], self.ranks[i]) = self.child(fanout, i);
        }
    }

    /// Takes over another batch's descents, at the children that its searches found.
    #[inline(always)]
    pub(super) fn step_down_from(&mut self, upper: &Self, fanout: u32) {
        for i in 0..BATCH {
            (self.nodes[i], self.ranks[i]) = upper.child(fanout, i);
        }
    }

    #[inline(always)]
    fn child(&self, fanout: u32, i: usize) -> (u32, u32) {
        let node = self.nodes[i] * fanout + (fanout - 1 - self.found_lanes[i]);
        (node, self.ranks[i].wrapping_sub(self.found_counts[i] as u32))
    }

    /// Offsets the ranks as the mid nodes' counts are.
    #[inline(always)]
    pub(super) fn enter_mid(&mut self) {
        self.ranks.iter_mut().for_each(|rank| *rank = rank.wrapping_add_signed(MID_BIAS.into()));
    }

    /// The elements that `search_word` found.
    #[inline(always)]
    pub(super) fn append_elements(&mut self, order: &mut Vec<u32>) {
        for i in 0..BATCH {
            self.nodes[i] = self.nodes[i] * 64 + 1 + self.found_lanes[i];
        }
        order.extend_from_slice(&self.nodes);
    }
}

/// Takes a step for each descent, four at a time, which the compiler would not do by itself.
#[inline(always)]
pub(super) fn for_each_descent(mut step: impl FnMut(usize)) {
    for four in 0..BATCH / 4 {
        step(4 * four);
        step(4 * four + 1);
        step(4 * four + 2);
        step(4 * four + 3);
    }
}
