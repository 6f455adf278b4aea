use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "indexset",
    kind: Kind::Baseline,
    summary: "The indexset crate's B-tree and its pop_index.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |circle| 200.0 * f64::from(circle.n),
};

pub(crate) fn solve(circle: &Circle, _: &mut impl Steps) -> Vec<u32> {
    let mut people: indexset::BTreeSet<u32> = (1..=circle.n).collect();
    circle.count_out(|rank| people.pop_index(rank as usize))
}
