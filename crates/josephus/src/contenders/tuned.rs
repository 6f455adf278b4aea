use countout_circle::WideTree;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;
use crate::laps;
use crate::ranks::Ranks;

pub(crate) const ABOUT: About<Circle> = About {
    name: "tuned",
    kind: Kind::Optimized,
    summary: "For small K, laps round an array, the first ones by repeating a pattern; \
        otherwise the wide tree, in batches.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |circle| 8.0 * f64::from(circle.n),
};

pub(crate) fn solve(circle: &Circle, _: &mut impl Steps) -> Vec<u32> {
    if circle.k == 1 {
        (1..circle.n + 1).collect()
    } else if circle.k <= largest_k_for_laps(circle.n) {
        laps::order(circle)
    } else {
        let mut ranks = Ranks::new(circle, 0);
        WideTree::new(circle.n).drain_pipelined(move || ranks.advance())
    }
}

/// Laps copy K − 1 people per removal, while the tree's cost depends only on its depth.
pub(crate) fn largest_k_for_laps(n: u32) -> u64 {
    match n {
        0..128 => 1,
        128..=2048 => u64::from(n / 40).min(16),
        2049..=0x10_0000 => 32,
        _ => 64,
    }
}
