use countout_circle::Fenwick;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "fenwick",
    kind: Kind::Baseline,
    summary: "A Fenwick tree, built in O(N); one descent both finds and removes.",
    complexity: Complexity::N_LOG_N,
    steps: Some("tree levels"),
    rough_ns: |circle| 150.0 * f64::from(circle.n),
};

pub(crate) fn solve(circle: &Circle, steps: &mut impl Steps) -> Vec<u32> {
    let mut people = Fenwick::new(circle.n);
    circle.count_out(|rank| {
        steps.add(people.depth());
        people.remove(rank)
    })
}
