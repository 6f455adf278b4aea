//! One stable sort for lists of every type. Each further copy of the standard one would add a quarter
//! of a second to a user's build.

use std::cmp::Ordering;

/// A stable sort.
pub fn sort_with<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = sorting_swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    apply(swaps, items);
}

/// A stable sort, the smallest number first.
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> f64) {
    let numbers = Vec::from_iter(items.iter().map(number));
    let swaps = sorting_swaps(items.len(), &|a, b| numbers[a].total_cmp(&numbers[b]));
    apply(swaps, items);
}

fn apply<T>(swaps: Vec<usize>, items: &mut [T]) {
    for (first, second) in swaps.into_iter().enumerate() {
        items.swap(first, second);
    }
}

/// For each position in turn, the one to swap it with.
fn sorting_swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..length);
    order.sort_by(|&a, &b| compare(a, b));
    for position in 0..length {
        // An item that stood further left has been swapped away from there.
        while order[position] < position {
            order[position] = order[order[position]];
        }
    }
    order
}

#[test]
fn both_agree_with_the_standard_sort() {
    for length in 0..60 {
        let mut random = countout_study::Random::new(1, length, 0);
        let items = Vec::from_iter((0..length).map(|index| (random.below(9), index)));
        let [mut expected, mut compared, mut numbered] = [(); 3].map(|()| items.clone());
        expected.sort();
        sort_with(&mut compared, |a, b| a.0.cmp(&b.0));
        sort_by_number(&mut numbered, |item| item.0.into());
        assert_eq!([&compared, &numbered], [&expected; 2]);
    }
}
