//! The untimed pass over one case: every answer compared, the counts, and each contender's pace.

use countout_study::Variety;

use super::Worker;
use super::counting::{self, Counted};
use super::protocol::{CheckTask, Checked, CheckedCase, Event, Step};
use crate::allocator::CountingAllocator;
use crate::benchmark::{Calls, Fixture};
use crate::timing::pacing;
use crate::timing::recipe::Pace;

/// Every contender is tried on this many inputs, however slow it is, unless there is only one.
pub(crate) const FIRST_INPUTS: u64 = 2;
/// Inputs are checked until they have this many elements in all, but within these numbers.
const ELEMENTS: u64 = 20_000;
const FEWEST_INPUTS: u64 = 64;
const MOST_INPUTS: u64 = 1024;
const QUERIES: u64 = 8192;
/// There are fewer if the slowest contender would need longer than this for them.
const LONGEST_CHECK_NS: f64 = 100e6;
/// A call that the study expects to take this long is checked only as it counts its steps. That is
/// the same source, compiled with a counter.
const TOO_LONG_TO_REPEAT_NS: f64 = 1e9;
/// A first call stands out if it takes this many times as long as a later one, and this much longer.
/// Cold caches and fresh pages stay below that.
const COSTLY_FIRST_CALL: (f64, f64) = (20.0, 2e6);

/// One contender, while it is being checked.
struct Subject<'f> {
    fixture: &'f dyn Fixture,
    calls: Box<dyn Calls + 'f>,
    contender: usize,
    is_too_long_to_repeat: bool,
}

/// One input's first trial.
struct Tried {
    counted: Counted,
    making_ns: f64,
    call_ns: f64,
    /// With the comparison of the answers, and the counting of steps.
    whole_ns: f64,
}

