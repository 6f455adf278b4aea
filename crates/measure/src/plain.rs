use std::cell::LazyCell;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use countout_study::{Benchmark, Handled, Passes, Study, benchmarks};
use criterion::{BenchmarkFilter, BenchmarkId, Criterion, Throughput};

use crate::bench::{Options, Plan, Workers};
use crate::clock::{Clock, SystemClock};
use crate::worker::serve_if_worker;

/// criterion's usual hundred would take a quarter of an hour on a call of ten seconds.
const SAMPLES: usize = 20;
/// Its usual three and five seconds would take two hours over all the points.
const WARM_UP: Duration = Duration::from_millis(200);
const MEASURING: Duration = Duration::from_secs(1);
/// A sample is taken in parts this long, since inputs or answers may be held until a part ends.
const PART_NS: f64 = 1e6;

/// Runs a default run's points as ordinary criterion groups, under criterion's own flags.
pub fn plain_criterion(studies: &[&dyn Study]) -> Result<()> {
    if let Some(status) = serve_if_worker(studies) {
        std::process::exit((status != ExitCode::SUCCESS).into());
    }
    // Without `--bench` this is `cargo test`, which must be quick.
    let benching = std::env::args_os().any(|argument| argument == "--bench");
    let options = Options { sizes: (!benching).then(|| vec![10]), ..Options::default() };
    Plan::new(studies, options)?.run_criterion(&benchmarks(studies))
}

impl Plan {
    /// As [`plain_criterion`]. If the plan has a filter, that takes the place of criterion's.
    #[doc(hidden)]
    pub fn run_criterion(&self, studies: &[&dyn Benchmark]) -> Result<()> {
        countout_system::os::settle_heap();
        let mut criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(WARM_UP)
            .measurement_time(MEASURING)
            .configure_from_args();
        if self.options.filter.is_some() {
            criterion = criterion.with_benchmark_filter(BenchmarkFilter::AcceptAll);
        }
        let mut tallies = self.check(&Workers(&AtomicBool::new(false)), &mut |_| {})?;
        tallies.retain(|tally| tally.checked.is_some());
        for sweep in tallies.chunk_by(|a, b| a.case.sweep() == b.case.sweep()) {
            let study = &self.studies[sweep[0].case.study].outline.name;
            let mut group =
                criterion.benchmark_group(format!("{study}/{}", sweep[0].planned.name.workload));
            for tally in sweep {
                // Lazy, so that a point that criterion's filter leaves out costs nothing.
                let pool = LazyCell::new(|| tally.case.make(studies));
                let mut passes = LazyCell::new(|| pool.passes(tally.planned.contender));
                let most =
                    tally.checked.map_or(1, |checked| (PART_NS / checked.pass_ns).ceil() as u64);
                let id = BenchmarkId::new(&tally.planned.name.contender, tally.case.size);
                let count = tally.handled.map_or(tally.shape.n, |count| count.round() as u64);
                let is_bytes =
                    self.studies[tally.case.study].facets.handled == Some(Handled::Bytes);
                group
                    .throughput(if is_bytes {
                        Throughput::Bytes(count)
                    } else {
                        Throughput::Elements(count)
                    })
                    .bench_function(id, |bencher| {
                        let passes = &mut *passes;
                        bencher.iter_custom(|count| {
                            time(passes, count, most) / tally.case.pool as u32
                        });
                    });
            }
        }
        criterion.final_summary();
        Ok(())
    }
}

/// In parts of at `most` so many passes.
fn time(passes: &mut Passes<'_>, count: u64, most: u64) -> Duration {
    let parts = (0..count).step_by(most as usize).map(|done| most.min(count - done));
    parts.map(|part| (&SystemClock as &dyn Clock).time_passes(passes, part).wall).sum()
}
