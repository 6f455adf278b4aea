//! The untimed pass over one pool: every answer compared, the counts, and a rough time.

use std::collections::BTreeMap;

use countout_results::Counts;
use countout_study::{Benchmark, Called, ContenderInfo, Kind, Pool, Watch};

use super::protocol::{Case, CheckTask, Checked, CheckedPool, Event, Step};
use crate::allocator::CountingAllocator;
use crate::clock::Clock;

/// A call this long is checked only as it is counted: the same source, compiled with a counter.
const TOO_LONG_TO_REPEAT_NS: f64 = 1e9;
/// A short step is tried several times, because its first is mostly cold caches.
const MOST_TRIES: usize = 5;
const ENOUGH_NS: f64 = 5e6;
/// An input that is made this fast is a few numbers, whatever its size, so a pool can hold many.
const TINY_INPUT_NS: f64 = 5e3;
const TINY_INPUTS: u64 = 256;
/// The slowest contender's pass over a pool takes no longer, unless one call does.
const LONGEST_PASS_NS: f64 = 50e6;

struct Checker<'a> {
    studies: &'a [&'a dyn Benchmark],
    clock: &'a dyn Clock,
    send: &'a mut dyn FnMut(Event),
}

/// Ends with `Checked` or `WrongAnswer`.
pub(crate) fn check(
    studies: &[&dyn Benchmark],
    task: &CheckTask,
    clock: &dyn Clock,
    send: &mut dyn FnMut(Event),
) {
    let checked = Checker { studies, clock, send }.check(task);
    send(checked.map_or_else(Event::WrongAnswer, Event::Checked));
}

impl<'a> Checker<'a> {
    fn check(&mut self, task: &CheckTask) -> Result<CheckedPool, String> {
        let study = self.studies[task.case.study].description();
        let inputs = match study.fixed_pools {
            Some(_) => task.case.pool,
            None => self.affordable_inputs(task)?,
        };
        let (pool, making_ns) = self.make(Case { pool: inputs, ..task.case });
        let mut contenders = BTreeMap::new();
        for &contender in &task.contenders {
            let info = study.outline.contenders.get(contender);
            let (counts, calls_ns) = self.pass(&*pool, inputs, contender, info)?;
            let pass_ns = calls_ns + if pool.is_remade_for(contender) { making_ns } else { 0.0 };
            contenders
                .insert(contender, Checked { counts, call_ns: calls_ns / inputs as f64, pass_ns });
        }
        Ok(CheckedPool { inputs, shape: pool.shape(), making_ns, contenders })
    }

    /// Tries everything on one input, to see how many a pass has time for.
    fn affordable_inputs(&mut self, task: &CheckTask) -> Result<u64, String> {
        let one = Case { pool: 1, ..task.case };
        let (mut pool, mut slowest_ns) = (None, 1.0);
        let making_ns = best_of_a_few(|| {
            pool = None;
            Ok(pool.insert(self.make(one)).1)
        })?;
        let (pool, _) = pool.expect("it was made");
        for &contender in &task.contenders {
            slowest_ns = best_of_a_few(|| self.time_call(&*pool, contender, 0))?.max(slowest_ns);
        }
        let wanted = task.case.pool.max(if making_ns < TINY_INPUT_NS { TINY_INPUTS } else { 1 });
        let affordable = (LONGEST_PASS_NS / (making_ns + slowest_ns)) as u64;
        // A power of two, so that a rerun seldom gets other inputs.
        Ok(if wanted <= affordable { wanted } else { 1 << affordable.max(1).ilog2() })
    }

    fn make(&mut self, case: Case) -> (Box<dyn Pool + 'a>, f64) {
        (self.send)(Event::Begins(Step::Make, case.pool - 1));
        let mut pool = None;
        let took = self.clock.time(&mut || pool = Some(case.make(self.studies)));
        (pool.expect("the clock makes the call"), took.cost_ns())
    }

    /// The counts, and the time of all calls. A reference has no `info`.
    fn pass(
        &mut self,
        pool: &dyn Pool,
        inputs: u64,
        contender: usize,
        info: Option<&ContenderInfo>,
    ) -> Result<(Option<Counts>, f64), String> {
        let clock = self.clock;
        if info.is_some_and(|info| info.kind == Kind::Floor) {
            (self.send)(Event::Begins(Step::Solve(contender), inputs - 1));
            return Ok((None, clock.time_passes(&mut pool.passes(contender), 1).cost_ns()));
        }
        let (mut usage, mut first_ns) = (None, 0.0);
        let steps = self.call(pool, contender, 0, true, &mut |call| {
            first_ns = clock.time(&mut || usage = CountingAllocator::count(call)).cost_ns();
        })?;
        let skips_first = first_ns > TOO_LONG_TO_REPEAT_NS;
        let mut calls_ns = if skips_first { first_ns } else { 0.0 };
        for input in u64::from(skips_first)..inputs {
            calls_ns += self.time_call(pool, contender, input)?;
        }
        let counts = usage.map(|usage| Counts {
            peak_bytes: usage.peak_bytes,
            answer_bytes: usage.live_bytes,
            allocations: usage.allocations,
            steps: info.and_then(|info| info.steps.as_ref()).map(|_| steps),
        });
        Ok((counts, calls_ns))
    }

    fn time_call(&mut self, pool: &dyn Pool, contender: usize, input: u64) -> Result<f64, String> {
        let (clock, mut ns) = (self.clock, 0.0);
        self.call(pool, contender, input, false, &mut |call| ns = clock.time(call).cost_ns())?;
        Ok(ns)
    }

    fn call(
        &mut self,
        pool: &dyn Pool,
        contender: usize,
        input: u64,
        counted: bool,
        watch: Watch<'_>,
    ) -> Called {
        (self.send)(Event::Begins(Step::Solve(contender), input));
        pool.call(contender, input as usize, counted, &mut |call| {
            watch(call);
            (self.send)(Event::Returned);
        })
    }
}

fn best_of_a_few(mut time: impl FnMut() -> Result<f64, String>) -> Result<f64, String> {
    let mut best = time()?;
    for _ in 1..MOST_TRIES {
        if best < ENOUGH_NS {
            best = best.min(time()?);
        }
    }
    Ok(best)
}
