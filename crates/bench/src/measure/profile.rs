//! Runs points with next to nothing around them, for a profiler to watch.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use countout_study::BLOCK;

use super::Plan;
use super::runner::Workers;
use crate::benchmark::Benchmark;
use crate::timing::clock::SystemClock;
use crate::timing::recipe::{Pace, Recipe};
use crate::timing::timer::Timer;

/// A profiler would see the making of new inputs. So a contender that leaves them as they are goes
/// round one batch, which is too large to learn: this long to make, or to call it on, or this large.
const BATCH_NS: f64 = 50e6;
const BATCH_BYTES: u64 = 64 << 20;

impl Plan {
    /// Calls each point that a run would time for that long, in this process. `done` gets its id,
    /// and the share of its time that was spent in the contender, or `None` if it is skipped.
    pub(crate) fn profile(
        &self,
        studies: &[&dyn Benchmark],
        time: Duration,
        done: &mut dyn FnMut(String, Option<f64>),
    ) -> Result<()> {
        let tallies =
            self.check(&Workers::of_this_executable(&AtomicBool::new(false)), &mut |_| {})?.tallies;
        for (tally, id) in tallies.iter().zip(self.ids()) {
            let Some((checked, recipe)) = tally.checked.zip(tally.recipe()) else {
                done(id, None);
                continue;
            };
            let mut recipe = Recipe { forgets_after: None, ..recipe };
            if !recipe.reuses && (checked.pace.needs.may_reuse || tally.facts.has_queries) {
                recipe = Recipe { batch: large_batch(checked.pace), reuses: true, ..recipe };
            }
            let began = Instant::now();
            let case = tally.planned.case;
            let fixture = studies[case.study].fixture(case.workload, case.size, case.seed, 0);
            let mut calls = fixture.calls(tally.planned.contender);
            let mut timer = Timer::new(&mut *calls, &SystemClock, recipe, 0, BLOCK);
            let mut inside_ns = timer.sample(1).elapsed_ns;
            let ready = Instant::now();
            while ready.elapsed() < time {
                inside_ns += timer.sample(1).elapsed_ns;
            }
            done(id, Some(Duration::from_nanos(inside_ns).div_duration_f64(began.elapsed())));
        }
        Ok(())
    }
}

fn large_batch(pace: Pace) -> u64 {
    let in_time = (BATCH_NS / (pace.making_ns + pace.call_ns)) as u64;
    let bytes = pace.needs.input_bytes + pace.needs.kept_bytes();
    in_time.min(BATCH_BYTES / bytes.max(1)).max(1)
}
