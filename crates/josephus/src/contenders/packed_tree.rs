use countout_circle::PackedTree;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;

pub(crate) const ABOUT: About<Circle> = About {
    name: "packed-tree",
    kind: Kind::Baseline,
    summary: "A 16-way tree of counts in plain loops; 256 ranks go down it a level at a time.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |circle| 20.0 * f64::from(circle.n),
};

pub(crate) fn solve(circle: &Circle, _: &mut impl Steps) -> Vec<u32> {
    let mut order = circle.count_out(|rank| rank);
    PackedTree::new(circle.n).remove_all(&mut order);
    order
}
