//! The study of `scripts/trial`: twelve kernels of different kinds. Each is measured as two copies,
//! and as a third that does a tenth more work.

use std::collections::{BTreeSet, BinaryHeap, HashMap, VecDeque};
use std::hint::black_box;
use std::process::ExitCode;

type Routine = fn(&[u64]) -> u64;
/// A kernel's position, and two lists.
type Lists = (usize, [Vec<u64>; 2]);

/// The trial changes these two. The second gives the first copy 4% more work.
const UNRELATED: &[Routine] = &[unrelated::<0>];
const FIRST_WORKS_MORE: bool = false;

fn unrelated<const STEPS: u64>(numbers: &[u64]) -> u64 {
    (0..STEPS).fold(0, |sum, step| black_box(sum ^ step ^ numbers[0]))
}

/// `COPY` keeps the compiler from merging the copies.
macro_rules! kernels {
    ($($name:ident($numbers:ident) $body:block)*) => {
        $(fn $name<const COPY: u8>($numbers: &[u64]) -> u64 {
            black_box(COPY);
            $body
        })*
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        fn kernels<const COPY: u8>() -> Vec<Routine> {
            vec![$($name::<COPY>),*]
        }
    };
}

kernels! {
    sum(v) { v.iter().sum() }
    count(v) { v.iter().filter(|&&x| x % 3 == 0).count() as u64 }
    hash(v) { v.iter().fold(0, |hash, &x| (hash ^ x).wrapping_mul(0x100_0000_01b3)) }
    divide(v) { v.iter().fold(1, |rest, &x| (x + rest) % (v[0] | 1)) }
    chase(v) { v.iter().fold(0, |at, _| v[at as usize] % v.len() as u64) }
    search(v) { v.partition_point(|&x| x < v[0]) as u64 }
    digits(v) { v.iter().map(|x| x.to_string().len() as u64).sum() }
    sort(v) {
        let mut copy = v.to_vec();
        copy.sort_unstable_by(|a, b| b.cmp(a));
        copy[0]
    }
    heap(v) { BinaryHeap::from(v.to_vec()).into_sorted_vec()[0] }
    tree(v) {
        let mut set = BTreeSet::new();
        v.iter().filter(|&&x| set.insert(x)).count() as u64
    }
    map(v) { HashMap::<u64, usize>::from_iter(v.iter().copied().zip(0..)).len() as u64 }
    queue(v) {
        let mut queue = VecDeque::from(v.to_vec());
        while queue.len() > 1 {
            queue.rotate_left(1);
            queue.pop_front();
        }
        queue[0]
    }
}

/// More work is one more call in so many, on a list that the CPU has not just learned.
fn contender<const COPY: u8>(works_more: bool, every: u32) -> impl FnMut(&Lists) -> u64 {
    let (kernels, mut calls) = (kernels::<COPY>(), 0);
    move |(kernel, [list, other])| {
        calls += 1;
        if calls == every {
            calls = 0;
            if works_more {
                black_box(kernels[*kernel](other));
            }
        }
        kernels[*kernel](list)
    }
}

fn list(length: u64, mut state: u64) -> Vec<u64> {
    let next = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state >> 33
    };
    (0..length).map(next).collect()
}

fn main() -> ExitCode {
    black_box(UNRELATED);
    let mut bench = countout::Bench::new("kernels").sizes([4, 100, 2000]);
    for (kernel, name) in NAMES.iter().enumerate() {
        bench = bench.workload(name, move |n, seed| (kernel, [seed, !seed].map(|s| list(n, s))));
    }
    (bench.contender("first", contender::<1>(FIRST_WORKS_MORE, 25)))
        .contender("second", contender::<2>(false, 10))
        .contender("more", contender::<3>(true, 10))
        .run()
}
