//! One round: every point timed briefly.

use std::hint::black_box;
use std::time::Duration;

use countout_study::Study;
use criterion::{Criterion, SamplingMode};

use super::check::duration_of;
use super::protocol::{Event, TimeTask, send};

const SAMPLES: usize = 10;
const WARM_UP: Duration = Duration::from_millis(1);
const MEASURING: Duration = Duration::from_millis(5);
/// criterion needs eleven passes. A longer one is timed directly, a few times or once.
const LONGEST_FOR_CRITERION_NS: f64 = 5e6;
const DIRECT_BUDGET_NS: f64 = 50e6;

pub(super) fn time(studies: &[&dyn Study], tasks: &[TimeTask]) {
    let mut criterion = Criterion::default()
        .configure_from_args()
        .sample_size(SAMPLES)
        .warm_up_time(WARM_UP)
        .measurement_time(MEASURING)
        .nresamples(1001);
    for (number, task) in tasks.iter().enumerate() {
        let inputs = task.case.inputs(studies);
        let mut passes = inputs.passes(task.contender);
        let _offset = offset_heap(task.round);
        prepare_heap(task.peak_bytes);
        let mut samples = Vec::with_capacity(64);
        let mut sample = |count: u64| {
            let elapsed = duration_of(&mut || passes(count));
            samples.push((count, (elapsed.as_nanos() as u64).max(1)));
            elapsed
        };
        if task.pass_ns > LONGEST_FOR_CRITERION_NS {
            for _ in 0..direct_samples(task.pass_ns) {
                sample(1);
            }
        } else {
            let mut group = criterion.benchmark_group(number.to_string());
            group.sampling_mode(SamplingMode::Flat);
            group.bench_function("point", |bencher| bencher.iter_custom(&mut sample));
            group.finish();
            // criterion returns no results; the calls before its last ones were warm-up.
            samples.drain(..samples.len() - SAMPLES);
        }
        send(&Event::Timed {
            passes: samples[0].0,
            elapsed_ns: samples.iter().map(|s| s.1).collect(),
        });
    }
}

fn direct_samples(pass_ns: f64) -> u32 {
    ((DIRECT_BUDGET_NS / pass_ns) as u32).max(1)
}

/// Moves later blocks within their cache lines and pages, differently in each round. A narrow run
/// would otherwise get one layout every time, while a full run's best is the best of many.
fn offset_heap(round: u32) -> Vec<u8> {
    black_box(Vec::with_capacity((1 << 17) + (round as usize % 256) * (16 + 128)))
}

/// Gives every point the same start, whatever ran before it: the pages that it will use are
/// mapped, and the large request merges the small blocks that others have freed.
fn prepare_heap(peak_bytes: u64) {
    black_box(vec![1u8; (2 * peak_bytes as usize).clamp(1 << 17, peak_bytes as usize + (1 << 28))]);
}

/// About how long one round spends on a point.
pub(crate) fn seconds_for(pass_ns: f64) -> f64 {
    let overhead = WARM_UP + MEASURING + Duration::from_millis(3);
    let passes = if pass_ns > LONGEST_FOR_CRITERION_NS {
        direct_samples(pass_ns)
    } else {
        SAMPLES as u32 + 1
    };
    overhead.as_secs_f64().max(f64::from(passes) * pass_ns / 1e9)
}
