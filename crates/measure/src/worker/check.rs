//! The untimed pass: every answer against the reference, and the counts.

use std::time::Duration;

use countout_results::Counts;
use countout_study::{ContenderInfo, Inputs, Kind, Shape, Study};

use super::protocol::{CheckGroup, Checked, Event};
use crate::clock::{Clock, Sample};
use crate::{CountingAllocator, HeapUsage};

/// A call this long is checked only as it is counted: the same source, compiled with a counter.
const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(1);

pub(crate) fn check(
    studies: &[&dyn Study],
    groups: &[CheckGroup],
    clock: &dyn Clock,
    send: &mut dyn FnMut(Event),
) {
    for group in groups {
        let outline = studies[group.case.study].outline();
        let inputs = group.case.inputs(studies);
        let shape = mean_shape(&*inputs);
        for &(contender, budget) in &group.contenders {
            let info = &outline.contenders[contender];
            let mut checked = Checked { shape, counts: None, pass_ns: None };
            if budget.allows(&*inputs, contender) {
                let (counts, pass) = if info.kind == Kind::Floor {
                    let mut passes = inputs.passes(contender);
                    (None, cost(clock.time(&mut || passes(1))))
                } else {
                    check_solver(&*inputs, contender, info, clock, send)
                };
                (checked.counts, checked.pass_ns) = (counts, Some(pass.as_nanos() as f64));
            }
            send(Event::Checked(checked));
        }
    }
}

fn check_solver(
    inputs: &dyn Inputs,
    contender: usize,
    info: &ContenderInfo,
    clock: &dyn Clock,
    send: &mut dyn FnMut(Event),
) -> (Option<Counts>, Duration) {
    let mut try_out = |input: usize, counted, watch: countout_study::Watch<'_>| {
        send(Event::Trying { input: input as u64 });
        let trial = inputs.try_out(contender, input, counted, watch);
        if !trial.right {
            send(Event::WrongAnswer);
            std::process::exit(1);
        }
        trial.steps
    };

    let (mut usage, mut first_call) = (HeapUsage::default(), Duration::ZERO);
    let steps = try_out(0, true, &mut |call| {
        first_call = cost(clock.time(&mut || usage = CountingAllocator::watch(call)));
    });
    let skip_first = first_call > TOO_LONG_TO_REPEAT;
    let mut pass = if skip_first { first_call } else { Duration::ZERO };
    for input in usize::from(skip_first)..inputs.count() {
        try_out(input, false, &mut |call| pass += cost(clock.time(call)));
    }
    let counts = Counts {
        peak_bytes: usage.peak_bytes,
        answer_bytes: usage.live_bytes,
        allocations: usage.allocations,
        steps: info.steps.as_ref().map(|_| steps),
    };
    (Some(counts), pass)
}

/// Without any preemption, which would make a point seem too slow for its share of rounds.
fn cost(sample: Sample) -> Duration {
    sample.cpu.filter(|_| !sample.waited).map_or(sample.wall, |cpu| cpu.min(sample.wall))
}

fn mean_shape(inputs: &dyn Inputs) -> Shape {
    let count = inputs.count() as u128;
    let total: Option<u128> = (0..inputs.count()).map(|i| inputs.shape(i).k.map(u128::from)).sum();
    Shape { k: total.map(|total| ((total + count / 2) / count) as u64), ..inputs.shape(0) }
}
