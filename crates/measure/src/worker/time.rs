//! One round: every point timed briefly.

use std::hint::black_box;
use std::time::Duration;

use countout_results::Round;
use countout_study::Benchmark;

use super::protocol::{Event, TimeTask};
use super::sampler::{MEASURING, SAMPLES, Sampler, WARM_UP};
use crate::clock::{Clock, Elapsed};

/// criterion needs eleven passes. A longer one is timed directly, a few times or once.
const LONGEST_FOR_CRITERION_NS: f64 = 500e3;
const DIRECT_BUDGET_NS: f64 = 20e6;
const MOST_DIRECT_SAMPLES: u32 = 4;
/// Making a point's inputs and preparing the heap, beside the samples.
const SET_UP_SECONDS: f64 = 0.0005;

pub(crate) fn time(
    studies: &[&dyn Benchmark],
    tasks: &[TimeTask],
    clock: &dyn Clock,
    mut sampler: Sampler<'_>,
    send: &mut dyn FnMut(Event),
) {
    for task in tasks {
        let pool = task.case.make(studies);
        let mut passes = pool.passes(task.contender);
        let _offset = offset_heap(task.round);
        prepare_heap(task.peak_bytes);
        let mut samples = Vec::with_capacity(64);
        let mut sample = |count| samples.push((count, clock.time_passes(&mut passes, count)));
        if task.pass_ns > LONGEST_FOR_CRITERION_NS {
            for _ in 0..direct_samples(task.pass_ns) {
                sample(1);
            }
        } else {
            sampler(&mut sample);
            // criterion returns no results; the calls before its last ones were warm-up.
            samples.drain(..samples.len() - SAMPLES);
            assert!(
                samples.iter().all(|s| s.0 == samples[0].0),
                "criterion's samples differ in size"
            );
        }
        send(Event::Timed(round(task.round, &samples)));
    }
}

fn round(round: u32, samples: &[(u64, Elapsed)]) -> Round {
    let nanoseconds = |time: Duration| (time.as_nanos() as u64).max(1);
    let cpu: Option<Vec<u64>> = samples.iter().map(|(_, s)| s.cpu.map(nanoseconds)).collect();
    Round {
        round,
        passes: samples[0].0,
        elapsed_ns: samples.iter().map(|(_, sample)| nanoseconds(sample.wall)).collect(),
        cpu_ns: cpu.unwrap_or_default(),
        waited: samples.iter().any(|(_, sample)| sample.waited),
    }
}

fn direct_samples(pass_ns: f64) -> u32 {
    ((DIRECT_BUDGET_NS / pass_ns) as u32).clamp(1, MOST_DIRECT_SAMPLES)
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
    let passes = if pass_ns > LONGEST_FOR_CRITERION_NS {
        direct_samples(pass_ns)
    } else {
        SAMPLES as u32 + 1
    };
    SET_UP_SECONDS + (WARM_UP + MEASURING).as_secs_f64().max(f64::from(passes) * pass_ns / 1e9)
}
