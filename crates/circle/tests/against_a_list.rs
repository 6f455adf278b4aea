//! Every structure, on every path, against removal from a list.

use countout_circle::{BlockedTree, CountTree, Fenwick, PackedTree, Path, WideTree};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Ways to pick a rank from the number left. The uneven ones defeat the chained kernel's guess.
const PATTERNS: [fn(&mut Pcg64, u32) -> u32; 5] = [
    |random, left| random.random_range(0..left),
    |random, left| random.random_range(0..left.div_ceil(7)),
    |_, _| 0,
    |_, left| left - 1,
    |_, left| left / 2,
];

fn ranks(n: u32, pattern: fn(&mut Pcg64, u32) -> u32) -> Vec<u32> {
    let mut random = Pcg64::seed_from_u64(n.into());
    (1..=n).rev().map(|left| pattern(&mut random, left)).collect()
}

fn by_list(ranks: &[u32]) -> Vec<u32> {
    let mut list: Vec<u32> = (1..=ranks.len() as u32).collect();
    ranks.iter().map(|&rank| list.remove(rank as usize)).collect()
}

fn by_count_tree(ranks: &[u32]) -> Vec<u32> {
    let mut tree = CountTree::new(ranks.len() as u32);
    ranks.iter().map(|&rank| tree.remove(rank)).collect()
}

fn assert_all_give(ranks: &[u32], expected: &[u32]) {
    let n = ranks.len() as u32;
    let gives = |remove: &mut dyn FnMut(u32) -> u32| {
        ranks.iter().map(|&rank| remove(rank)).eq(expected.iter().copied())
    };
    let (mut fenwick, mut blocked) = (Fenwick::new(n), BlockedTree::new(n));
    assert!(gives(&mut |rank| fenwick.remove(rank)), "{n}");
    assert!(gives(&mut |rank| blocked.remove(rank)), "{n}");
    let (mut packed, mut batched) = (PackedTree::new(n), ranks.to_vec());
    packed.clone().remove_all(&mut batched);
    assert!(gives(&mut |rank| packed.remove(rank)) && batched == expected, "{n}");
    for path in Path::available() {
        let tree = WideTree::on_path(n, path);
        let mut next = ranks.iter().copied();
        assert!(tree.drain_pipelined(|| next.next().unwrap()) == expected, "{n} {path:?}");
        // Lookups are only a hint, so a slice of the wrong length must do no harm.
        for lookups in [0, 3, ranks.len()].map(|len| vec![0; len]) {
            let order = tree.drain_chained(&lookups, |last, left| {
                let done = (n - left) as usize;
                assert_eq!(last, done.checked_sub(1).map(|previous| expected[previous]));
                ranks[done]
            });
            assert!(order == expected, "{n} {path:?}");
        }
    }
}

#[test]
fn every_order_of_up_to_seven() {
    for n in 0..=7 {
        for mut code in 0..(1..=n).product::<u32>() {
            let mut ranks = Vec::new();
            for left in (1..=n).rev() {
                ranks.push(code % left);
                code /= left;
            }
            assert_eq!(by_count_tree(&ranks), by_list(&ranks));
            assert_all_give(&ranks, &by_list(&ranks));
        }
    }
}

#[test]
fn around_words_nodes_and_batches() {
    let edges = [16, 64, 128, 256, 1024, 2048, 2048 + 128, 4096, 32_768, 65_536, 65_536 + 1024];
    for n in edges.into_iter().flat_map(|edge| edge - 1..=edge + 1) {
        for pattern in PATTERNS {
            let ranks = ranks(n, pattern);
            let expected = by_count_tree(&ranks);
            assert!(n > 5000 || by_list(&ranks) == expected, "{n}");
            assert_all_give(&ranks, &expected);
        }
    }
}

#[test]
fn around_the_second_high_level() {
    for n in [131_073, (1 << 20) - 1, 1 << 20, (1 << 20) + 1, (1 << 21) + 300] {
        for pattern in [PATTERNS[0], PATTERNS[3]] {
            let ranks = ranks(n, pattern);
            assert_all_give(&ranks, &by_count_tree(&ranks));
        }
    }
}

#[test]
fn around_the_third_high_level() {
    // Too large for a reference structure in a quick test, so the order is one known by
    // construction: from both ends in turn.
    for n in [1 << 24, (1 << 24) + 1] {
        let rank = |done: u32| if done.is_multiple_of(2) { n - done - 1 } else { 0 };
        let element = |done: u32| if done.is_multiple_of(2) { n - done / 2 } else { done / 2 + 1 };
        for path in Path::available() {
            let tree = WideTree::on_path(n, path);
            let mut ranks = (0..n).map(rank);
            let pipelined = tree.drain_pipelined(|| ranks.next().unwrap());
            assert!(pipelined.into_iter().eq((0..n).map(element)), "{n} {path:?}");
            let chained = tree.drain_chained(&[0], |_, left| rank(n - left));
            assert!(chained.into_iter().eq((0..n).map(element)), "{n} {path:?}");
        }
    }
}

#[test]
fn a_rank_past_the_end_panics() {
    for path in Path::available() {
        for n in [5, 100, 200, 1000, 3000, 4096, 70_000, 1 << 21] {
            let tree = WideTree::on_path(n, path);
            for rank in [n, u32::MAX] {
                assert!(std::panic::catch_unwind(|| tree.drain_pipelined(|| rank)).is_err());
                assert!(std::panic::catch_unwind(|| tree.drain_chained(&[], |_, _| rank)).is_err());
            }
        }
    }
}

#[test]
fn a_path_is_found_by_its_name() {
    for path in Path::available() {
        assert_eq!(Path::named(path.name()).map(Path::name), Some(path.name()));
    }
    assert!(Path::named("mmx").is_none());
}
