use countout_circle::BlockedTree;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "blocked-tree",
    kind: Kind::Baseline,
    summary: "A binary tree of counts, descended without branches, over blocks of 64 people.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |circle| 60.0 * f64::from(circle.n),
};

pub(crate) fn solve(circle: &Circle, _: &mut impl Steps) -> Vec<u32> {
    let mut people = BlockedTree::new(circle.n);
    circle.count_out(|rank| people.remove(rank))
}
