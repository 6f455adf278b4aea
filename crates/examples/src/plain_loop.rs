//! Times the kernels of `scripts/trial accuracy` with no code of countout's.
//!
//! Without arguments it lists the points. With one of them, it prints that, the mean time of a
//! call, and the mean time of a fixed sum beside the calls, which shows how busy the machine was.

mod kinds;

use std::hint::black_box;
use std::time::{Duration, Instant};

use kinds::{Call, next};

const WARM_UP: Duration = Duration::from_millis(5);
const MEASURING: Duration = Duration::from_millis(25);
const FEWEST_CALLS: u32 = 3;
const GAUGE_EVERY: Duration = Duration::from_millis(1);

fn gauge_ns() -> f64 {
    let numbers = [1u64; 256];
    let once = || {
        let start = Instant::now();
        for _ in 0..150 {
            black_box(black_box(&numbers).iter().sum::<u64>());
        }
        start.elapsed().as_nanos() as f64
    };
    // The first tries may have to wake the vector units.
    (0..4).map(|_| once()).fold(f64::MAX, f64::min)
}

/// Tiny inputs go a few at a time, or the clock would be most of what is timed.
fn mean_ns<X>(
    batch: u32,
    mut make: impl FnMut() -> X,
    mut call: impl FnMut(&mut X) -> u64,
) -> [f64; 2] {
    let mut inputs = Vec::new();
    let mut mean_over = |time: Duration| {
        let (began, mut total, mut calls) = (Instant::now(), Duration::ZERO, 0);
        let (mut gauged, mut gauges) = (gauge_ns(), 1);
        while calls < FEWEST_CALLS || began.elapsed() < time {
            inputs.clear();
            inputs.extend((0..batch).map(|_| make()));
            let [before, start] = [(); 2].map(|()| Instant::now());
            for input in &mut inputs {
                black_box(call(black_box(input)));
            }
            // Less what a reading of the clock takes.
            total += start.elapsed().saturating_sub(start - before);
            calls += batch;
            if began.elapsed() > GAUGE_EVERY * gauges {
                (gauged, gauges) = (gauged + gauge_ns(), gauges + 1);
            }
        }
        [total.as_nanos() as f64 / f64::from(calls), gauged / f64::from(gauges)]
    };
    mean_over(WARM_UP);
    mean_over(MEASURING)
}

fn main() {
    let (wanted, mut state) = (std::env::args().nth(1), u64::from(std::process::id()) << 32);
    // Where a block lies within a page can change the time of a copy, so each run shifts its heap.
    let _shift = black_box(vec![0u8; 16 * (1 + next(&mut state) as usize % 256)]);
    for kind in kinds::all() {
        for (name, mut call) in kind.contenders {
            for &size in kind.sizes {
                let point = format!("{},{name},{size}", kind.name);
                if wanted.is_none() {
                    println!("{point}");
                }
                if wanted.as_ref() != Some(&point) {
                    continue;
                }
                let batch = if size < 100 { 50 } else { 1 };
                let mut make = || (kind.make)(size, next(&mut state));
                let [ns, gauge] = match &mut call {
                    Call::Reading(call) => mean_ns(batch, make, |list| call(list)),
                    Call::Changing(call) => mean_ns(batch, make, *call),
                    Call::Prepared(build) => {
                        let ask = build(&make());
                        mean_ns(1000, || next(&mut state), |query| ask(*query))
                    }
                };
                println!("{point},{ns:.1},{gauge:.0}");
            }
        }
    }
}
