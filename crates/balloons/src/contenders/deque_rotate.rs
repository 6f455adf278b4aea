use std::collections::VecDeque;

use countout_study::{About, Complexity, Kind, Steps};

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "deque-rotate",
    kind: Kind::Baseline,
    summary: "VecDeque::rotate_left by each move, modulo the balloons left.",
    complexity: Complexity::QUADRATIC,
    steps: Some("element moves"),
    rough_ns: |moves| 0.008 * (moves.len() as f64).powi(2),
};

pub(crate) fn solve(moves: &[i32], steps: &mut impl Steps) -> Vec<u32> {
    let mut circle: VecDeque<u32> = (1..=moves.len() as u32).collect();
    let mut order = Vec::with_capacity(moves.len());
    while let Some(number) = circle.pop_front() {
        order.push(number);
        if circle.is_empty() {
            break;
        }
        let by = moves[number as usize - 1];
        let by = (by - i32::from(by > 0)).rem_euclid(circle.len() as i32) as usize;
        // It goes the shorter way round, so a move to the left needs no rotate_right.
        steps.add(by.min(circle.len() - by) as u64);
        circle.rotate_left(by);
    }
    order
}
