//! BOJ 2346: pop a balloon, go as many balloons right or left as it says, and repeat.
//!
//! ```
//! assert_eq!(countout_balloons::order(&[3, 2, 1, -3, -1]), [1, 4, 5, 3, 2]);
//! ```

mod boj;
mod circle;
mod claims;
mod contenders;
mod floor;
mod problem;
mod story;
#[cfg(test)]
mod tests;
mod workloads;

use countout_study::{MAX_ELEMENTS, Uncounted};

/// The contenders, workloads and claims, for countout's own use.
#[doc(hidden)]
pub const STUDY: &boj::Balloons = &boj::Balloons;

/// The order in which balloons pop, numbered from 1, given the move that each holds.
/// Takes O(N log N).
///
/// # Panics
/// If a move is 0 or outside `-N..=N`, or if there are more than 10<sup>8</sup> balloons.
pub fn order(moves: &[i32]) -> Vec<u32> {
    let n = moves.len() as u64;
    assert!(n <= MAX_ELEMENTS, "there are more than 10^8 balloons");
    // No early exit, so that the check is vectorized.
    let valid =
        moves.iter().fold(true, |valid, by| valid & (by.unsigned_abs().wrapping_sub(1) < n as u32));
    assert!(valid, "a move is 0 or outside -N..=N");
    contenders::wide_tree::solve(moves, &mut Uncounted)
}
