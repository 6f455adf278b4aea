//! A first, rough time of each contender on one input.

use std::time::Duration;

use countout_study::Study;

use super::check::{cost, try_out};
use super::protocol::{Event, Step, SurveyTask};
use crate::clock::Clock;

/// A short call is made several times, because its first is mostly cold caches.
const MOST_CALLS: usize = 5;
const ENOUGH: Duration = Duration::from_millis(5);

pub(crate) fn survey(
    studies: &[&dyn Study],
    task: &SurveyTask,
    clock: &dyn Clock,
    send: &mut dyn FnMut(Event),
) {
    send(Event::Trying { step: Step::Make, input: 0 });
    let mut inputs = None;
    let making = best(|| cost(clock.time(&mut || inputs = Some(task.case.inputs(studies)))));
    send(making);
    let inputs = inputs.expect("the clock makes the call");
    for step in &task.steps {
        let &Step::Solve(contender) = step else { continue };
        let took = best(|| {
            let mut took = Duration::ZERO;
            let watch = &mut |call: &mut dyn FnMut()| took = cost(clock.time(call));
            try_out(&*inputs, contender, 0, false, watch, send);
            took
        });
        send(took);
    }
}

fn best(mut time: impl FnMut() -> Duration) -> Event {
    let mut best = time();
    for _ in 1..MOST_CALLS {
        if best < ENOUGH {
            best = best.min(time());
        }
    }
    Event::Took(best.as_nanos() as f64)
}
