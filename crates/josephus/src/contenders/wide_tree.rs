use countout_circle::WideTree;
use countout_study::{About, Complexity, Kind, Steps};

use crate::circle::Circle;
use crate::ranks::Ranks;

pub(crate) const ABOUT: About<Circle> = About {
    name: "wide-tree",
    kind: Kind::Optimized,
    summary: "One bit per person under wide vector-searched nodes, one descent at a time.",
    complexity: Complexity::N_LOG_N,
    steps: None,
    rough_ns: |circle| 20.0 * f64::from(circle.n),
};

pub(crate) fn solve(circle: &Circle, _: &mut impl Steps) -> Vec<u32> {
    let mut ranks = Ranks::new(circle, 0);
    WideTree::new(circle.n).drain_chained(&[], move |_, _| ranks.advance())
}
