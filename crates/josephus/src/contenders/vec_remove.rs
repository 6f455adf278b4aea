use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "vec-remove",
    kind: Kind::Baseline,
    summary: "Index arithmetic and Vec::remove.",
    complexity: Complexity::QUADRATIC,
    steps: Some("element shifts"),
    rough_ns: |circle| 0.02 * f64::from(circle.n).powi(2),
};

pub(crate) fn solve(circle: &Circle, steps: &mut impl Steps) -> Vec<u32> {
    let mut people: Vec<u32> = (1..=circle.n).collect();
    circle.count_out(|rank| {
        steps.add((people.len() - 1 - rank as usize) as u64);
        people.remove(rank as usize)
    })
}
