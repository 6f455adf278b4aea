//! The wide tree: which kernel and depth serve which size.

mod chained;
mod guess;
mod levels;
mod pipelined;

use crate::vector::Path;
use chained::{Chained, SMALL, Small};
use levels::capacity;
use pipelined::Pipelined;

/// One bit per element of `1..=n`, under nodes that one vector comparison searches.
///
/// A rank is the number of smaller elements left. Draining takes O(n log n) time and, besides the
/// order that it returns, about `n / 6` bytes.
#[derive(Debug, Clone, Copy)]
pub struct WideTree {
    n: u32,
    path: Path,
}

/// Runs the kernel with as many high levels as `n` needs, fixed at compile time.
macro_rules! run_at_depth {
    ($tree:expr, $kernel:ident $fields:tt) => {
        match $tree.n {
            n if n <= capacity(1) => $tree.path.run($kernel::<_, 1> $fields),
            n if n <= capacity(2) => $tree.path.run($kernel::<_, 2> $fields),
            _ => $tree.path.run($kernel::<_, 3> $fields),
        }
    };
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
        let mut removed = vec![0; self.n as usize];
        let order = &mut removed[..];
        if self.n <= SMALL {
            self.path.run(Small { order, next_rank });
        } else if self.n <= capacity(0) {
            self.path.run(Chained::<_, 0> { order, lookups, next_rank });
        } else {
            run_at_depth!(self, Chained { order, lookups, next_rank });
        }
        removed
    }

    /// As [`drain_chained`](Self::drain_chained), and faster, for ranks that do not depend on
    /// which elements were removed.
    #[inline]
    pub fn drain_pipelined(self, mut next_rank: impl FnMut() -> u32) -> Vec<u32> {
        // The CPU overlaps shallow descents by itself.
        if self.n <= capacity(0) {
            return self.drain_chained(&[], move |_, _| next_rank());
        }
        let mut removed = vec![0; self.n as usize];
        let order = &mut removed[..];
        run_at_depth!(self, Pipelined { order, next_rank });
        removed
    }
}
