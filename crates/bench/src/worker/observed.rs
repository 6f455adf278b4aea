//! Calls that another tool watches: valgrind, or a sampling profiler.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use countout_study::BLOCK;
use countout_system::os;

use super::Worker;
use super::protocol::{Case, Repeated, Step, TurnTask};
use crate::benchmark::{Calls, Needs, Watch};
use crate::timing::timer::Timer;

/// The names of the functions below, under which valgrind sums up all that they call.
pub(crate) const MARKERS: [&str; 3] = ["countout_call", "countout_empty_call", "countout_making"];
/// A point is repeated until its calls have taken the first time, or all has taken the second.
const SAMPLED: (Duration, Duration) = (Duration::from_millis(400), Duration::from_secs(4));
const MOST_STRETCHES: usize = 200_000;

// Each ends with another constant, so that the compiler neither merges them nor jumps out of one.
#[inline(never)]
fn countout_call(calls: &mut dyn Calls) {
    black_box(calls).run(1);
    black_box(1u8);
}

#[inline(never)]
fn countout_empty_call(calls: &mut dyn Calls) {
    black_box(calls).run(1);
    black_box(2u8);
}

#[inline(never)]
fn countout_making(calls: &mut dyn Calls, index: u64) {
    calls.load(index..index + 1, 1);
    black_box(3u8);
}

impl Worker<'_> {
    /// On the first inputs, after one call that may build what later ones use.
    pub(super) fn execute(
        &mut self,
        case: Case,
        contender: usize,
        count: u64,
    ) -> Result<(), String> {
        self.begin(Step::Solve(contender), None);
        let fixture = self.fixture(case, 0)?;
        let mut calls = fixture.calls(contender);
        let mut empty = fixture.empty_calls();
        for calls in [&mut calls, &mut empty] {
            calls.load(BLOCK..BLOCK + 1, 1);
            calls.run(1);
        }
        for index in 0..count {
            countout_making(&mut *calls, index);
            countout_call(&mut *calls);
            countout_empty_call(&mut *empty);
        }
        Ok(())
    }

    /// The profiler samples all the time, so it is told when the clock would have run.
    pub(super) fn repeat(&mut self, task: &TurnTask) -> Result<Repeated, String> {
        self.begin(Step::Solve(task.contender), None);
        let fixture = self.fixture(task.case, 0)?;
        let load_bias = os::load_bias().ok_or("cannot be sampled here")?;
        let stretches = Vec::with_capacity(MOST_STRETCHES);
        let mut noted = Noted { calls: fixture.calls(task.contender), stretches };
        Timer::new(&mut *noted.calls, self.clock, task.recipe, 0, BLOCK)
            .warm_up(task.warm_ups, 2 * BLOCK);

        let mut timer = Timer::new(&mut noted, self.clock, task.recipe, task.forgetting, BLOCK);
        let began = Instant::now();
        let mut inside = Duration::ZERO;
        for _ in 0..MOST_STRETCHES {
            inside += Duration::from_nanos(timer.sample(1).elapsed_ns);
            if inside > SAMPLED.0 || began.elapsed() > SAMPLED.1 {
                break;
            }
        }
        Ok(Repeated { stretches: noted.stretches, load_bias })
    }
}

/// Notes when each stretch begins and ends, by the profiler's own clock. An offset from another clock
/// can be wrong by more than a short call, and the making of its input would then be shown.
struct Noted<'a> {
    calls: Box<dyn Calls + 'a>,
    stretches: Vec<[u64; 2]>,
}

impl Calls for Noted<'_> {
    fn needs(&self) -> Needs {
        self.calls.needs()
    }

    fn load(&mut self, indices: Range<u64>, passes: u64) {
        self.calls.load(indices, passes);
    }

    fn run(&mut self, passes: u64) {
        if passes > 0 {
            let now = || os::monotonic_ns().unwrap_or(0);
            let began = now();
            self.calls.run(passes);
            self.stretches.push([began, now()]);
        }
    }

    fn check(&mut self, watch: Watch<'_>) -> Result<(), String> {
        self.calls.check(watch)
    }
}
