//! The one rule for skipping: a point is left out if its call is predicted to take too long, or
//! turns out to. The prediction is the study's estimate, or else comes from the smaller sizes.

use std::collections::HashMap;
use std::time::Duration;

use countout_results::NoTime;

use super::planned::Planned;
use crate::benchmark::Description;
use crate::worker::{Case, Step};

const QUICK_LONGEST_CALL: Duration = Duration::from_millis(50);
/// Shorter times are mostly fixed costs and noise, which say nothing of growth.
const SHORTEST_TELLING_NS: f64 = 10e3;
/// By this factor, two timings of one call may differ.
const NOISE: f64 = 1.2;
/// A prediction decides only if it is this many times too long. Nearer to the limit the call is
/// tried, because a time repeats far better than a prediction does.
const DOUBT: f64 = 2.0;

pub(super) fn limit(study: &Description, is_quick: bool) -> Duration {
    if is_quick { study.longest_call.min(QUICK_LONGEST_CALL) } else { study.longest_call }
}

/// What a call may take. `None` for a point that a full run needs, however slow it is: one within
/// the study's limit, or of a contender that scales, which the large sizes are there to compare.
pub(super) fn longest_call(
    study: &Description,
    contender: usize,
    case: Case,
    is_quick: bool,
) -> Option<Duration> {
    let is_within_limit = case.size <= study.outline.max_n();
    let is_needed = is_within_limit || study.outline.contenders[contender].complexity.scales();
    if is_needed && !is_quick { None } else { Some(limit(study, is_quick)) }
}

/// What each step has taken on one workload, by size, and why any was given up.
#[derive(Default)]
pub(super) struct History {
    times: HashMap<Step, Vec<(u64, f64)>>,
    given_up: HashMap<Step, NoTime>,
}

impl History {
    /// A study's own estimate skips the same points on every machine, so only a stopped call
    /// overrules it.
    pub(super) fn add(&mut self, point: &Planned, step: Step, ns: f64) {
        self.times.entry(step).or_default().push((point.case.size, ns));
        if point.estimate_ns.is_none() && point.is_too_slow(ns) {
            self.give_up(step, too_slow(step));
        }
    }

    pub(super) fn give_up(&mut self, step: Step, cause: NoTime) {
        self.given_up.insert(step, cause);
    }

    pub(super) fn reason_to_skip(&self, point: &Planned) -> Option<NoTime> {
        point.longest_call?;
        [Step::Solve(point.contender), Step::Make].into_iter().find_map(|step| {
            let predicted_ns = point
                .estimate_ns
                .or_else(|| Some(predict(self.times.get(&step)?, point.case.size) / DOUBT));
            let is_slow = predicted_ns.is_some_and(|ns| point.is_too_slow(ns));
            match self.given_up.get(&step) {
                Some(&cause) => Some(cause),
                None if is_slow => Some(too_slow(step)),
                None => None,
            }
        })
    }
}

pub(super) fn too_slow(step: Step) -> NoTime {
    if step == Step::Make { NoTime::SlowInput } else { NoTime::SlowCall }
}

/// Goes on from the last time with the gentler of the last two slopes on a log-log plot, since one
/// steep step may be a cache's edge. A guess that is too low only costs the wait until the call is
/// stopped.
fn predict(times: &[(u64, f64)], size: u64) -> f64 {
    let Some(&(last, latest)) = times.last() else { return 0.0 };
    let telling = times.windows(2).rev().take(2).filter(|pair| pair[1].1 >= SHORTEST_TELLING_NS);
    let slopes = telling.map(|pair| {
        // Sizes that lie close together would turn noise into a steep line.
        let apart = (pair[1].0 as f64 / pair[0].0 as f64).ln().max(f64::EPSILON);
        ((pair[1].1 / pair[0].1.max(1.0)).ln() - NOISE.ln()).max(0.0) / apart
    });
    latest * (size as f64 / last as f64).powf(slopes.reduce(f64::min).unwrap_or(0.0))
}

#[test]
fn growth_is_extended_but_noise_is_not() {
    let quadratic = predict(&[(1000, 1e6), (10_000, 1e8)], 100_000);
    assert!((8e9..=1e10).contains(&quadratic), "{quadratic}");
    assert!(predict(&[(10, 20.0), (100, 200.0)], 10u64.pow(18)) < 1e3);
    assert!(predict(&[(1000, 1e6), (1001, 1.1e6)], 1_000_000) < 2e6);
    assert!(predict(&[(30, 3e6), (35, 33e6)], 45) > 1e9);
    assert!(predict(&[(10, 1e4), (100, 1e5), (1000, 1e7)], 100_000) < 1e9);
    assert_eq!([predict(&[], 5), predict(&[(1, 7e9)], 5)], [0.0, 7e9]);
}
