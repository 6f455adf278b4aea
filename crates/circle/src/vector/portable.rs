//! Plain Rust, shaped so that the compiler turns it into SSE2 or NEON.

use super::lanes::{Lanes, Node16, Node32};

#[derive(Clone, Copy)]
pub(super) struct Portable;

const BYTE_ONES: u64 = 0x0101_0101_0101_0101;
const BYTE_TOPS: u64 = 0x8080_8080_8080_8080;

/// `[byte][rank]` is the position of that byte's set bit of that rank.
static BIT_OF_RANK: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut rank) = (byte, 0);
        while bits != 0 {
            table[byte][rank] = usize::trailing_zeros(bits) as u8;
            bits &= bits - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};

macro_rules! take {
    ($counts:expr, $key:expr, $lane:ty) => {{
        let mut above: $lane = 0;
        for count in &mut $counts {
            let is_above = <$lane>::from(*count > $key);
            above = above.wrapping_add(is_above);
            *count = count.wrapping_sub(is_above);
        }
        (above as u32, $counts[above as usize])
    }};
}

impl Lanes for Portable {
    #[inline(always)]
    fn take16(self, node: &mut Node16, key: i16) -> (u32, i16) {
        take!(node.0, key, i16)
    }

    #[inline(always)]
    fn take32(self, node: &mut Node32, key: i32) -> (u32, i32) {
        // For NEON, a node that may stay in registers is taken apart into 16 scalars.
        let node = if cfg!(target_arch = "aarch64") { std::hint::black_box(node) } else { node };
        take!(node.0, key, i32)
    }

    #[inline(always)]
    fn take_bit(self, word: &mut u64, rank: u32) -> u32 {
        let pairs = *word - (*word >> 1 & 0x5555_5555_5555_5555);
        let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        let bytes = (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        let running = bytes.wrapping_mul(BYTE_ONES);
        // Compares all eight running totals with the rank at once.
        let passed = ((u64::from(rank % 64) * BYTE_ONES) | BYTE_TOPS) - running;
        let shift = (!passed & BYTE_TOPS).trailing_zeros() & 56;
        let rank_in_byte = rank.wrapping_sub((running << 8 >> shift) as u32) % 8;
        let byte = (*word >> shift) as u8;
        let position = shift + u32::from(BIT_OF_RANK[usize::from(byte)][rank_in_byte as usize]);
        *word ^= 1 << position;
        position
    }

    #[inline(always)]
    fn prefetch<T: Clone>(self, slice: &[T], index: usize) {
        // Stable Rust has no portable prefetch, but a load that nothing waits for does the same.
        if let Some(value) = slice.get(index) {
            std::hint::black_box(value.clone());
        }
    }
}
