//! The wide tree: which kernel and depth serve which size.

mod batch;
mod chained;
mod guess;
mod levels;
mod partitioned;
mod pipelined;
mod small;

use crate::vector::Path;
use chained::Chained;
use levels::capacity;
use partitioned::Partitioned;
use pipelined::Pipelined;
use small::{FewWords, ONE_NODE, OneNode};

/// One bit per element of `1..=n`, under nodes that one vector comparison searches.
///
/// A rank is the number of smaller elements left. Draining takes O(n log n) time and, besides the
/// order that it returns, about `n / 6` bytes.
#[derive(Debug, Clone, Copy)]
pub struct WideTree {
    n: u32,
    path: Path,
}

impl WideTree {
    /// Holds `1..=n`, on the [chosen](Path::chosen) path.
    ///
    /// # Panics
    /// If `n` is above 2<sup>28</sup>.
    #[inline]
    pub fn new(n: u32) -> Self {
        Self::on_path(n, Path::chosen())
    }

    /// As [`new`](Self::new), on the given path.
    #[inline]
    pub fn on_path(n: u32, path: Path) -> Self {
        assert!(n <= capacity(3), "a wide tree holds at most 2^28 elements");
        Self { n, path }
    }

    /// Removes every element, one at a time, and returns them in that order.
    ///
    /// `next_rank` gets the element removed last and the number left. If it reads
    /// `lookups[element - 1]`, pass that slice to have it prefetched; else pass an empty one.
    ///
    /// # Panics
    /// If a rank is not below the number left.
    #[inline]
    pub fn drain_chained(
        self,
        lookups: &[i32],
        next_rank: impl FnMut(Option<u32>, u32) -> u32,
    ) -> Vec<u32> {
        let Self { n, path } = self;
        match n {
            ..=ONE_NODE if lookups.is_empty() => self.drain_small::<false>(next_rank),
            ..=ONE_NODE => self.drain_small::<true>(next_rank),
            _ if n <= capacity(0) => path.run(Chained::<_, 0> { n, lookups, next_rank }),
            _ if n <= capacity(1) => path.run(Chained::<_, 1> { n, lookups, next_rank }),
            _ if n <= capacity(2) => path.run(Chained::<_, 2> { n, lookups, next_rank }),
            _ => path.run(Chained::<_, 3> { n, lookups, next_rank }),
        }
    }

    /// As [`drain_chained`](Self::drain_chained), and faster, for ranks that do not depend on
    /// which elements were removed. Above 2<sup>20</sup> elements it also queues ranks, in about
    /// `n / 8` more bytes, or a few times `n` if they bunch together.
    #[inline]
    pub fn drain_pipelined(self, mut next_rank: impl FnMut() -> u32) -> Vec<u32> {
        let Self { n, path } = self;
        match n {
            // The CPU overlaps shallow descents by itself.
            ..=ONE_NODE => self.drain_small::<false>(move |_, _| next_rank()),
            _ if n <= capacity(0) => path.run(Pipelined::<_, 0> { n, next_rank }),
            _ if n <= capacity(1) => path.run(Pipelined::<_, 1> { n, next_rank }),
            _ => path.run(Partitioned { n, next_rank }),
        }
    }

    #[inline]
    fn drain_small<const CHAINED: bool>(
        self,
        next_rank: impl FnMut(Option<u32>, u32) -> u32,
    ) -> Vec<u32> {
        let Self { n, path } = self;
        match n {
            ..=64 => path.run(FewWords::<_, 1> { n, next_rank }),
            65..=128 => path.run(FewWords::<_, 2> { n, next_rank }),
            129..=256 => path.run(FewWords::<_, 4> { n, next_rank }),
            257..=1024 => path.run(OneNode::<_, true, CHAINED> { n, next_rank }),
            _ => path.run(OneNode::<_, false, CHAINED> { n, next_rank }),
        }
    }
}
