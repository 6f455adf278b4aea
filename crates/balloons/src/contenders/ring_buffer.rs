use std::collections::VecDeque;

use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::total_distance;

pub(crate) const ABOUT: About<Vec<i32>> = About {
    name: "ring-buffer",
    kind: Kind::Baseline,
    summary: "The full rotations on a VecDeque: only the container changes.",
    complexity: Complexity::QUADRATIC,
    steps: Some("rotations"),
    rough_ns: |moves| 1.5 * total_distance(moves),
};

pub(crate) fn solve(moves: &[i32], steps: &mut impl Steps) -> Vec<u32> {
    let mut circle: VecDeque<(u32, i32)> = (1..).zip(moves.iter().copied()).collect();
    let mut order = Vec::with_capacity(moves.len());
    while let Some((number, by)) = circle.pop_front() {
        order.push(number);
        if circle.is_empty() {
            break;
        }
        let rotations = by.unsigned_abs() - u32::from(by > 0);
        steps.add(rotations.into());
        if by > 0 {
            for _ in 0..rotations {
                if let Some(balloon) = circle.pop_front() {
                    circle.push_back(balloon);
                }
            }
        } else {
            for _ in 0..rotations {
                if let Some(balloon) = circle.pop_back() {
                    circle.push_front(balloon);
                }
            }
        }
    }
    order
}
