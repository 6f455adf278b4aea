//! A plan's points as ordinary criterion groups, all in this process.

use std::cell::LazyCell;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use countout_study::{BLOCK, Handled};
use criterion::{BenchmarkFilter, BenchmarkId, Criterion, Throughput};

use super::Plan;
use super::runner::Workers;
use crate::benchmark::Benchmark;
use crate::timing::clock::SystemClock;
use crate::timing::timer::Timer;

/// criterion's usual hundred would take a quarter of an hour on a call of ten seconds.
const SAMPLES: usize = 20;
/// Its usual three and five seconds would take two hours over all the points.
const WARM_UP: Duration = Duration::from_millis(200);
const MEASURING: Duration = Duration::from_secs(1);

impl Plan {
    /// Runs under criterion's own flags. If the plan has a filter, that takes the place of criterion's.
    pub(crate) fn run_criterion(&self, studies: &[&dyn Benchmark]) -> Result<()> {
        let mut criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(WARM_UP)
            .measurement_time(MEASURING)
            .configure_from_args();
        if self.options.filter.is_some() {
            criterion = criterion.with_benchmark_filter(BenchmarkFilter::AcceptAll);
        }
        let checked =
            self.check(&Workers::of_this_executable(&AtomicBool::new(false)), &mut |_| {})?;
        let mut tallies = checked.tallies;
        let forgetting = checked.forgetting;
        tallies.retain(|tally| tally.checked.is_some());
        for sweep in tallies.chunk_by(|a, b| a.planned.case.sweep() == b.planned.case.sweep()) {
            let description = &self.studies[sweep[0].planned.case.study];
            let study = &description.outline.name;
            let workload = &sweep[0].planned.name.workload;
            let mut group = criterion.benchmark_group(format!("{study}/{workload}"));
            for tally in sweep {
                let case = tally.planned.case;
                let survey = tally.facts.survey;
                let Some(recipe) = tally.recipe() else { continue };
                let count = survey.handled.map_or(survey.shape.n, |count| count.round() as u64);
                group.throughput(match description.outline.handled {
                    Some(Handled::Bytes) => Throughput::Bytes(count),
                    _ => Throughput::Elements(count),
                });
                let fixture = studies[case.study].fixture(case.workload, case.size, case.seed, 0);
                // Lazy, so that a point that criterion's filter leaves out costs nothing.
                let mut calls = LazyCell::new(|| fixture.calls(tally.planned.contender));
                let mut next = BLOCK;
                let id = BenchmarkId::new(&tally.planned.name.contender, case.size);
                group.bench_function(id, |bencher| {
                    let calls = &mut **calls;
                    bencher.iter_custom(|count| {
                        let mut timer = Timer::new(calls, &SystemClock, recipe, forgetting, next);
                        let sample = timer.sample(count.div_ceil(recipe.calls()));
                        next += if recipe.reuses { 0 } else { sample.calls };
                        Duration::from_nanos((sample.call_ns() * count as f64).max(1.0) as u64)
                    });
                });
            }
        }
        criterion.final_summary();
        Ok(())
    }
}
