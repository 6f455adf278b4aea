use countout_circle::WideTree;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;
use crate::laps;
use crate::ranks::Ranks;

pub(crate) const ABOUT: About<Circle> = About {
    name: "tuned",
    kind: Kind::Optimized,
    summary: "Laps round an array for small K; otherwise the wide tree, in pipelined batches.",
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
        0..64 => 1,
        64..=2048 => u64::from(n / 20).min(16),
        _ => 48,
    }
}
