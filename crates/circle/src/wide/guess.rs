//! Guesses where a rank lies, long before the descent knows. A wrong guess only costs time.

use super::levels::{Cursor, LOW_BITS, Levels, Root, WORD_BITS};
use crate::vector::Lanes;

const FRACTION_BITS: u32 = 16;
/// Around the guessed index, one offset per cache line of 32-bit values, the likeliest first.
const PREFETCHED: [isize; 5] = [0, -16, 16, -32, 32];

/// The mean distance between the elements left, in fixed point.
#[inline(always)]
pub(super) fn spacing(n: u32, left: u32) -> i64 {
    ((u64::from(n) << FRACTION_BITS) / u64::from(left)) as i64
}

/// Assumes even spacing, corrects that by the exact count at the nearest low node, and fetches
/// what lies there. Returns the low node, with the rank that is exact if the node is right.
#[inline(always)]
pub(super) fn guess_and_prefetch<const HIGH: usize>(
    lanes: impl Lanes,
    root: &Root<HIGH>,
    levels: &Levels<HIGH>,
    lookups: &[i32],
    rank: u32,
    spacing: i64,
) -> Option<Cursor> {
    let shift = LOW_BITS + FRACTION_BITS;
    let nearest = (i64::from(rank) * spacing + (1 << (shift - 1))) >> shift;
    for low_node in [nearest, nearest - 1] {
        lanes.prefetch(&levels.low, low_node as usize);
    }
    let beyond = i64::from(rank) - i64::from(levels.left_before(root, nearest as usize)?);
    let index = ((nearest << LOW_BITS) + (beyond.wrapping_mul(spacing) >> FRACTION_BITS)) as usize;
    for offset in PREFETCHED {
        lanes.prefetch(lookups, index.wrapping_add_signed(offset));
    }
    lanes.prefetch(&levels.words, index >> WORD_BITS);
    let node = index >> LOW_BITS;
    let before = levels.left_before(root, node)?;
    Some(Cursor { node: node as u32, rank: (rank as i32 - before) as i16 })
}
