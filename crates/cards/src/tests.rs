use countout_study::{Problem, Random, StepCount};

use crate::boj::Cards;
use crate::contenders::{halving, stack_insert};
use crate::last_card;

/// The statement, word for word.
fn by_hand(n: u64) -> u64 {
    let mut deck: Vec<u64> = (1..=n).collect();
    while deck.len() > 1 {
        deck.remove(0);
        deck.rotate_left(1);
    }
    deck[0]
}

#[test]
fn every_contender_follows_the_statement() {
    let mut random = Random::new(2164, 0, 0);
    let larger = std::iter::repeat_with(|| u64::from(random.below(6000)) + 1).take(40);
    for n in (1..=520).chain(larger) {
        let expected = by_hand(n);
        assert_eq!((Cards::reference(&n), last_card(n)), (expected, expected), "{n}");
        for contender in Cards::CONTENDERS {
            assert_eq!((contender.solve)(&n), expected, "{} {n}", contender.about.name);
        }
    }
}

#[test]
fn the_formula_covers_all_of_u64() {
    assert_eq!(last_card(499_999), 475_710);
    assert_eq!(last_card(1 << 63), 1 << 63);
    assert_eq!(last_card((1 << 63) + 1), 2);
    assert_eq!(last_card(u64::MAX), u64::MAX - 1);
}

#[test]
fn the_stack_shifts_as_the_articles_does() {
    let mut steps = StepCount::default();
    stack_insert::solve(&1000, &mut steps);
    assert_eq!(steps.0, 498_501);
}

#[test]
fn halving_visits_every_index() {
    let steps_for = |n| {
        let mut steps = StepCount::default();
        halving::solve(&n, &mut steps);
        steps.0
    };
    assert_eq!(steps_for(16), 16 + 8 + 4 + 2);
    // After the pass over seven, two cards shift.
    assert_eq!(steps_for(7), 7 + 2 + 3);
}
