//! The untimed pass: every answer against the reference, and the counts.

use std::time::Duration;

use countout_results::Counts;
use countout_study::{ContenderInfo, Inputs, Kind, Shape, Study, Watch};

use super::protocol::{Budget, CheckGroup, Checked, Event, Step};
use crate::clock::{Clock, Elapsed};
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
        let (outline, own) = (studies[group.case.study].outline(), studies[group.case.study].own());
        let unskipped = group.contenders.iter().filter(|(_, budget)| *budget != Budget::Skip);
        let answerers = unskipped.count() + usize::from(group.reference.is_some());
        if answerers == 0 {
            // Its input may be too large to make.
            let skipped = Checked::skipped(Shape { n: group.case.size, k: None });
            group.contenders.iter().for_each(|_| send(Event::Checked(skipped)));
            continue;
        }
        send(Event::Trying { step: Step::Make, input: 0 });
        let mut inputs = None;
        let making = cost(clock.time(&mut || inputs = Some(group.case.inputs(studies))));
        let inputs = inputs.expect("the clock makes the call");
        for (input, reference) in (0..inputs.count()).filter_map(|i| Some((i, group.reference?))) {
            try_out(&*inputs, reference, input, false, &mut |call| call(), send);
        }

        let skipped = Checked::skipped(mean_shape(&*inputs));
        for &(contender, budget) in &group.contenders {
            let (info, mut checked) = (&outline.contenders[contender], skipped);
            if budget.allows(&*inputs, contender) {
                let mut pass;
                if info.kind == Kind::Floor {
                    send(Event::Trying { step: Step::Solve(contender), input: 0 });
                    let mut passes = inputs.passes(contender);
                    pass = cost(clock.time(&mut || passes(1)));
                } else {
                    (checked.counts, pass) = check_solver(&*inputs, contender, info, clock, send);
                    checked.is_compared =
                        own.as_ref().is_none_or(|own| own.has_answers && answerers > 1);
                }
                if inputs.is_remade_for(contender) {
                    pass += making;
                }
                checked.pass_ns = Some(pass.as_nanos() as f64);
                checked.making_ns = if own.is_some() { making.as_nanos() as f64 } else { 0.0 };
            }
            send(Event::Checked(checked));
        }
    }
}

/// Returns the call's steps. A wrong answer ends the worker.
pub(super) fn try_out(
    inputs: &dyn Inputs,
    contender: usize,
    input: usize,
    counted: bool,
    watch: Watch<'_>,
    send: &mut dyn FnMut(Event),
) -> u64 {
    send(Event::Trying { step: Step::Solve(contender), input: input as u64 });
    let trial = inputs.try_out(contender, input, counted, watch);
    if !trial.right {
        send(Event::WrongAnswer(inputs.disagreement()));
        std::process::exit(1);
    }
    trial.steps
}

fn check_solver(
    inputs: &dyn Inputs,
    contender: usize,
    info: &ContenderInfo,
    clock: &dyn Clock,
    send: &mut dyn FnMut(Event),
) -> (Option<Counts>, Duration) {
    let (mut usage, mut first_call) = (None, Duration::ZERO);
    let count = &mut |call: &mut dyn FnMut()| {
        first_call = cost(clock.time(&mut || usage = CountingAllocator::count(call)));
    };
    let steps = try_out(inputs, contender, 0, true, count, send);
    let skip_first = first_call > TOO_LONG_TO_REPEAT;
    let mut pass = if skip_first { first_call } else { Duration::ZERO };
    for input in usize::from(skip_first)..inputs.count() {
        try_out(inputs, contender, input, false, &mut |call| pass += cost(clock.time(call)), send);
    }
    let counts = usage.map(|usage: HeapUsage| Counts {
        peak_bytes: usage.peak_bytes,
        answer_bytes: usage.live_bytes,
        allocations: usage.allocations,
        steps: info.steps.as_ref().map(|_| steps),
    });
    (counts, pass)
}

/// Without any preemption, which would make a point seem too slow for its share of rounds.
pub(super) fn cost(sample: Elapsed) -> Duration {
    sample.cpu.filter(|_| !sample.waited).map_or(sample.wall, |cpu| cpu.min(sample.wall))
}

fn mean_shape(inputs: &dyn Inputs) -> Shape {
    let count = inputs.count() as u128;
    let total: Option<u128> = (0..inputs.count()).map(|i| inputs.shape(i).k.map(u128::from)).sum();
    Shape { k: total.map(|total| ((total + count / 2) / count) as u64), ..inputs.shape(0) }
}
