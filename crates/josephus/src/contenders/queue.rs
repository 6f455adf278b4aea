use std::collections::VecDeque;

use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "queue",
    kind: Kind::Baseline,
    summary: "A VecDeque, rotated one person at a time, K − 1 times per removal.",
    complexity: Complexity::new(1, 1, 0),
    steps: Some("rotations"),
    rough_ns: |circle| 1.5 * circle.counts(),
};

pub(crate) fn solve(&Circle { n, k }: &Circle, steps: &mut impl Steps) -> Vec<u32> {
    let mut queue: VecDeque<u32> = (1..=n).collect();
    let mut order = Vec::with_capacity(n as usize);
    while !queue.is_empty() {
        steps.add(k - 1);
        for _ in 1..k {
            if let Some(person) = queue.pop_front() {
                queue.push_back(person);
            }
        }
        order.extend(queue.pop_front());
    }
    order
}
