use std::collections::VecDeque;

use countout_study::{About, Complexity, Kind, Steps};

pub(crate) const ABOUT: About<u64> = About {
    name: "queue",
    kind: Kind::Baseline,
    summary: "A VecDeque: pop, pop, push.",
    complexity: Complexity::LINEAR,
    steps: Some("rotations"),
    rough_ns: |&n| 2.0 * n as f64,
};

pub(crate) fn solve(&n: &u64, steps: &mut impl Steps) -> u64 {
    let mut deck: VecDeque<u32> = (1..=n as u32).collect();
    while deck.len() > 1 {
        deck.pop_front();
        if let Some(kept) = deck.pop_front() {
            deck.push_back(kept);
            steps.add(1);
        }
    }
    deck[0].into()
}
