//! Ranks known in advance: they go down the tree in batches, several levels at work at once.

use super::levels::{Levels, Spot, out_of};
use crate::vector::{Kernel, Lanes};

const BATCH: usize = 1024;
/// Removals between one level and the next: enough for a level's result to be ready.
const LAG: usize = 16;

pub(super) struct Pipelined<'a, F, const HIGH: usize> {
    pub(super) order: &'a mut [u32],
    pub(super) next_rank: F,
}

impl<F: FnMut() -> u32, const HIGH: usize> Kernel for Pipelined<'_, F, HIGH> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) {
        let Self { order, mut next_rank } = self;
        let mut left = order.len() as u32;
        let mut levels = Levels::<HIGH>::new(left);
        let mut ranks = [0; BATCH];
        for nodes in order.chunks_mut(BATCH) {
            let len = nodes.len();
            let mut batch = Batch { lanes, levels: &mut levels, nodes, ranks: &mut ranks[..len] };
            // The high levels keep a loop of their own: a fourth stage below runs out of registers.
            for i in 0..len {
                let rank = next_rank();
                assert!(rank < left, "the rank is past the last element");
                left -= 1;
                let spot = batch.levels.through_high(lanes, rank);
                batch.set(i, spot);
            }
            batch.descend();
        }
    }
}

/// Removals under way. Their nodes are kept where their elements will end up.
struct Batch<'a, L, const HIGH: usize> {
    lanes: L,
    levels: &'a mut Levels<HIGH>,
    nodes: &'a mut [u32],
    ranks: &'a mut [i16],
}

impl<L: Lanes, const HIGH: usize> Batch<'_, L, HIGH> {
    #[inline(always)]
    fn descend(&mut self) {
        let len = self.nodes.len();
        let lag = LAG.min(len / 2);
        for i in 0..2 * lag {
            self.mid(i);
        }
        for i in 0..lag {
            self.low(i);
        }
        for i in 0..len - 2 * lag {
            self.mid(i + 2 * lag);
            self.low(i + lag);
            self.word(i);
        }
        for i in len - lag..len {
            self.low(i);
        }
        for i in len - 2 * lag..len {
            self.word(i);
        }
    }

    #[inline(always)]
    fn mid(&mut self, i: usize) {
        let spot = self.levels.through_mid(self.lanes, self.get(i));
        self.set(i, spot);
    }

    #[inline(always)]
    fn low(&mut self, i: usize) {
        let spot = self.levels.through_low(self.lanes, self.get(i));
        if HIGH > 1 {
            // The words of a tree this deep have outgrown the second-level cache.
            self.lanes.prefetch(&self.levels.words, spot.node as usize);
        }
        self.set(i, spot);
    }

    #[inline(always)]
    fn word(&mut self, i: usize) {
        let spot = self.get(i);
        self.nodes[i] = out_of(self.lanes, &mut self.levels.words, spot);
    }

    #[inline(always)]
    fn get(&self, i: usize) -> Spot {
        Spot { node: self.nodes[i], rank: self.ranks[i] }
    }

    #[inline(always)]
    fn set(&mut self, i: usize, spot: Spot) {
        (self.nodes[i], self.ranks[i]) = (spot.node, spot.rank);
    }
}
