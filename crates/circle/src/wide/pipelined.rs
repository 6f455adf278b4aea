//! Ranks known in advance: they go down the tree in batches, several levels at work at once.

use super::levels::{Levels, Root, Spot, out_of};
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
        let (mut root, mut levels) = (Root::<HIGH>::new(), Levels::<HIGH>::new(left));
        let mut spots = [Spot { node: 0, rank: 0 }; BATCH];
        let (batches, tail) = order.as_chunks_mut::<BATCH>();
        let mut checked_rank = || {
            let rank = next_rank();
            assert!(rank < left, "the rank is past the last element");
            left -= 1;
            rank
        };
        for batch in batches {
            // The high levels keep a loop of their own: a fourth stage below runs out of registers.
            let mut in_registers = root.clone();
            for spot in &mut spots {
                *spot = levels.through_high(lanes, &mut in_registers, checked_rank());
            }
            root = in_registers;
            descend(lanes, &mut levels, &mut spots, batch);
        }
        for element in tail {
            let spot = levels.through_high(lanes, &mut root, checked_rank());
            let spot = levels.through_mid(lanes, spot);
            let spot = levels.through_low(lanes, spot);
            *element = out_of(lanes, &mut levels.words, spot);
        }
    }
}

/// From mid nodes to elements. Each turn of the main loop moves three different removals.
#[inline(always)]
fn descend<const HIGH: usize>(
    lanes: impl Lanes,
    levels: &mut Levels<HIGH>,
    spots: &mut [Spot; BATCH],
    elements: &mut [u32; BATCH],
) {
    for spot in &mut spots[..2 * LAG] {
        *spot = levels.through_mid(lanes, *spot);
    }
    for spot in &mut spots[..LAG] {
        *spot = levels.through_low(lanes, *spot);
    }
    for i in 0..BATCH - 2 * LAG {
        spots[i + 2 * LAG] = levels.through_mid(lanes, spots[i + 2 * LAG]);
        spots[i + LAG] = levels.through_low(lanes, spots[i + LAG]);
        if HIGH > 1 {
            // The words of a tree this deep have outgrown the second-level cache.
            lanes.prefetch(&levels.words, spots[i + LAG].node as usize);
        }
        elements[i] = out_of(lanes, &mut levels.words, spots[i]);
    }
    for spot in &mut spots[BATCH - LAG..] {
        *spot = levels.through_low(lanes, *spot);
    }
    for i in BATCH - 2 * LAG..BATCH {
        elements[i] = out_of(lanes, &mut levels.words, spots[i]);
    }
}
