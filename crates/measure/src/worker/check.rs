//! The untimed pass over one pool: every answer compared, the counts, and a rough time.

use std::collections::BTreeMap;

use countout_results::Counts;
use countout_study::{ContenderInfo, Kind};

use super::protocol::{Case, CheckTask, Checked, CheckedPool, Step};
use super::{Made, Worker};
use crate::allocator::CountingAllocator;

/// A call that takes this long, as its study expects, is checked only as it is counted: the same
/// source, compiled with a counter.
const TOO_LONG_TO_REPEAT_NS: f64 = 1e9;
/// A short step is tried several times, because its first is mostly cold caches.
const MOST_TRIES: usize = 5;
const ENOUGH_NS: f64 = 5e6;
/// A first call stands out if it takes this many times as long as a later one, and this much longer.
/// Cold caches and fresh pages stay below that.
const COSTLY_FIRST_CALL: (f64, f64) = (20.0, 2e6);
/// The slowest contender's pass over a pool takes no longer, unless one call does.
const LONGEST_PASS_NS: f64 = 50e6;

impl Worker<'_> {
    /// Tries everything on one input, which shows how many a pass has time for, then on the rest.
    pub(super) fn check(&mut self, task: &CheckTask) -> Result<CheckedPool, String> {
        let study = self.studies[task.case.study].description();
        let is_fixed = task.is_pool_fixed;
        let first = if is_fixed { task.case } else { Case { pool: 1, ..task.case } };
        let (mut made, mut making_ns) = self.make(first);
        // The first making is mostly fresh pages, and too unsteady to decide a skip.
        let tries = if making_ns < ENOUGH_NS { MOST_TRIES } else { 2 };
        for _ in (1..tries).filter(|_| !is_fixed) {
            drop(made);
            let again = self.make(first);
            (made, making_ns) = (again.0, again.1.min(making_ns));
        }
        let mut contenders = BTreeMap::new();
        let info = |contender| study.outline.contenders.get(contender);
        let is_floor =
            |contender| info(contender).is_some_and(|c: &ContenderInfo| c.kind == Kind::Floor);
        for &contender in &task.contenders {
            let tried = match is_floor(contender) {
                true => Checked::default(),
                false => self.try_first_input(&made, contender, info(contender))?,
            };
            contenders.insert(contender, tried);
        }
        let slowest_ns = contenders.values().map(|tried| tried.call_ns).fold(1.0, f64::max);
        // Queries share one input.
        let has_queries = study
            .outline
            .workloads
            .get(first.workload)
            .is_some_and(|w| study.facets.has_queries(&w.name));
        let each_ns = slowest_ns + if has_queries { 0.0 } else { making_ns };
        let inputs = if is_fixed { first.pool } else { affordable(task.case.pool, each_ns) };
        // A new pool has no answer yet to its first input.
        let tried = u64::from(inputs == first.pool);
        if inputs > first.pool {
            drop(made);
            (made, making_ns) = self.make(Case { pool: inputs, ..task.case });
        }
        self.begin(made.0, Step::Make, None);
        let handled = made.1.handled()?;
        for (&contender, checked) in &mut contenders {
            if !is_floor(contender) {
                checked.pass_ns = checked.call_ns * tried as f64
                    + self.time_calls(&made, contender, tried..inputs)?;
                checked.call_ns = checked.pass_ns / inputs as f64;
            }
            checked.pass_ns += if made.1.is_remade_for(contender) { making_ns } else { 0.0 };
            if checked.pass_ns < ENOUGH_NS || has_queries {
                self.time_warm_pass(&made, contender, checked)?;
            }
        }
        let (shape, digests) = (made.1.shape(), made.1.digests());
        Ok(CheckedPool { inputs, shape, making_ns, handled, contenders, digests })
    }

    /// A reference has no `info`.
    fn try_first_input(
        &mut self,
        made: &Made<'_>,
        contender: usize,
        info: Option<&ContenderInfo>,
    ) -> Result<Checked, String> {
        let (mut counts, first_ns) = self.count(made, contender, info)?;
        let Case { study, workload, size, seed, pool } = made.0;
        let is_expected = || {
            let estimates = self.studies[study].estimates_ns(workload, size, seed, pool);
            estimates.get(contender).is_some_and(|ns| ns * COSTLY_FIRST_CALL.0 > first_ns)
        };
        let call_ns = match first_ns > TOO_LONG_TO_REPEAT_NS && is_expected() {
            true => first_ns,
            false => best_of_a_few(|| self.time_calls(made, contender, 0..1))?,
        };
        let is_costly = first_ns > call_ns * COSTLY_FIRST_CALL.0 + COSTLY_FIRST_CALL.1;
        if is_costly || call_ns < LONGEST_PASS_NS {
            // The first call may have built what later ones only use.
            counts = self.count(made, contender, info)?.0;
        }
        Ok(Checked {
            counts,
            first_call_ns: is_costly.then_some(first_ns),
            call_ns,
            ..Checked::default()
        })
    }

    /// One call's counts, and its time.
    fn count(
        &mut self,
        made: &Made<'_>,
        contender: usize,
        info: Option<&ContenderInfo>,
    ) -> Result<(Option<Counts>, f64), String> {
        let (clock, mut usage, mut ns) = (self.clock, None, 0.0);
        let steps = self.call(made, contender, 0, true, &mut |call| {
            ns = clock.time(&mut || usage = CountingAllocator::count(call)).cost_ns();
        })?;
        let counts = usage.map(|usage| Counts {
            peak_bytes: usage.peak_bytes,
            answer_bytes: usage.live_bytes,
            allocations: usage.allocations,
            steps: info.and_then(|info| info.steps.as_ref()).map(|_| steps),
        });
        Ok((counts, ns))
    }

    /// With the making of any inputs that it uses up.
    fn time_warm_pass(
        &mut self,
        (case, pool): &Made<'_>,
        contender: usize,
        checked: &mut Checked,
    ) -> Result<(), String> {
        self.begin(*case, Step::Solve(contender), None);
        let began = self.clock.wall();
        let mut passes = pool.passes(contender);
        checked.set_up_ns = (self.clock.wall() - began).as_nanos() as f64;
        let pass = || Ok(self.clock.time(&mut || passes(1, &mut |work| work())).cost_ns().max(1.0));
        best_of_a_few(pass).map(|ns| checked.pass_ns = ns)
    }
}

/// How many inputs a pass has time for.
fn affordable(wanted: u64, each_ns: f64) -> u64 {
    let most = (LONGEST_PASS_NS / each_ns) as u64;
    // A power of two, so that a rerun seldom gets other inputs.
    if wanted <= most { wanted } else { 1 << most.max(1).ilog2() }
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