impl Worker<'_> {
    /// Tries everything on the first inputs, which shows how many there is time for, then on those.
    pub(super) fn check(&mut self, task: &CheckTask) -> Result<CheckedCase, String> {
        let fixture = &*self.fixture(task.case, 0)?;
        self.begin(Step::Make, Some(0));
        let (survey, mut making_ns) = self.timed(|| fixture.survey(1, &mut |_| {}));
        let mut survey = survey?;

        let mut contenders = Vec::new();
        let mut slowest_ns = 0.0_f64;
        let has_estimates = task.contenders.iter().any(|(_, estimate)| estimate.is_some());
        for &(contender, estimate_ns) in &task.contenders {
            let (mut checked, whole_ns) = self.try_first(fixture, task, contender, estimate_ns)?;
            // With the study's estimates, every machine checks and counts the same inputs.
            let cost_ns = if has_estimates { estimate_ns.unwrap_or(0.0) } else { whole_ns };
            slowest_ns = slowest_ns.max(cost_ns);
            if task.has_queries {
                checked.set_up_ns += making_ns;
            } else {
                // The first making is mostly fresh pages, and too unsteady to decide a skip.
                making_ns = making_ns.min(checked.pace.making_ns);
            }
            contenders.push((contender, checked));
        }

        let inputs = affordable_inputs(task, slowest_ns);
        if inputs > 1 {
            self.begin(Step::Make, None);
            let surveyed = fixture.survey(inputs, &mut |index| self.begin(Step::Make, Some(index)));
            // What a survey finds wrong is not about the last input.
            self.begin(Step::Make, None);
            survey = surveyed?;
        }
        for &mut (contender, ref mut checked) in &mut contenders {
            let first_inputs_ns = checked.pace.call_ns * FIRST_INPUTS as f64;
            if inputs > FIRST_INPUTS || first_inputs_ns < LONGEST_CHECK_NS {
                let all = self.try_all(fixture, contender, inputs)?;
                checked.counts = counting::means(&all);
                checked.first_counts = counting::means(&all[..inputs.min(FIRST_INPUTS) as usize]);
            }
        }
        let digests = fixture.digests();
        let first_answer = fixture.first_answer();
        Ok(CheckedCase { inputs, survey, making_ns, contenders, digests, first_answer })
    }

    /// Also returns what it takes to check one more input.
    fn try_first(
        &mut self,
        fixture: &dyn Fixture,
        task: &CheckTask,
        contender: usize,
        estimate_ns: Option<f64>,
    ) -> Result<(Checked, f64), String> {
        self.begin(Step::Solve(contender), Some(0));
        let (calls, set_up_ns) = self.timed(|| fixture.calls(contender));
        let is_too_long_to_repeat = estimate_ns > Some(TOO_LONG_TO_REPEAT_NS);
        let subject = &mut Subject { fixture, calls, contender, is_too_long_to_repeat };

        let indices: &[u64] = match task.variety {
            Variety::One if estimate_ns > Some(LONGEST_CHECK_NS) => &[0],
            Variety::One => &[0, 0],
            Variety::Stratified | Variety::Endless => &[0, 1],
        };
        let tries: Result<Vec<Tried>, String> =
            indices.iter().map(|&index| self.try_input(subject, index)).collect();
        let mut tries = tries?;
        let first_ns = tries[0].call_ns;
        let later_ns = tries[tries.len() - 1].call_ns;
        let is_costly = first_ns > later_ns * COSTLY_FIRST_CALL.0 + COSTLY_FIRST_CALL.1;
        if is_costly {
            // It has built what later calls only use.
            tries.remove(0);
        }

        let mean = |of: fn(&Tried) -> f64| tries.iter().map(of).sum::<f64>() / tries.len() as f64;
        let guess = Pace {
            call_ns: mean(|tried| tried.call_ns),
            making_ns: tries.iter().map(|tried| tried.making_ns).fold(0.0, f64::max),
            needs: subject.calls.needs(),
            ..Pace::default()
        };
        self.begin(Step::Solve(contender), None);
        let witness_before = self.clock.witness_ns();
        let pace = pacing::find(guess, &mut *subject.calls, self.clock, task.forgetting);
        let counts = counting::means(&Vec::from_iter(tries.iter().map(|tried| tried.counted)));
        let checked = Checked {
            counts,
            first_counts: counts,
            first_call_ns: if is_costly { Some(first_ns) } else { None },
            pace,
            witness_ns: witness_before.midpoint(self.clock.witness_ns()),
            set_up_ns,
        };
        Ok((checked, tries[tries.len() - 1].whole_ns))
    }

    fn try_input(&mut self, subject: &mut Subject<'_>, index: u64) -> Result<Tried, String> {
        let Subject { fixture, calls, contender, is_too_long_to_repeat } = subject;
        let clock = self.clock;
        let step = Step::Solve(*contender);
        self.begin(Step::Make, Some(index));
        let ((), making_ns) = self.timed(|| calls.load(index..index + 1, 1));

        self.begin(step, Some(index));
        let mut counted = Counted::default();
        let mut call_ns = 0.0;
        let mut whole_ns = making_ns;
        let mut returned_at = clock.wall();
        let mut watch = |call: &mut dyn FnMut()| {
            call_ns = clock.time(&mut || counted.heap = CountingAllocator::count(call)).cost_ns();
            (self.send)(Event::Returned);
            returned_at = clock.wall();
        };
        let mut steps = None;
        if *is_too_long_to_repeat {
            steps = fixture.steps(*contender, index, &mut watch)?;
        }
        if steps.is_none() {
            calls.check(&mut watch)?;
            whole_ns += (clock.wall() - returned_at).as_nanos() as f64;
            self.begin(step, Some(index));
            let (counter, ns) = self.timed(|| fixture.steps(*contender, index, &mut |call| call()));
            (steps, whole_ns) = (counter?, whole_ns + ns);
        }
        counted.steps = steps;
        Ok(Tried { counted, making_ns, call_ns, whole_ns: whole_ns + call_ns })
    }

    /// Every contender has been called before, so nothing that a first call builds is counted.
    fn try_all(
        &mut self,
        fixture: &dyn Fixture,
        contender: usize,
        inputs: u64,
    ) -> Result<Vec<Counted>, String> {
        self.begin(Step::Solve(contender), None);
        let mut calls = fixture.calls(contender);
        let mut all = Vec::new();
        for index in 0..inputs {
            self.begin(Step::Solve(contender), Some(index));
            let mut heap = None;
            calls.load(index..index + 1, 1);
            calls.check(&mut |call| heap = CountingAllocator::count(call))?;
            let steps = fixture.steps(contender, index, &mut |call| call())?;
            all.push(Counted { heap, steps });
        }
        Ok(all)
    }

    fn timed<T>(&self, work: impl FnOnce() -> T) -> (T, f64) {
        let mut work = Some(work);
        let mut result = None;
        let elapsed = self.clock.time(&mut || result = work.take().map(|work| work()));
        (result.expect("the clock does the work"), elapsed.cost_ns())
    }
}

/// A power of two, so that a rerun seldom counts other inputs, and drawn pairs stay whole.
fn affordable_inputs(task: &CheckTask, each_ns: f64) -> u64 {
    let wanted = match task.variety {
        Variety::One => return 1,
        _ if task.has_queries => QUERIES,
        _ => (ELEMENTS / task.case.size).clamp(FEWEST_INPUTS, MOST_INPUTS),
    };
    let affordable = (LONGEST_CHECK_NS / each_ns) as u64;
    1 << affordable.clamp(FIRST_INPUTS, wanted).ilog2()
}
