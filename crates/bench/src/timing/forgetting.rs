//! Makes the CPU's branch predictor forget an input that must be used again.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use countout_results::quantile;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The branches that are enough on a Zen 3. Three times as many leave a sort's time as it is.
pub(crate) const USUAL_BRANCHES: u32 = 1 << 19;
const AMOUNTS: [u32; 4] =
    [USUAL_BRANCHES, USUAL_BRANCHES * 3 / 2, USUAL_BRANCHES * 2, USUAL_BRANCHES * 3];
/// The branches of one burst, which takes some 15 µs.
const BURST: u32 = 8192;
/// An amount is enough if one input then takes this share of a new one's time.
const FORGOTTEN: f64 = 0.8;
/// A try is a series of calls on new inputs, and then one on a single input.
const TRIES: usize = 7;
const CALLS: usize = 5;
/// Branches that came again would be ones that the predictor already knows.
static NEXT_SEED: AtomicU64 = AtomicU64::new(1);

pub(super) fn run_branches(branches: u32) {
    let mut random = Pcg64Mcg::seed_from_u64(NEXT_SEED.fetch_add(1, Relaxed));
    let block = [0u8; 256];
    for _ in 0..branches / BURST {
        run_burst(&mut random);
        // Some CPUs put unused vector units to sleep. The C library compares with those.
        black_box(black_box(&block[..]) == black_box(&block[..]));
    }
}

/// Each branch goes its rare way one time in eight, much as in ordinary code. With even odds, the
/// predictor also loses what all inputs share, and a sort then reads over a third too slow.
#[inline(never)]
fn run_burst(random: &mut Pcg64Mcg) {
    // One branch in a loop would reach only a few of the predictor's entries.
    macro_rules! branch_on {
        ($bits:ident: $($bit:literal)*) => {$(
            if $bits >> $bit & 1 == 0 {
                black_box($bit);
            }
        )*};
    }
    for _ in 0..BURST / 32 {
        let bits = random.next_u32() & random.next_u32() & random.next_u32();
        branch_on!(bits: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }
}

/// Tries amounts on a filter with a branch for each of 1,000 numbers.
pub(super) fn enough_branches() -> u32 {
    let mut random = Pcg64Mcg::seed_from_u64(NEXT_SEED.fetch_add(1, Relaxed));
    let mut new_input = || Vec::from_iter((0..1000).map(|_| random.next_u32()));
    let is_enough = |&branches: &u32| {
        let mut known_ns = Vec::new();
        let mut new_ns = Vec::new();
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
