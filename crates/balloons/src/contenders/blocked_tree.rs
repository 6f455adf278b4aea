use countout_circle::BlockedTree;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::pop_all;

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "blocked-tree",
    kind: Kind::Baseline,
    summary: "A binary tree of counts, descended without branches, over blocks of 64 balloons.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |moves| 90.0 * moves.len() as f64,
};

pub(crate) fn solve(moves: &[i32], _: &mut impl Steps) -> Vec<u32> {
    let mut circle = BlockedTree::new(moves.len() as u32);
    pop_all(moves, |rank| circle.remove(rank))
}
