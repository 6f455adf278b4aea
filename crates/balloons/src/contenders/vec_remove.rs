use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::pop_all;

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "vec-remove",
    kind: Kind::Baseline,
    summary: "Index arithmetic and Vec::remove.",
    complexity: Complexity::QUADRATIC,
    steps: Some("element shifts"),
    rough_ns: |moves| 0.02 * (moves.len() as f64).powi(2),
};

pub(crate) fn solve(moves: &[i32], steps: &mut impl Steps) -> Vec<u32> {
    let mut circle: Vec<u32> = (1..=moves.len() as u32).collect();
    pop_all(moves, |rank| {
        steps.add((circle.len() - 1 - rank as usize) as u64);
        circle.remove(rank as usize)
    })
}
