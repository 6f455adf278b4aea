//! Structures that start with `1..=n` and remove the r-th of those left.
//!
//! ```
//! use countout_circle::{Fenwick, WideTree};
//!
//! let mut fenwick = Fenwick::new(5);
//! assert_eq!([2, 2, 0].map(|rank| fenwick.remove(rank)), [3, 4, 1]);
//!
//! let mut ranks = [2, 2, 0, 1, 0].into_iter();
//! let order = WideTree::new(5).drain_pipelined(|| ranks.next().unwrap());
//! assert_eq!(order, [3, 4, 1, 5, 2]);
//! ```

mod blocked;
mod count_tree;
mod fenwick;
mod packed;
mod vector;
mod wide;

pub use blocked::BlockedTree;
pub use count_tree::CountTree;
pub use fenwick::Fenwick;
pub use packed::PackedTree;
pub use vector::Path;
pub use wide::WideTree;

// A move of the workspace rebuilds this crate and all above it; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("COUNTOUT_WORKSPACE");

/// The baselines' trees as a report shows them: each contender's name, a title and the code.
#[doc(hidden)]
pub const LISTINGS: [(&str, &str, &str); 3] = [
    ("fenwick", "the Fenwick tree", include_str!("fenwick.rs")),
    ("blocked-tree", "the blocked tree", include_str!("blocked.rs")),
    ("packed-tree", "the packed tree", include_str!("packed.rs")),
];
