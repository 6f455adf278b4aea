//! Circles small enough for the whole tree to live in registers and on the stack.

use std::hint::{black_box, select_unpredictable};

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
/// `CHAINED` says that each rank waits for the element before it.
pub(super) struct OneNode<F, const HALF: bool, const CHAINED: bool> {
    pub(super) n: u32,
    pub(super) next_rank: F,
}

impl<F: FnMut(Option<u32>, u32) -> u32, const HALF: bool, const CHAINED: bool> Kernel
    for OneNode<F, HALF, CHAINED>
{
    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Vec<u32> {
        let (mut root, mut words) = (FULL_LOW, [u64::MAX; 32]);
        let mut streak = Streak::default();
        chain(
            self.n,
            self.next_rank,
            #[inline(always)]
            |rank, _| {
                let rank = rank as i16;
                let mut found = match HALF {
                    true => lanes.take16_from_half(&mut root, rank),
                    false => lanes.take16(&mut root, rank),
                };
                if CHAINED {
                    found = streak.sooner(found);
                }
                let (lane, before) = found;
                out_of(
                    lanes,
                    &mut words,
                    Cursor { node: 31 - lane, rank: rank.wrapping_sub(before) },
                )
            },
        )
    }
}

/// Short moves stay in one word for many removals.
#[derive(Default)]
struct Streak {
    /// The last searches' lanes plus one, a byte each.
    lanes: u32,
    last: (u32, i16),
}

impl Streak {
    /// Returns what the search found. In a streak that equals what it found last time, which a
    /// predicted branch lets the CPU use without waiting for the search. Random ranks make a streak of
    /// three too rarely to spoil the prediction.
    #[inline(always)]
    fn sooner(&mut self, found: (u32, i16)) -> (u32, i16) {
        self.lanes = self.lanes << 8 | (found.0 + 1);
        if self.lanes as u16 == (self.lanes >> 8) as u16 {
            // Keeps this a branch: a conditional move would wait.
            black_box(());
        } else {
            self.last = found;
        }
        self.last
    }
}
