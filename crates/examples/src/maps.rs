//! HashMap or BTreeMap? By size, hit rate and the type of the keys.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::hash::Hash;

use countout::{Bench, Query};

/// The entries, and the share of the lookups that find one.
type Input<K> = (Vec<(K, u32)>, f64);

/// The map holds the keys of the even numbers, so an odd one's key is a miss.
fn lookups<K: Clone + Debug + Hash + Ord + 'static>(
    name: &'static str,
    key: fn(u32) -> K,
) -> Bench<'static, Input<K>, Option<u32>, Query<K>> {
    Bench::new(name)
        .about("Looks up a random key.")
        .axis("entries")
        .sizes([10, 100, 1_000, 10_000, 100_000])
        .parameter("hit rate", [0.0, 0.5, 1.0], move |entries, hit_rate, _seed| {
            (Vec::from_iter((0..entries as u32).map(|i| (key(2 * i), i))), hit_rate)
        })
        .queries(move |(entries, hit_rate), seed| {
            let misses = (seed >> 32) as f64 >= hit_rate * 2f64.powi(32);
            key(2 * (seed as u32 % entries.len() as u32) + u32::from(misses))
        })
        .prepared(
            "HashMap",
            |(entries, _)| HashMap::<K, u32>::from_iter(entries.iter().cloned()),
            |map, key| map.get(key).copied(),
        )
        .prepared(
            "BTreeMap",
            |(entries, _)| BTreeMap::from_iter(entries.iter().cloned()),
            |map, key| map.get(key).copied(),
        )
}

/// Scatters the numbers, and gives no two the same key.
fn scattered(number: u32) -> u32 {
    number.wrapping_mul(0x9e37_79b1)
}

#[global_allocator]
static ALLOCATOR: countout::CountingAllocator = countout::CountingAllocator;

fn main() -> std::process::ExitCode {
    let strings = lookups("strings", |number| format!("user-{:08x}", scattered(number)));
    lookups("numbers", scattered).and(strings).run()
}
