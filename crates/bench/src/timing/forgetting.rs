//! Makes the CPU's branch predictor forget an input that must be used again.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use countout_results::quantile;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A pattern of random branches is run a few times over. The predictor then learns it, and gives up
/// what it had learned before. Branches that never repeat need four times as long for that.
const PATTERN: u32 = 2048;
const REPEATS: u32 = 4;
/// Half as many leave a branchy filter partly learned on a Zen 3, and twice as many make a sort there
/// over a third too slow. So the steps are small. A Zen 4 needs twice as many.
pub(crate) const USUAL_BRANCHES: u32 = 20 * PATTERN * REPEATS;
const AMOUNTS: [u32; 4] =
    [USUAL_BRANCHES, USUAL_BRANCHES * 3 / 2, USUAL_BRANCHES * 2, USUAL_BRANCHES * 3];
/// An amount is enough if one input then takes this share of a new one's time.
const FORGOTTEN: f64 = 0.8;
/// A try is a series of calls on new inputs, and then one on a single input.
const TRIES: usize = 15;
const CALLS: usize = 8;
/// A pattern that came again would be one that the predictor already knows.
static NEXT_PATTERN: AtomicU64 = AtomicU64::new(1);

pub(super) fn run_branches(branches: u32) {
    for _ in 0..branches / (PATTERN * REPEATS) {
        let seed = NEXT_PATTERN.fetch_add(1, Relaxed);
        for _ in 0..REPEATS {
            run_pattern(black_box(seed));
        }
    }
}

#[inline(never)]
fn run_pattern(seed: u64) {
    // One branch in a loop would reach only a few of the predictor's entries.
    macro_rules! branch_on {
        ($bits:ident: $($bit:literal)*) => {$(
            if $bits >> $bit & 1 == 0 {
                black_box($bit);
            }
        )*};
    }
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    for _ in 0..PATTERN / 32 {
        let bits = random.next_u32();
        branch_on!(bits: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }
}

/// Tries amounts on a filter with a branch for each of 1,000 numbers.
pub(super) fn enough_branches() -> u32 {
    let mut random = Pcg64Mcg::seed_from_u64(NEXT_PATTERN.fetch_add(1, Relaxed));
    let mut new_input = || Vec::from_iter((0..1000).map(|_| random.next_u32()));
    let is_enough = |&branches: &u32| {
        let (mut known_ns, mut new_ns) = (Vec::new(), Vec::new());
        for _ in 0..TRIES {
            new_ns.push(usual_ns(|| filter_ns(&new_input())));
            let same = new_input();
            known_ns.push(usual_ns(|| {
                run_branches(branches);
                filter_ns(&same)
            }));
        }
        // A busy sibling thread helps to forget, so the usual try would be too hopeful.
        let [known_ns, new_ns] = [known_ns, new_ns].map(|times| quantile(&times, 0.25));
        known_ns >= new_ns.map(|ns| FORGOTTEN * ns)
    };
    AMOUNTS.into_iter().find(is_enough).unwrap_or(AMOUNTS[AMOUNTS.len() - 1])
}

/// The median of a series of calls, without the first two, which are of what went before.
fn usual_ns(mut call_ns: impl FnMut() -> f64) -> f64 {
    let times = [(); CALLS + 2].map(|()| call_ns());
    quantile(&times[2..], 0.5).unwrap_or(0.0)
}

#[inline(never)]
fn filter_ns(numbers: &[u32]) -> f64 {
    let start = Instant::now();
    for &number in black_box(numbers) {
        if number % 2 == 0 {
            black_box(number);
        }
    }
    (start.elapsed().as_nanos() as f64).max(1.0)
}
