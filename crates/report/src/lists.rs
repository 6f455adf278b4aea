//! Makes lists: from any items, without repeats, or in order.
//!
//! `collect` and `extend` are compiled anew, with all their special cases, for each of hundreds of
//! uses. The plain loops here take an eighth off this crate's build, which every user waits for.

use countout_results::sort_with;

/// As `Vec::from_iter`.
pub(crate) fn list_of<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut list = Vec::new();
    list.add_all(items);
    list
}

pub(crate) trait ToList: Iterator + Sized {
    /// As `collect`.
    fn to_list(self) -> Vec<Self::Item> {
        list_of(self)
    }
}

impl<I: Iterator> ToList for I {}

pub(crate) trait AddAll<T> {
    /// As `extend`.
    fn add_all(&mut self, items: impl IntoIterator<Item = T>);
}

impl<T> AddAll<T> for Vec<T> {
    fn add_all(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            push(self, item);
        }
    }
}

#[inline(never)]
fn push<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
}

/// The first of each, in order.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            push(&mut kept, item);
        }
    }
    kept
}

/// Each size once, smallest first.
pub(crate) fn ascending(sizes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut sizes = list_of(sizes);
    sort_with(&mut sizes, u64::cmp);
    sizes.dedup();
    sizes
}
