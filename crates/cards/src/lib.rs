//! BOJ 2164: of cards 1 to N, discard the top one, move the next to the bottom, and repeat.
//!
//! ```
//! assert_eq!(countout_cards::last_card(6), 4);
//! ```

mod boj;
mod claims;
mod contenders;
mod problem;
mod story;
#[cfg(test)]
mod tests;

use countout_study::Uncounted;

/// The contenders, workloads and claims, for countout's own use.
#[doc(hidden)]
pub const STUDY: &boj::Cards = &boj::Cards;

/// The card that is left of a deck of `n`. Takes O(1).
///
/// # Panics
/// If `n` is 0.
pub fn last_card(n: u64) -> u64 {
    assert!(n > 0, "a deck needs at least one card");
    contenders::closed_form::solve(&n, &mut Uncounted)
}
