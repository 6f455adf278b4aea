//! Whole runs on a fake clock, with work of known cost.

mod fake;
mod figures;
mod noise;
mod sides;

use countout_results::{Build, Estimate, Run, Timing};
use countout_study::PointName;
use fake::{Call, Conditions, Fake, QUIET, Toy, work};

use super::{Entrant, Observer, Options, Plan, Progress, measure};

const LINEAR: fn(Call) = |call| _ = work(call.size);

fn run_with(
    toy: &Toy,
    options: Options,
    conditions: Conditions,
    progress: &mut dyn FnMut(Progress),
) -> Run {
    let fake = Fake::new(toy, conditions);
    let observer = Observer { progress, keep: &mut |_| {} };
    measure(&entrant(&fake, toy, options), observer).unwrap().remove(0)
}

fn entrant<'a>(fake: &'a Fake<'_>, toy: &Toy, options: Options) -> Entrant<'a> {
    let build = Build { optimized: true, ..Build::default() };
    let mut provenance = super::host::provenance(build, "portable", 1, String::new());
    // Sides are paired by their date, which must not move on between them.
    provenance.date = "2026-01-01T00:00:00Z".into();
    Entrant {
        name: None,
        plan: Plan::new(&[toy], options).unwrap(),
        provenance,
        runner: fake,
        tooling: None,
    }
}

fn run_on(toy: &Toy, conditions: Conditions) -> Run {
    run_with(toy, Options::default(), conditions, &mut |_| {})
}

fn run(toy: &Toy) -> Run {
    run_on(toy, QUIET)
}

fn timing(run: &Run, contender: &str, size: u64) -> Timing {
    let name = PointName::new("inputs", contender, size);
    run.timings().remove(run.points.iter().position(|point| point.name == name).unwrap()).unwrap()
}

fn time(run: &Run, contender: &str, size: u64) -> Estimate {
    timing(run, contender, size).time
}

#[track_caller]
fn assert_within(share: f64, actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() <= share, "{actual} is not {expected}");
}
