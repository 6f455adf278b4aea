//! One round: every point timed briefly.

use std::hint::black_box;
use std::time::Duration;

use countout_results::Round;
use countout_study::Passes;

use super::Worker;
use super::protocol::{Checked, Event, RoundTask, Step};
use super::sampler::{MEASURING, SAMPLES, Sampler, WARM_UP};
use crate::clock::Elapsed;
use crate::kept::KeptBlocks;

/// criterion needs eleven passes. A longer one is timed directly, a few times or once.
const LONGEST_FOR_CRITERION_NS: f64 = 500e3;
const DIRECT_BUDGET_NS: f64 = 20e6;
const MOST_DIRECT_SAMPLES: u32 = 4;
/// A sample spans this many ticks of the clock, which then adds an error of 0.1% at most.
pub(crate) const TICKS: u64 = 1000;
/// A sample's fresh inputs are all made before it, and too many would push each other out of the
/// caches. So with their making it may take only this many ticks, and no longer than this.
const LONGEST_SAMPLE: (u64, u64) = (50 * TICKS, 50_000_000);
/// A sample is planned this much longer than it must be, since a later one may be quicker.
const MARGIN: f64 = 1.5;
/// Blocks are kept only once a pass has freed them. In a longer pass, fresh pages hardly count.
const LONGEST_WARM_UP_NS: f64 = 1e9;
/// Making a point's inputs and preparing the heap, beside the samples.
const SET_UP_SECONDS: f64 = 0.0005;

impl Worker<'_> {
    pub(super) fn time_round(
        &mut self,
        task: &RoundTask,
        mut sampler: Sampler<'_>,
    ) -> Result<(), String> {
        let mut rechecks = Vec::new();
        for &(case, contender) in &task.rechecks {
            let made = self.make(case).0;
            self.time_calls(&made, contender, 0..case.pool)?;
            rechecks.push((made, contender));
        }
        for point in &task.points {
            let (case, pool) = self.make(point.case).0;
            self.begin(case, Step::Solve(point.contender), None);
            let mut passes = pool.passes(point.contender);
            let _offset = offset_heap(task.round);
            prepare_heap(point.peak_bytes);
            let kept = KeptBlocks::where_needed(point.peak_bytes);
            if kept.is_some() && point.checked.pass_ns < LONGEST_WARM_UP_NS {
                self.clock.time_passes(&mut passes, 1);
            }
            let samples = self.sample(&mut passes, point.checked, task.tick_ns, &mut sampler);
            (self.send)(Event::Timed(round(task.round, &samples)));
        }
        for (made, contender) in &rechecks {
            self.time_calls(made, *contender, 0..made.0.pool)
                .map_err(|wrong| format!("was right before it was timed, but then {wrong}"))?;
        }
        Ok(())
    }

    /// Takes the samples again, with more passes, until they are long enough or cannot be.
    fn sample(
        &self,
        passes: &mut Passes<'_>,
        checked: Checked,
        tick_ns: u64,
        sampler: &mut Sampler<'_>,
    ) -> Vec<(u64, Elapsed)> {
        let (mut samples, mut least, mut pass_ns) = (Vec::with_capacity(64), 1, checked.pass_ns);
        if pass_ns <= LONGEST_FOR_CRITERION_NS || checked.first_call_ns.is_some() {
            // Whatever a first call builds would make all samples seem long.
            self.clock.time_passes(passes, 1);
        }
        loop {
            let least_ns = pass_ns * least as f64;
            let mut sample = |count: u64| {
                let (count, began) = (count.max(least), self.clock.wall());
                samples.push((count, self.clock.time_passes(passes, count)));
                let took_ns = (self.clock.wall() - began).as_nanos() as u64 + tick_ns;
                pass_ns = pass_ns.min(took_ns as f64 / count as f64);
            };
            if least_ns > LONGEST_FOR_CRITERION_NS {
                (0..direct_samples(least_ns)).for_each(|_| sample(1));
            } else {
                sampler(&mut sample);
                // criterion returns no results; the calls before its last ones were warm-up.
                samples.drain(..samples.len() - SAMPLES);
            }
            let count = samples[0].0;
            assert!(samples.iter().all(|s| s.0 == count), "criterion's samples differ in size");
            let best_ns = samples.iter().map(|s| s.1.wall.as_nanos() as u64).min().unwrap_or(0);
            let most = ((LONGEST_SAMPLE.0 * tick_ns).min(LONGEST_SAMPLE.1) as f64 / pass_ns) as u64;
            if best_ns >= TICKS * tick_ns || count as f64 * MARGIN > most as f64 {
                return samples;
            }
            let shortfall = (TICKS * tick_ns) as f64 / best_ns.max(tick_ns) as f64;
            least = most.min((count as f64 * shortfall * MARGIN).ceil() as u64);
            samples.clear();
        }
    }
}

fn round(round: u32, samples: &[(u64, Elapsed)]) -> Round {
    let nanoseconds = |time: Duration| (time.as_nanos() as u64).max(1);
    let cpu: Option<Vec<u64>> = samples.iter().map(|(_, s)| s.cpu.map(nanoseconds)).collect();
    let best = samples.iter().min_by_key(|(_, sample)| sample.wall);
    Round {
        round,
        passes: samples[0].0,
        elapsed_ns: samples.iter().map(|(_, sample)| nanoseconds(sample.wall)).collect(),
        cpu_ns: cpu.unwrap_or_default(),
        waited: samples.iter().any(|(_, sample)| sample.waited),
        page_faults: best.and_then(|(_, sample)| sample.page_faults.try_into().ok()),
        turns_ps: Vec::new(),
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
