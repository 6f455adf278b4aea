//! The kernels of `scripts/trial accuracy`: one of every kind that a benchmark easily gets wrong.
//! `accuracy.rs` measures them with countout, and `plain_loop.rs` without.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hint::black_box;

pub(crate) struct KernelKind {
    pub(crate) name: &'static str,
    pub(crate) sizes: &'static [u64],
    pub(crate) make: fn(u64, u64) -> Vec<u64>,
    pub(crate) contenders: Vec<(&'static str, Call)>,
}

pub(crate) enum Call {
    Reading(Box<Reader>),
    Changing(fn(&mut Vec<u64>) -> u64),
    /// Builds a structure, which takes any number as a query.
    Prepared(fn(&[u64]) -> Structure),
}

pub(crate) type Reader = dyn FnMut(&[u64]) -> u64;
pub(crate) type Structure = Box<dyn Fn(u64) -> u64>;

/// countout gets one input for a kind whose name starts so, and must find the time of new ones.
#[allow(dead_code, reason = "the plain loop has new inputs for all")]
pub(crate) const ONE_INPUT: &str = "fixed-";

pub(crate) fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 8
}

fn numbers(count: u64, mut seed: u64) -> Vec<u64> {
    (0..count).map(|_| next(&mut seed)).collect()
}

fn reading(call: impl FnMut(&[u64]) -> u64 + 'static) -> Call {
    Call::Reading(Box::new(call))
}

fn sorts() -> Vec<(&'static str, Call)> {
    let unstable = |list: &mut Vec<u64>| {
        list.sort_unstable();
        list[0]
    };
    let stable = |list: &mut Vec<u64>| {
        list.sort();
        list[0]
    };
    vec![("unstable", Call::Changing(unstable)), ("stable", Call::Changing(stable))]
}

fn filters() -> Vec<(&'static str, Call)> {
    let branchy = |list: &[u64]| {
        let mut kept = Vec::with_capacity(list.len());
        for (index, number) in list.iter().enumerate() {
            if number % 2 == 1 {
                kept.push(index);
            }
        }
        black_box(kept).len() as u64
    };
    let branchless = |list: &[u64]| {
        let (mut kept, mut count) = (vec![0; list.len()], 0);
        for (index, number) in list.iter().enumerate() {
            kept[count] = index;
            count += (number % 2) as usize;
        }
        black_box(kept);
        count as u64
    };
    vec![("branchy", reading(branchy)), ("branchless", reading(branchless))]
}

fn sets() -> Vec<(&'static str, Call)> {
    let tree = |list: &[u64]| {
        let mut set = BTreeSet::new();
        list.iter().filter(|&&number| set.insert(number)).count() as u64
    };
    let hashed = |list: &[u64]| {
        let mut map = HashMap::new();
        list.iter().filter(|&&number| map.insert(number, number).is_none()).count() as u64
    };
    vec![("tree", reading(tree)), ("hashed", reading(hashed))]
}

fn medians() -> Vec<(&'static str, Call)> {
    let quickselect = |list: &mut Vec<u64>| {
        use std::hash::{BuildHasher, RandomState};
        let (mut state, mut rank) = (RandomState::new().hash_one(0), list.len() / 2);
        loop {
            let pivot = list[next(&mut state) as usize % list.len()];
            let below = list.iter().filter(|&&number| number < pivot).count();
            if below == rank {
                return pivot;
            } else if rank < below {
                list.retain(|&number| number < pivot);
            } else {
                list.retain(|&number| number > pivot);
                rank -= below + 1;
            }
        }
    };
    let library = |list: &mut Vec<u64>| {
        let middle = list.len() / 2;
        *list.select_nth_unstable(middle).1
    };
    vec![("random-pivot", Call::Changing(quickselect)), ("library", Call::Changing(library))]
}

fn flushing_at(length: usize) -> Call {
    let mut buffer = Vec::new();
    reading(move |list| {
        buffer.extend_from_slice(list);
        if buffer.len() >= length {
            buffer.sort_unstable();
            black_box(&mut buffer).clear();
        }
        list[0]
    })
}

fn memos() -> Vec<(&'static str, Call)> {
    let work = |count: u64| (2..=count).fold(0, |place, length| (place + 3) % length);
    let mut known = HashMap::new();
    let memo = move |list: &[u64]| *known.entry(list[0]).or_insert_with(|| work(list[0]));
    vec![("memo", reading(memo))]
}

fn copies() -> Vec<(&'static str, Call)> {
    let mut kept = Vec::new();
    let into_kept = move |list: &[u64]| {
        list.clone_into(&mut kept);
        black_box(&kept)[0]
    };
    vec![("new", reading(|list| black_box(list.to_vec())[0])), ("kept", reading(into_kept))]
}

fn zeroed_table(list: &[u64]) -> u64 {
    let mut table = vec![0u8; 1 << 28];
    for &number in list {
        table[number as usize % (1 << 28)] = 1;
    }
    black_box(table);
    list[0]
}

fn dot_product(list: &[u64]) -> u64 {
    let (left, right) = list.split_at(list.len() / 2);
    let products = left.iter().zip(right).map(|(&a, &b)| (a & 0xffff) * (b & 0xffff));
    products.sum()
}

fn lookups() -> Vec<(&'static str, Call)> {
    let hashed = |list: &[u64]| -> Structure {
        let map: HashMap<u64, u64> = (0..).zip(list.iter().copied()).collect();
        Box::new(move |query| map[&(query % map.len() as u64)])
    };
    let tree = |list: &[u64]| -> Structure {
        let map: BTreeMap<u64, u64> = (0..).zip(list.iter().copied()).collect();
        Box::new(move |query| map[&(query % map.len() as u64)])
    };
    vec![("hashed", Call::Prepared(hashed)), ("tree", Call::Prepared(tree))]
}

pub(crate) fn all() -> Vec<KernelKind> {
    let kind = |name, sizes, contenders| KernelKind { name, sizes, make: numbers, contenders };
    vec![
        kind("sort", &[100, 1000, 10_000], sorts()),
        kind("filter", &[1000, 30_000], filters()),
        kind("median", &[1000, 100_000], medians()),
        kind("flush", &[10], vec![("rare", flushing_at(65_536)), ("often", flushing_at(256))]),
        KernelKind { make: |n, seed| vec![n + seed % n], ..kind("memo", &[10_000], memos()) },
        kind("insert", &[1000, 1_000_000], sets().split_off(1)),
        kind("copy", &[1000, 5 << 20], copies()),
        kind("table", &[10], vec![("zeroed", reading(zeroed_table))]),
        kind("dot", &[2048, 32_768], vec![("product", reading(dot_product))]),
        kind("lookup", &[1000, 100_000], lookups()),
        kind("fixed-sort", &[1000], sorts()),
        kind("fixed-filter", &[1000, 30_000], filters()),
        kind("fixed-set", &[300], sets()),
    ]
}
