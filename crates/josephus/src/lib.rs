//! BOJ 11866, 1158 and 1168: of N people in a circle, every K-th leaves.
//!
//! ```
//! assert_eq!(countout_josephus::order(7, 3), [3, 6, 2, 7, 5, 1, 4]);
//! ```

mod boj;
mod circle;
mod claims;
mod contenders;
mod laps;
mod problem;
mod ranks;
mod repeating;
mod story;
#[cfg(test)]
mod tests;

use countout_study::{MAX_ELEMENTS, Uncounted};

/// The contenders, workloads and claims, for countout's own use.
#[doc(hidden)]
pub const STUDY: &boj::Josephus = &boj::Josephus;

/// The order in which people 1 to `n` leave. `k` may exceed `n`. Takes O(n log n).
///
/// # Panics
/// If `k` is 0 or `n` is above 10<sup>8</sup>.
pub fn order(n: u32, k: u64) -> Vec<u32> {
    assert!(k > 0, "k must be at least 1");
    assert!(u64::from(n) <= MAX_ELEMENTS, "there are more than 10^8 people");
    contenders::tuned::solve(&circle::Circle { n, k }, &mut Uncounted)
}
