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
const SHARES: u32 = 64;
/// Ranks that go through the top levels together, within the first-level cache.
const STRETCH: usize = 1024;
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
        let mut fill = checked(n, next_rank);
        let mut root = [full_node32(16 * SUBTREE)];
        let mut groups = vec![full_node32(SUBTREE); n.div_ceil(16 * SUBTREE) as usize];
        let subtree = |first| (Root::<1>::new(), Levels::<1>::new(SUBTREE.min(n - first)));
        let mut subtrees: Vec<_> = (0..n).step_by(SUBTREE as usize).map(subtree).collect();
        let mut queues = vec![Vec::new(); subtrees.len()];
        let mut served = Vec::new();

        let mut order = Vec::with_capacity(n as usize);
        while order.len() < n as usize {
            let start = order.len();
            let end = (start + n.div_ceil(SHARES) as usize).min(n as usize);
            for from in (start..end).step_by(STRETCH) {
                let places = &mut [0; STRETCH][..STRETCH.min(end - from)];
                fill(places);
                if groups.len() > 1 {
                    step_down(lanes, &mut root, 16 * SUBTREE, places);
                }
                step_down(lanes, &mut groups, SUBTREE, places);
                for &place in &*places {
                    let queue: &mut Vec<u32> = &mut queues[subtree_of(place)];
                    lanes.prefetch(queue, queue.len() + LOOKAHEAD);
                    queue.push(place % SUBTREE);
                }
                order.extend_from_slice(places);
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
            let mut elements: Vec<_> = queues.iter().map(|queue| queue.iter()).collect();
            for place in &mut order[start..] {
                let queue = &mut elements[subtree_of(*place)];
                lanes.prefetch(queue.as_slice(), LOOKAHEAD);
                let element = queue.next().expect("each rank was queued");
                *place = *place / SUBTREE * SUBTREE + element;
            }
            queues.iter_mut().for_each(Vec::clear);
        }
        order
    }
}

fn subtree_of(place: u32) -> usize {
    (place / SUBTREE) as usize
}

/// A place is a node's first position plus a rank within that node. Moves each place to the child
/// that holds it.
#[inline(always)]
fn step_down(lanes: impl Lanes, level: &mut [Node32], child_span: u32, places: &mut [u32]) {
    if let [only] = level {
        let mut in_registers = only.clone();
        for place in places {
            step(lanes, &mut in_registers, child_span, place);
        }
        *only = in_registers;
    } else {
        for place in places {
            step(lanes, &mut level[(*place / (16 * child_span)) as usize], child_span, place);
        }
    }
}

#[inline(always)]
fn step(lanes: impl Lanes, node: &mut Node32, child_span: u32, place: &mut u32) {
    let (lane, before) = lanes.take32(node, (*place % (16 * child_span)) as i32);
    *place += (15 - lane) * child_span - before as u32;
}
