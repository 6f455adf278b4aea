//! The few operations that differ by instruction set, and the choice between them.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;

use std::sync::OnceLock;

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

/// An instruction set that this CPU has.
#[derive(Debug, Clone, Copy)]
pub struct Path(Choice);

#[derive(Debug, Clone, Copy)]
enum Choice {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Path {
    /// Every path that this CPU can run, from the portable one to the fastest.
    pub fn available() -> Vec<Self> {
        let paths = [Self(Choice::Portable)].into_iter();
        #[cfg(target_arch = "x86_64")]
        let paths = paths.chain(avx2::Avx2::variants().map(|avx2| Self(Choice::Avx2(avx2))));
        paths.collect()
    }

    /// The path of this [name](Self::name), if this CPU can run it.
    pub fn named(name: &str) -> Option<Self> {
        Self::available().into_iter().find(|path| path.name() == name)
    }

    /// The portable path if `COUNTOUT_PORTABLE` is set and not empty or `0`. Otherwise the one
    /// that `COUNTOUT_VECTOR_PATH` names, if this CPU can run it, or else the fastest.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Path> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let forced = std::env::var_os("COUNTOUT_PORTABLE");
            let forced = forced.is_some_and(|value| !value.is_empty() && value != "0");
            let name = std::env::var("COUNTOUT_VECTOR_PATH").unwrap_or_default();
            let wanted = Self::named(name.trim()).or_else(|| Self::available().pop());
            wanted.filter(|_| !forced).unwrap_or(Self(Choice::Portable))
        })
    }

    /// `portable`, `avx2`, or `avx2-no-pdep` on CPUs whose `pdep` is slow.
    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(avx2) => avx2.name(),
        }
    }

    #[inline(always)]
    pub(crate) fn run(self, kernel: impl Kernel) -> Vec<u32> {
        match self.0 {
            Choice::Portable => kernel.run(portable::Portable),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(avx2) => avx2.run(kernel),
        }
    }
}
