use std::collections::VecDeque;

use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "deque-rotate",
    kind: Kind::Baseline,
    summary: "VecDeque::rotate_left by K − 1, modulo the people left.",
    complexity: Complexity::new(1, 1, 0),
    steps: Some("element moves"),
    rough_ns: |circle| {
        let n = f64::from(circle.n);
        10.0 * n + 0.06 * circle.counts().min(n * n / 8.0)
    },
};

pub(crate) fn solve(&Circle { n, k }: &Circle, steps: &mut impl Steps) -> Vec<u32> {
    let mut queue: VecDeque<u32> = (1..=n).collect();
    let mut order = Vec::with_capacity(n as usize);
    while !queue.is_empty() {
        let by = ((k - 1) % queue.len() as u64) as usize;
        // It goes the shorter way round.
        steps.add(by.min(queue.len() - by) as u64);
        queue.rotate_left(by);
        order.extend(queue.pop_front());
    }
    order
}
