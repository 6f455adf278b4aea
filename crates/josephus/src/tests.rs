use countout_study::{Problem, Random, StepCount};

use crate::boj::Josephus;
use crate::circle::Circle;
use crate::contenders::alive_scan;
use crate::contenders::tuned::largest_k_for_laps;
use crate::{laps, order};

/// The statement, with whole laps left out.
fn by_hand(&Circle { n, k }: &Circle) -> Vec<u32> {
    let mut people: Vec<u32> = (1..=n).collect();
    let leave = |left: u64| {
        people.rotate_left(((k - 1) % left) as usize);
        people.remove(0)
    };
    (1..=n.into()).rev().map(leave).collect()
}

fn assert_all_agree(circle: Circle) {
    let expected = Josephus::reference(&circle);
    assert!(circle.n > 3000 || expected == by_hand(&circle), "reference, {circle:?}");
    assert!(order(circle.n, circle.k) == expected, "{circle:?}");
    for contender in Josephus::CONTENDERS {
        if (contender.about.rough_ns)(&circle) < 5e6 {
            assert!((contender.solve)(&circle) == expected, "{}, {circle:?}", contender.about.name);
        }
    }
}

#[test]
fn every_small_circle() {
    for n in 1..=66 {
        (1..=2 * u64::from(n) + 1).for_each(|k| assert_all_agree(Circle { n, k }));
    }
}

#[test]
fn random_circles_with_k_of_every_magnitude() {
    let mut random = Random::new(11866, 0, 0);
    for _ in 0..300 {
        let n = (random.below(10_000) >> random.below(6)) + 1;
        let bits = u64::from(random.below(u32::MAX)) << 32 | u64::from(random.below(u32::MAX));
        assert_all_agree(Circle { n, k: (bits >> random.below(64)).max(1) });
    }
}

#[test]
fn both_sides_of_every_switch_over_and_node_boundary() {
    let by_laps = (4..=16).map(|k| k * 40).chain([64, 128, 256]);
    let edges = by_laps.chain([2048, laps::CHUNK as u32, 2 * laps::CHUNK as u32, 65_536]);
    for n in edges.flat_map(|edge| edge - 1..=edge + 1) {
        let (switch, size, word) = (largest_k_for_laps(n), n.into(), u32::MAX.into());
        for k in [1, 2, 3, 16, 17, switch, switch + 1, size, word, word + 1, u64::MAX - 1, u64::MAX]
        {
            assert_all_agree(Circle { n, k });
        }
    }
}

#[test]
fn past_one_subtree() {
    for k in [3, 64, 65, 1 << 20, u64::MAX] {
        assert_all_agree(Circle { n: (1 << 20) + 1, k });
    }
}

#[test]
fn laps_work_wherever_the_switch_over_is_put() {
    for k in 2..=70 {
        // One more lap repeats itself at each of these sizes.
        let edges = (1..=3).map(|laps| 4 * (k as u32).pow(laps)).filter(|&edge| edge < 30_000);
        let edges = edges.flat_map(|edge| edge - 1..=edge + 1);
        for n in (1..=40).chain(edges).chain([999, 4097, 9001]) {
            let circle = Circle { n, k };
            assert!(laps::order(&circle) == Josephus::reference(&circle), "{circle:?}");
        }
    }
}

#[test]
fn the_scan_turns_as_the_articles_does() {
    let turns = [3, 1000].map(|k| {
        let mut steps = StepCount::default();
        alive_scan::solve(&Circle { n: 1000, k }, &mut steps);
        steps.0
    });
    assert_eq!(turns, [18_605, 7_481_610]);
}

#[test]
fn nobody_leaves_an_empty_circle() {
    assert_eq!([1, 3, u64::MAX].map(|k| order(0, k).len()), [0; 3]);
}
