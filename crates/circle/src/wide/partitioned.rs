//! Ranks known in advance, in a tree that has outgrown the caches.
//!
//! The tree is cut into subtrees that each fit the second-level cache. Many ranks go through the
//! levels above them and queue up by subtree. Each subtree then serves its whole queue at once,
//! and the elements are collected in the order of the ranks.

use super::levels::{Levels, Root, capacity, full_node32};
use super::pipelined::{checked, descend};
use crate::vector::{Kernel, Lanes, Node32};

const SUBTREE: u32 = capacity(1);
/// The ranks are queued in this many shares, which keeps the queues within the caches.
const SHARES: usize = 64;
/// Ranks that go through the top levels together, within the first-level cache.
const STRETCH: usize = 512;
/// The CPU's own prefetcher cannot follow so many queues. This is two cache lines ahead.
const LOOKAHEAD: usize = 32;

pub(super) struct Partitioned<F> {
    pub(super) n: u32,
    pub(super) next_rank: F,
}

impl<F: FnMut() -> u32> Kernel for Partitioned<F> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Vec<u32> {
        let Self { n, next_rank } = self;
        let (mut fill, mut top) = (checked(n, next_rank), Top::new(n));
        let subtree = |first| (Root::<1>::new(), Levels::<1>::new(SUBTREE.min(n - first)));
        let mut subtrees: Vec<_> = (0..n).step_by(SUBTREE as usize).map(subtree).collect();
        let share = (n as usize).div_ceil(SHARES);
        // An odd length, or all the queues' ends would compete for the same few cache sets.
        let queue = |_| Vec::with_capacity(SUBTREE as usize / SHARES + 1100);
        let mut queues: Vec<Vec<u32>> = subtrees.iter().map(queue).collect();
        let (mut subtree_of, mut served) = (vec![0; share], Vec::new());

        let mut order = Vec::with_capacity(n as usize);
        while order.len() < n as usize {
            let subtree_of = &mut subtree_of[..share.min(n as usize - order.len())];
            for subtree_of in subtree_of.chunks_mut(STRETCH) {
                let ranks = &mut [0; STRETCH][..subtree_of.len()];
                fill(ranks);
                top.descend(lanes, ranks, subtree_of);
                for (&rank, &subtree) in ranks.iter().zip(&*subtree_of) {
                    let queue = &mut queues[usize::from(subtree)];
                    lanes.prefetch(queue, queue.len() + LOOKAHEAD);
                    queue.push(rank);
                }
            }
            for ((root, levels), queue) in subtrees.iter_mut().zip(&mut queues) {
                if queue.len() > levels.low.len() {
                    levels.prefetch(lanes);
                }
                let mut waiting = &queue[..];
                let fill = |ranks: &mut [u32]| {
                    let (next, later) = waiting.split_at(ranks.len());
                    ranks.copy_from_slice(next);
                    waiting = later;
                };
                descend(lanes, root, levels, queue.len(), fill, &mut served);
                queue.copy_from_slice(&served);
                served.clear();
            }
            // One for every value of a byte, so that it needs no bounds check.
            let mut elements: [_; 256] =
                std::array::from_fn(|i| queues.get(i).map_or(&[][..], |queue| queue).iter());
            order.extend(subtree_of.iter().map(|&subtree| {
                let queue = &mut elements[usize::from(subtree)];
                lanes.prefetch(queue.as_slice(), LOOKAHEAD);
                u32::from(subtree) * SUBTREE + queue.next().expect("each rank was queued")
            }));
            queues.iter_mut().for_each(Vec::clear);
        }
        order
    }
}

/// The levels above the subtrees: groups of 16, under a root if there are several.
struct Top {
    root: Node32,
    groups: Vec<Node32>,
}

impl Top {
    #[inline(always)]
    fn new(n: u32) -> Self {
        let groups = vec![full_node32(SUBTREE); n.div_ceil(16 * SUBTREE) as usize];
        Self { root: full_node32(16 * SUBTREE), groups }
    }

    /// Finds each rank's subtree, and replaces the rank by the one within that.
    #[inline(always)]
    fn descend(&mut self, lanes: impl Lanes, ranks: &mut [u32], subtrees: &mut [u8]) {
        let (highest, groups) = match &mut self.groups[..] {
            [only] => (only, &mut [][..]),
            groups => (&mut self.root, groups),
        };
        let mut in_registers = highest.clone();
        for (rank, child) in ranks.iter_mut().zip(&mut *subtrees) {
            *child = step(lanes, &mut in_registers, rank);
        }
        *highest = in_registers;
        if !groups.is_empty() {
            for (rank, child) in ranks.iter_mut().zip(subtrees) {
                *child = *child * 16 + step(lanes, &mut groups[usize::from(*child)], rank);
            }
        }
    }
}

#[inline(always)]
fn step(lanes: impl Lanes, node: &mut Node32, rank: &mut u32) -> u8 {
    let (lane, before) = lanes.take32(node, *rank as i32);
    *rank -= before as u32;
    15 - lane as u8
}
