use countout_study::{About, Complexity, Kind, Steps};

pub(crate) const ABOUT: About<u64> = About {
    name: "closed-form",
    kind: Kind::Optimized,
    summary: "Twice the distance from N down to the highest power of two below it.",
    complexity: Complexity::CONSTANT,
    steps: None,
    rough_ns: |_| 2.0,
};

/// A deck of 2^m cards ends on its bottom card. A larger one shrinks to 2^m in N − 2^m turns of
/// two cards each, and the card moved last is then at the bottom.
pub(crate) fn solve(&n: &u64, _: &mut impl Steps) -> u64 {
    match (n - 1).checked_ilog2() {
        Some(m) => 2 * (n - (1 << m)),
        None => 1,
    }
}
