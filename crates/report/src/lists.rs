//! Lists without repeats.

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
