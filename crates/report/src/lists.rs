//! Lists in order, and without repeats.

use countout_results::sort_with;

/// The first of each, in order.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Each size once, smallest first.
pub(crate) fn ascending(sizes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut sizes = Vec::from_iter(sizes);
    sort_with(&mut sizes, u64::cmp);
    sizes.dedup();
    sizes
}
