//! For small K: go round the array once per lap, copying the survivors forward.
//!
//! How many leave in each lap is plain arithmetic, so every lap's place in the answer is known
//! beforehand. A chunk of people therefore goes through many laps while it is in the cache.

use countout_circle::WideTree;

use crate::circle::Circle;
use crate::ranks::Ranks;
use crate::repeating::Survivors;

pub(crate) const CHUNK: usize = 4096;
/// A sweep ends when its chunks have shrunk this many times; shorter ones are mostly overhead.
const SHRINKAGE: usize = 16;
/// A lap with fewer removals than this costs more than the tree does.
const FEWEST_REMOVALS: usize = 4;

/// Where a lap stands.
#[derive(Clone, Copy)]
struct Lap {
    /// The people to pass before the next one leaves.
    to_pass: usize,
    /// That one's place in the answer.
    place: usize,
}

/// The order of leaving. `circle.k` is at least 2 and small.
pub(crate) fn order(circle: &Circle) -> Vec<u32> {
    let (n, k) = (circle.n as usize, circle.k as usize);
    let mut order = Vec::with_capacity(n);
    let (survivors, to_pass) = Survivors::after_first_laps(n, k, &mut order);
    let mut next = Lap { to_pass, place: order.len() };
    order.resize(n, 0);
    let mut people = sweep(&mut order, k, &mut next, |start, chunk| survivors.fill(start, chunk));
    while people.len() > FEWEST_REMOVALS * k {
        people = sweep(&mut order, k, &mut next, |start, chunk| {
            chunk.copy_from_slice(&people[start..][..chunk.len()]);
        });
    }

    let rest = Circle { n: people.len() as u32, k: circle.k };
    let start = (next.to_pass + people.len() * k - (k - 1)) % people.len();
    let mut ranks = Ranks::new(&rest, start as u32);
    let last = WideTree::new(rest.n).drain_pipelined(move || ranks.advance());
    for (slot, number) in order[next.place..].iter_mut().zip(last) {
        *slot = people[number as usize - 1];
    }
    order
}

/// Takes everyone left, as `fill` supplies them, through several laps. Returns the survivors.
fn sweep(
    order: &mut [u32],
    k: usize,
    next: &mut Lap,
    fill: impl Fn(usize, &mut [u32]),
) -> Vec<u32> {
    let count = order.len() - next.place;
    let enough = if count > CHUNK { count / SHRINKAGE } else { 0 }.max(FEWEST_REMOVALS * k);
    let mut laps = Vec::with_capacity(8 * k);
    let mut left = count;
    while left > enough {
        laps.push(*next);
        let leaving = (left - next.to_pass).div_ceil(k);
        *next = Lap { to_pass: next.to_pass + leaving * k - left, place: next.place + leaving };
        left -= leaving;
    }

    let run_lap = lap_for(k);
    let mut survivors = Vec::with_capacity(left);
    let mut buffers = vec![0; 2 * count.min(CHUNK)];
    let (mut chunk, mut spare) = buffers.split_at_mut(count.min(CHUNK));
    for start in (0..count).step_by(CHUNK) {
        let mut len = CHUNK.min(count - start);
        fill(start, &mut chunk[..len]);
        for lap in &mut laps {
            len = run_lap(k, lap, &chunk[..len], spare, order);
            std::mem::swap(&mut chunk, &mut spare);
        }
        survivors.extend_from_slice(&chunk[..len]);
    }
    survivors
}

type RunLap = fn(usize, &mut Lap, &[u32], &mut [u32], &mut [u32]) -> usize;

/// With K a constant, each copy is a few moves instead of a call to `memcpy`.
fn lap_for(k: usize) -> RunLap {
    macro_rules! by_constant {
        ($($k:literal)*) => {
            match k {
                $($k => |_, lap, people, kept, order| run_lap($k, lap, people, kept, order),)*
                _ => run_lap,
            }
        };
    }
    by_constant!(2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
}

/// Moves each of `people` to `kept` or to `order`. Returns how many were kept.
#[inline(always)]
fn run_lap(k: usize, lap: &mut Lap, people: &[u32], kept: &mut [u32], order: &mut [u32]) -> usize {
    let (head, rest) = people.split_at(lap.to_pass.min(people.len()));
    let (kept_head, kept_rest) = kept.split_at_mut(head.len());
    kept_head.copy_from_slice(head);

    let (whole, leaving) = (rest.len() / k, rest.len().div_ceil(k));
    let gone = &mut order[lap.place..][..leaving];
    let groups = rest.chunks_exact(k).zip(kept_rest.chunks_exact_mut(k - 1));
    for ((group, staying), slot) in groups.zip(&mut *gone) {
        *slot = group[0];
        staying.copy_from_slice(&group[1..]);
    }
    if let [first, staying @ ..] = &rest[whole * k..] {
        gone[whole] = *first;
        kept_rest[whole * (k - 1)..][..staying.len()].copy_from_slice(staying);
    }
    *lap = Lap { to_pass: lap.to_pass + leaving * k - people.len(), place: lap.place + leaving };
    people.len() - leaving
}
