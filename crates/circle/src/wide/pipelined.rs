//! Ranks known in advance: they go down the tree in batches, a level at a time.
//!
//! Two batches are under way, one above the low nodes and one from there on. The upper levels have
//! few nodes, so a search there often waits for the last one's store; each loop therefore pairs it
//! with a search of the lower batch, which does not.

use super::batch::{BATCH, Batch, for_each_descent};
use super::levels::{Levels, Root, out_of};
use crate::vector::{Kernel, Lanes};

/// `HIGH` is 0 or 1.
pub(super) struct Pipelined<F, const HIGH: usize> {
    pub(super) n: u32,
    pub(super) next_rank: F,
}

impl<F: FnMut() -> u32, const HIGH: usize> Kernel for Pipelined<F, HIGH> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Vec<u32> {
        let Self { n, next_rank } = self;
        let (mut root, mut levels) = (Root::<HIGH>::new(), Levels::<HIGH>::new(n));
        let mut order = Vec::with_capacity(n as usize);
        descend(lanes, &mut root, &mut levels, n as usize, checked(n, next_rank), &mut order);
        order
    }
}

/// Fills slices with the next ranks of a drain of `n` elements. Panics on one past the end.
#[inline(always)]
pub(super) fn checked(n: u32, mut next_rank: impl FnMut() -> u32) -> impl FnMut(&mut [u32]) {
    let mut left = n;
    #[inline(always)]
    move |ranks| {
        ranks.fill_with(&mut next_rank);
        // No early exit, so that the check is vectorized.
        let is_valid = |i: usize| ranks[i] < left - i as u32;
        let all_valid = (0..ranks.len()).fold(true, |all, i| all & is_valid(i));
        assert!(all_valid, "the rank is past the last element");
        left -= ranks.len() as u32;
    }
}

/// Removes the elements of the next `count` ranks that `fill` gives, and appends them to `order`.
#[inline(always)]
pub(super) fn descend<const HIGH: usize>(
    lanes: impl Lanes,
    root: &mut Root<HIGH>,
    levels: &mut Levels<HIGH>,
    count: usize,
    mut fill: impl FnMut(&mut [u32]),
    order: &mut Vec<u32>,
) {
    const { assert!(HIGH <= 1, "a turn searches the root and no other high level") };
    let odd_ranks = &mut [0; BATCH][..count % BATCH];
    fill(odd_ranks);
    for &mut rank in odd_ranks {
        let cursor = levels.through_high(lanes, root, rank);
        let cursor = levels.through_mid(lanes, cursor);
        let cursor = levels.through_low(lanes, cursor);
        order.push(out_of(lanes, &mut levels.words, cursor));
    }
    if count < BATCH {
        return;
    }
    let (mut upper, mut lower) = (Batch::EMPTY, Batch::EMPTY);
    let (upper, lower) = (&mut upper, &mut lower);
    fill(upper.restart());
    turn::<HIGH, true, false>(lanes, root, levels, upper, lower, order);
    for _ in 1..count / BATCH {
        fill(upper.restart());
        turn::<HIGH, true, true>(lanes, root, levels, upper, lower, order);
    }
    turn::<HIGH, false, true>(lanes, root, levels, upper, lower, order);
}

/// Takes the lower batch from the low nodes into `order`, and the upper one from the root into
/// the lower's place. The first turn has no lower batch, and the last no upper.
#[inline(always)]
fn turn<const HIGH: usize, const UPPER: bool, const LOWER: bool>(
    lanes: impl Lanes,
    root: &mut Root<HIGH>,
    levels: &mut Levels<HIGH>,
    upper: &mut Batch,
    lower: &mut Batch,
    order: &mut Vec<u32>,
) {
    let (mid, low, words) = (&mut levels.mid[..], &mut levels.low[..], &mut levels.words[..]);

    // Copies can stay in registers. Without high levels, the one mid node is the top.
    let (mut top, mut top_mid) = (root.0.clone(), mid[0].clone());
    if HIGH == 0 {
        upper.enter_mid();
    }
    for_each_descent(
        #[inline(always)]
        |i| {
            if UPPER && HIGH == 0 {
                upper.search16(lanes, &mut top_mid, i);
            } else if UPPER {
                upper.search32(lanes, &mut top, i);
            }
            if LOWER {
                lower.search16(lanes, &mut low[lower.node(i)], i);
            }
        },
    );
    if LOWER {
        lower.step_down(32);
    }
    if HIGH == 0 {
        mid[0] = top_mid;
    } else if UPPER {
        root.0 = top;
        upper.step_down(16);
        upper.enter_mid();
    }

    for_each_descent(
        #[inline(always)]
        |i| {
            if UPPER && HIGH > 0 {
                upper.search16(lanes, &mut mid[upper.node(i)], i);
            }
            if LOWER {
                lower.search_word(lanes, &mut words[lower.node(i)], i);
            }
        },
    );
    if LOWER {
        lower.append_elements(order);
    }
    if UPPER {
        lower.step_down_from(upper, 32);
    }
}
