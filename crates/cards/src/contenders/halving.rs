use countout_study::{About, Complexity, Kind, Steps};

pub(crate) const ABOUT: About<u64> = About {
    name: "halving",
    kind: Kind::Fix,
    summary: "Each pass copies every second card to a new list.",
    complexity: Complexity::LINEAR,
    steps: Some("element copies"),
    rough_ns: |&n| 2.0 * n as f64,
};

pub(crate) fn solve(&n: &u64, steps: &mut impl Steps) -> u64 {
    last_of((1..=n as u32).collect(), steps).into()
}

fn last_of(cards: Vec<u32>, steps: &mut impl Steps) -> u32 {
    if let [last] = cards[..] {
        return last;
    }
    let mut kept = Vec::new();
    for pair in cards.chunks_exact(2) {
        kept.push(pair[1]);
        steps.add(1);
    }
    if cards.len() % 2 == 1 {
        // The odd card out is discarded, and the card after it goes to the bottom.
        let first = kept.remove(0);
        kept.push(first);
        steps.add(kept.len() as u64);
    }
    last_of(kept, steps)
}
