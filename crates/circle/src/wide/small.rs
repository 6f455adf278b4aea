//! Circles small enough for the whole tree to live in registers and on the stack.

use std::hint::select_unpredictable;

use super::chained::chain;
use super::levels::{Cursor, FULL_LOW, LOW_BITS, out_of};
use crate::vector::{Kernel, Lanes};

/// The most elements that `OneNode` holds.
pub(super) const ONE_NODE: u32 = 1 << LOW_BITS;

/// Up to 64 × `WORDS` elements. A few scalar comparisons are quicker than the trip to a vector
/// register and back.
pub(super) struct FewWords<F, const WORDS: usize> {
    pub(super) n: u32,
    pub(super) next_rank: F,
}

impl<F: FnMut(Option<u32>, u32) -> u32, const WORDS: usize> Kernel for FewWords<F, WORDS> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Vec<u32> {
        let mut words = [u64::MAX; WORDS];
        let mut left_before: [u32; WORDS] = std::array::from_fn(|word| 64 * word as u32);
        chain(
            self.n,
            self.next_rank,
            #[inline(always)]
            |rank, _| {
                let (mut word, mut rank_in_word) = (0, rank);
                for before in &mut left_before[1..] {
                    let (beyond, is_earlier) = rank.overflowing_sub(*before);
                    rank_in_word = select_unpredictable(is_earlier, rank_in_word, beyond);
                    word += u32::from(!is_earlier);
                    *before -= u32::from(is_earlier);
                }
                word * 64 + 1 + lanes.take_bit(&mut words[word as usize], rank_in_word)
            },
        )
    }
}

/// One low node and its words. Up to half of `ONE_NODE`, only half of the node is searched.
pub(super) struct OneNode<F, const HALF: bool> {
    pub(super) n: u32,
    pub(super) next_rank: F,
}

impl<F: FnMut(Option<u32>, u32) -> u32, const HALF: bool> Kernel for OneNode<F, HALF> {
    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Vec<u32> {
        let (mut root, mut words) = (FULL_LOW, [u64::MAX; 32]);
        chain(
            self.n,
            self.next_rank,
            #[inline(always)]
            |rank, _| {
                let rank = rank as i16;
                let (lane, before) = match HALF {
                    true => lanes.take16_from_half(&mut root, rank),
                    false => lanes.take16(&mut root, rank),
                };
                out_of(
                    lanes,
                    &mut words,
                    Cursor { node: 31 - lane, rank: rank.wrapping_sub(before) },
                )
            },
        )
    }
}
