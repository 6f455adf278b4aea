use countout_study::{About, Complexity, Kind, Steps};

pub(crate) const ABOUT: About<u64> = About {
    name: "halving",
    kind: Kind::Fix,
    summary: "Each pass visits every card, and copies every second one to a new list.",
    complexity: Complexity::LINEAR,
    steps: Some("visits and shifts"),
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
    for (index, &card) in cards.iter().enumerate() {
        steps.add(1);
        // Positions count from 1, so the even ones have odd indices.
        if index % 2 == 1 {
            kept.push(card);
        }
    }
    if cards.len() % 2 == 1 {
        // The odd card out is discarded, and the card after it goes to the bottom.
        let first = kept.remove(0);
        kept.push(first);
        steps.add(kept.len() as u64 - 1);
    }
    last_of(kept, steps)
}
