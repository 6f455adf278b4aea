//! The few operations that differ by instruction set.

/// 32 descending 16-bit counts in one cache line.
#[derive(Debug, Clone)]
#[repr(align(64))]
pub(crate) struct Node16(pub(crate) [i16; 32]);

/// 16 descending 32-bit counts in one cache line.
#[derive(Debug, Clone)]
#[repr(align(64))]
pub(crate) struct Node32(pub(crate) [i32; 16]);

/// Every method is memory-safe for any argument.
pub(crate) trait Lanes: Copy {
    /// Takes one from each count above `key`. Returns how many those were, and the next count.
    /// Panics if all are above it.
    fn take16(self, node: &mut Node16, key: i16) -> (u32, i16);
    /// As `take16`, where the first 16 counts are known to be above `key`. Those may stay as they are.
    #[inline(always)]
    fn take16_from_half(self, node: &mut Node16, key: i16) -> (u32, i16) {
        self.take16(node, key)
    }
    /// As `take16`.
    fn take32(self, node: &mut Node32, key: i32) -> (u32, i32);
    /// Clears the set bit that has `rank` set bits below it, and returns its position.
    fn take_bit(self, word: &mut u64, rank: u32) -> u32;
    /// Hints that `slice[index]` is about to be read. The index may be out of bounds.
    fn prefetch<T: Clone>(self, slice: &[T], index: usize);
}

/// A drain, compiled once per instruction set. Mark `run` `#[inline(always)]`: only code inlined
/// into the `target_feature` function gets the vector instructions inlined in turn.
pub(crate) trait Kernel {
    fn run(self, lanes: impl Lanes) -> Vec<u32>;
}
