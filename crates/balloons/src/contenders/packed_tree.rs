use countout_circle::PackedTree;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::pop_all;

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "packed-tree",
    kind: Kind::Baseline,
    summary: "A 16-way tree of counts in plain loops, over words that each list 16 balloons.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |moves| 90.0 * moves.len() as f64,
};

pub(crate) fn solve(moves: &[i32], _: &mut impl Steps) -> Vec<u32> {
    let mut circle = PackedTree::new(moves.len() as u32);
    pop_all(moves, |rank| circle.remove(rank))
}
