//! Each rank depends on the element removed before it, so what counts is latency.

use std::hint::black_box;

use super::guess::{guess_and_prefetch, spacing};
use super::levels::{FULL_LOW, LOW_BITS, Levels, Root, Spot, out_of, through};
use crate::vector::{Kernel, Lanes};

/// The most elements that `Small` holds.
pub(super) const SMALL: u32 = 1 << LOW_BITS;

/// One low node and its words, on the stack.
pub(super) struct Small<'a, F> {
    pub(super) order: &'a mut [u32],
    pub(super) next_rank: F,
}

impl<F: FnMut(Option<u32>, u32) -> u32> Kernel for Small<'_, F> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) {
        let (mut root, mut words) = (FULL_LOW, [u64::MAX; 32]);
        chain(
            self.order,
            self.next_rank,
            #[inline(always)]
            |rank, _| {
                out_of(
                    lanes,
                    &mut words,
                    through(lanes, &mut root, Spot { node: 0, rank: rank as i16 }),
                )
            },
        );
    }
}

pub(super) struct Chained<'a, F, const HIGH: usize> {
    pub(super) order: &'a mut [u32],
    pub(super) lookups: &'a [i32],
    pub(super) next_rank: F,
}

impl<F: FnMut(Option<u32>, u32) -> u32, const HIGH: usize> Kernel for Chained<'_, F, HIGH> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) {
        let Self { order, lookups, next_rank } = self;
        let n = order.len() as u32;
        let (mut root, mut levels) = (Root::<HIGH>::new(), Levels::<HIGH>::new(n));
        chain(
            order,
            next_rank,
            #[inline(always)]
            |rank, left| {
                // Guessing pays only where the lookups miss the cache.
                let guess = if HIGH > 0 && !lookups.is_empty() {
                    guess_and_prefetch(lanes, &root, &levels, lookups, rank, spacing(n, left))
                } else {
                    None
                };
                let spot = levels.through_high(lanes, &mut root, rank);
                let mut spot = levels.through_mid(lanes, spot);
                if let Some(guess) = guess {
                    // A right guess equals `spot` but is ready sooner, and a predicted branch lets the
                    // CPU go on with it at once. `black_box` keeps the compiler from merging the two.
                    if black_box(spot.node ^ guess.node) == 0 {
                        spot = guess;
                    } else {
                        black_box(());
                    }
                }
                let spot = levels.through_low(lanes, spot);
                out_of(lanes, &mut levels.words, spot)
            },
        );
    }
}

#[inline(always)]
fn chain(
    order: &mut [u32],
    mut next_rank: impl FnMut(Option<u32>, u32) -> u32,
    mut remove: impl FnMut(u32, u32) -> u32,
) {
    let mut left = order.len() as u32;
    let mut last = None;
    for slot in order {
        let rank = next_rank(last, left);
        assert!(rank < left, "the rank is past the last element");
        *slot = remove(rank, left);
        last = Some(*slot);
        left -= 1;
    }
}
