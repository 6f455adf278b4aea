//! The untimed pass: every answer against the reference, and the counts.

use std::time::{Duration, Instant};

use countout_results::Counts;
use countout_study::{ContenderInfo, Inputs, Kind, Study};

use super::protocol::{CheckGroup, Checked, Event, send};
use crate::{CountingAllocator, HeapUsage};

/// A call this long is checked only as it is counted: the same source, compiled with a counter.
const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(1);

pub(super) fn check(studies: &[&dyn Study], group: &CheckGroup) {
    let outline = studies[group.case.study].outline();
    let inputs = group.case.inputs(studies);
    for &(contender, budget_ns) in &group.contenders {
        let info = &outline.contenders[contender];
        let mut checked = Checked { shape: inputs.shape(0), counts: None, pass_ns: None };
        if budget_ns.is_none_or(|budget| inputs.rough_ns(contender) <= budget) {
            let (counts, pass) = match info.kind {
                Kind::Floor => {
                    let mut passes = inputs.passes(contender);
                    (None, duration_of(&mut || passes(1)))
                }
                _ => check_solver(&*inputs, contender, info),
            };
            (checked.counts, checked.pass_ns) = (counts, Some(pass.as_nanos() as f64));
        }
        send(&Event::Checked(checked));
    }
}

fn check_solver(
    inputs: &dyn Inputs,
    contender: usize,
    info: &ContenderInfo,
) -> (Option<Counts>, Duration) {
    let try_out = |input: usize, counted, watch: countout_study::Watch<'_>| {
        send(&Event::Trying { input: input as u64 });
        let trial = inputs.try_out(contender, input, counted, watch);
        if !trial.right {
            send(&Event::WrongAnswer);
            std::process::exit(1);
        }
        trial.steps
    };

    let (mut usage, mut first_call) = (HeapUsage::default(), Duration::ZERO);
    let steps = try_out(0, true, &mut |call| {
        first_call = duration_of(&mut || usage = CountingAllocator::watch(call));
    });
    let skip_first = first_call > TOO_LONG_TO_REPEAT;
    let mut pass = if skip_first { first_call } else { Duration::ZERO };
    for input in usize::from(skip_first)..inputs.count() {
        try_out(input, false, &mut |call| pass += duration_of(call));
    }
    let counts = Counts {
        peak_bytes: usage.peak_bytes,
        answer_bytes: usage.live_bytes,
        allocations: usage.allocations,
        steps: info.steps.as_ref().map(|_| steps),
    };
    (Some(counts), pass)
}

pub(crate) fn duration_of(work: &mut dyn FnMut()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
