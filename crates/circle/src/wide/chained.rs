//! Each rank depends on the element removed before it, so what counts is latency.

use std::hint::black_box;

use super::guess::{guess_and_prefetch, spacing};
use super::levels::{Levels, Root, out_of};
use crate::vector::{Kernel, Lanes};

pub(super) struct Chained<'a, F, const HIGH: usize> {
    pub(super) n: u32,
    pub(super) lookups: &'a [i32],
    pub(super) next_rank: F,
}

impl<F: FnMut(Option<u32>, u32) -> u32, const HIGH: usize> Kernel for Chained<'_, F, HIGH> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Vec<u32> {
        let Self { n, lookups, next_rank } = self;
        let (mut root, mut levels) = (Root::<HIGH>::new(), Levels::<HIGH>::new(n));
        chain(
            n,
            next_rank,
            #[inline(always)]
            |rank, left| {
                // Guessing pays only where the lookups miss the cache.
                let guess = if HIGH > 0 && !lookups.is_empty() {
                    guess_and_prefetch(lanes, &root, &levels, lookups, rank, spacing(n, left))
                } else {
                    None
                };
                let cursor = levels.through_high(lanes, &mut root, rank);
                let mut cursor = levels.through_mid(lanes, cursor);
                if let Some(guess) = guess {
                    // A right guess equals `cursor` but is ready sooner, and a predicted branch lets the
                    // CPU go on with it at once. `black_box` keeps the compiler from merging the two.
                    if black_box(cursor.node ^ guess.node) == 0 {
                        cursor = guess;
                    } else {
                        black_box(());
                    }
                }
                let cursor = levels.through_low(lanes, cursor);
                out_of(lanes, &mut levels.words, cursor)
            },
        )
    }
}

/// Drains `n` elements. `remove` gets each rank and the number left.
#[inline(always)]
pub(super) fn chain(
    n: u32,
    mut next_rank: impl FnMut(Option<u32>, u32) -> u32,
    mut remove: impl FnMut(u32, u32) -> u32,
) -> Vec<u32> {
    // Not `vec![0; n]`: `calloc` bypasses glibc's fast cache of small blocks.
    let mut order = Vec::with_capacity(n as usize);
    order.resize(n as usize, 1);
    let mut left = n;
    let mut last = None;
    for slot in &mut order {
        let rank = next_rank(last, left);
        assert!(rank < left, "the rank is past the last element");
        *slot = remove(rank, left);
        last = Some(*slot);
        left -= 1;
    }
    order
}
