use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::pop_all;

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "indexset",
    kind: Kind::Baseline,
    summary: "The indexset crate's B-tree and its pop_index.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |moves| 250.0 * moves.len() as f64,
};

pub(crate) fn solve(moves: &[i32], _: &mut impl Steps) -> Vec<u32> {
    let mut circle: indexset::BTreeSet<u32> = (1..=moves.len() as u32).collect();
    pop_all(moves, |rank| circle.pop_index(rank as usize))
}
