use std::cell::LazyCell;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use countout_study::{Kind, Study};
use criterion::{BenchmarkId, Criterion, Throughput};

use crate::bench::Workers;
use crate::clock::{Clock, SystemClock};
use crate::worker::Budget;
use crate::{Options, Plan};

/// criterion's usual hundred would take a quarter of an hour on a call of ten seconds.
const SAMPLES: usize = 20;
/// Its usual three and five seconds would take two hours over all the points.
const WARM_UP: Duration = Duration::from_millis(200);
const MEASURING: Duration = Duration::from_secs(1);

/// Runs a default run's points as ordinary criterion groups, under criterion's own flags.
pub fn plain_criterion(studies: &[&dyn Study]) -> Result<()> {
    crate::os::settle_allocator();
    // Without `--bench` this is `cargo test`, which must be quick.
    let benching = std::env::args_os().any(|argument| argument == "--bench");
    let plan =
        Plan::new(studies, Options { sizes: (!benching).then(|| vec![10]), ..Options::default() })?;
    let plan = plan.surveyed(&Workers(&AtomicBool::new(false)), &mut |_| {})?;
    let mut criterion = Criterion::default()
        .sample_size(SAMPLES)
        .warm_up_time(WARM_UP)
        .measurement_time(MEASURING)
        .configure_from_args();
    let series = |point: &crate::bench::Planned| (point.case.study, point.case.workload);
    for points in plan.points.chunk_by(|a, b| series(a) == series(b)) {
        let outline = &plan.outlines[points[0].case.study];
        let mut group =
            criterion.benchmark_group(format!("{}/{}", outline.name, points[0].name.workload));
        for points in points.chunk_by(|a, b| a.case == b.case) {
            if points.iter().all(|point| point.budget == Budget::Skip) {
                continue;
            }
            let inputs = points[0].case.inputs(studies);
            group.throughput(Throughput::Elements(inputs.shape(0).n));
            for point in points {
                if !point.budget.allows(&*inputs, point.contender) {
                    continue;
                }
                // Lazy, so that a point that criterion's filter leaves out costs nothing.
                let mut passes = LazyCell::new(|| {
                    let is_solver = outline.contenders[point.contender].kind != Kind::Floor;
                    for input in (0..inputs.count()).filter(|_| is_solver) {
                        let trial =
                            inputs.try_out(point.contender, input, false, &mut |call| call());
                        assert!(trial.right, "wrong answer on input {input} of {}", point.name);
                    }
                    inputs.watched_passes(point.contender)
                });
                let id = BenchmarkId::new(&point.name.contender, point.name.size);
                group.bench_function(id, |bencher| {
                    let passes = LazyCell::force_mut(&mut passes);
                    bencher.iter_custom(|count| {
                        (&SystemClock as &dyn Clock).time_passes(passes, count).wall
                            / inputs.count() as u32
                    });
                });
            }
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
