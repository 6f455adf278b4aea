//! Lists in order, and without repeats.

/// The first of each, in order.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

/// Each size once, smallest first.
pub(crate) fn ascending(sizes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

/// A stable sort by a number. All types share its one sort, since each further one makes the build longer.
pub(crate) fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> f64) {
    for (first, second) in sorting_swaps(items.iter().map(number).collect()).into_iter().enumerate()
    {
        items.swap(first, second);
    }
}

/// For each position in turn, the one to swap it with.
fn sorting_swaps(numbers: Vec<f64>) -> Vec<usize> {
    let mut order = Vec::from_iter(0..numbers.len());
    order.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
    for position in 0..order.len() {
        // An item that stood further left has been swapped away from there.
        while order[position] < position {
            order[position] = order[order[position]];
        }
    }
    order
}

#[test]
fn sorting_by_a_number_agrees_with_a_stable_sort() {
    for length in 0..60 {
        let mut random = countout_study::Random::new(1, length, 0);
        let mut items = Vec::from_iter((0..length).map(|index| (random.below(9), index)));
        let mut expected = items.clone();
        expected.sort();
        sort_by_number(&mut items, |item| item.0.into());
        assert_eq!(items, expected);
    }
}
