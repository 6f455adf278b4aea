use countout_study::{Problem, Random, StepCount};

use crate::boj::Balloons;
use crate::contenders::{full_rotation, modulo_rotation, ring_buffer};
use crate::order;
use crate::problem::every_input;
use crate::workloads::{far_left, modulo_worst, uniform};

/// The statement, word for word.
fn by_hand(moves: &[i32]) -> Vec<u32> {
    let n = moves.len();
    let (mut popped, mut at, mut order) = (vec![false; n], 0, vec![1]);
    while order.len() < n {
        popped[at] = true;
        let by = moves[at];
        for _ in 0..by.abs() {
            let step = |at| (at + if by > 0 { 1 } else { n - 1 }) % n;
            at = step(at);
            while popped[at] {
                at = step(at);
            }
        }
        order.push(at as u32 + 1);
    }
    order
}

fn assert_affordable_contenders_give(moves: &Vec<i32>, expected: &[u32]) {
    assert!(order(moves) == expected, "N = {}", moves.len());
    for contender in Balloons::CONTENDERS {
        if (contender.about.rough_ns)(moves) < 3e7 {
            let name = contender.about.name;
            assert!((contender.solve)(moves) == expected, "{name}, N = {}", moves.len());
        }
    }
}

#[test]
fn every_contender_follows_the_statement() {
    let mut random = Random::new(2346, 0, 0);
    let workloads =
        (2..=130).flat_map(|n| [uniform, far_left, modulo_worst].map(|make| make(n, &mut random)));
    for moves in (1..=5).flat_map(every_input).chain(workloads) {
        let expected = by_hand(&moves);
        assert_eq!(Balloons::reference(&moves), expected, "{moves:?}");
        assert_affordable_contenders_give(&moves, &expected);
    }
}

#[test]
fn they_agree_around_the_trees_node_boundaries() {
    let mut random = Random::new(2346, 0, 1);
    for n in [256, 1024, 2048, 4096, 65_536].into_iter().flat_map(|edge| edge - 1..=edge + 1) {
        let far_right = vec![n as i32; n as usize];
        let workloads = [uniform, far_left, modulo_worst].map(|make| make(n, &mut random));
        for moves in workloads.into_iter().chain([far_right]) {
            assert_affordable_contenders_give(&moves, &Balloons::reference(&moves));
        }
    }
    let moves = uniform((1 << 20) + 1, &mut random);
    assert!(order(&moves) == Balloons::reference(&moves));
}

#[test]
fn the_deques_rotate_as_the_articles_do() {
    type Counted = fn(&[i32], &mut StepCount) -> Vec<u32>;
    let rotations = |solve: Counted| {
        [far_left, modulo_worst].map(|make| {
            let mut steps = StepCount::default();
            solve(&make(1000, &mut Random::new(0, 0, 0)), &mut steps);
            steps.0
        })
    };
    assert_eq!(rotations(full_rotation::solve), [999_000, 498_501]);
    assert_eq!(rotations(ring_buffer::solve), [999_000, 498_501]);
    assert_eq!(rotations(modulo_rotation::solve), [176_919, 498_501]);
}

#[test]
fn random_moves_cover_both_ends_and_avoid_zero() {
    let inputs = (0..50).flat_map(|index| uniform(3, &mut Random::new(1, 3, index)));
    let seen: std::collections::BTreeSet<i32> = inputs.collect();
    assert_eq!(Vec::from_iter(seen), [-3, -2, -1, 1, 2, 3]);
}

#[test]
fn the_library_refuses_bad_moves() {
    assert_eq!(order(&[]), []);
    for by in [0, 3, -3, i32::MIN] {
        assert!(std::panic::catch_unwind(|| order(&[1, by])).is_err());
    }
}
