use countout_circle::Fenwick;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::pop_all;

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "fenwick",
    kind: Kind::Baseline,
    summary: "A Fenwick tree, built in O(N); one descent both finds and removes.",
    complexity: Complexity::N_LOG_N,
    steps: Some("tree levels"),
    rough_ns: |moves| 200.0 * moves.len() as f64,
};

pub(crate) fn solve(moves: &[i32], steps: &mut impl Steps) -> Vec<u32> {
    let mut circle = Fenwick::new(moves.len() as u32);
    pop_all(moves, |rank| {
        steps.add(circle.depth());
        circle.remove(rank)
    })
}
