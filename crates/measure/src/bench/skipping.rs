//! The one rule for skipping: a point is left out if its call is predicted to take too long, or
//! turns out to. The prediction is the study's estimate, or else comes from the smaller sizes.

use std::collections::BTreeMap;
use std::time::Duration;

use countout_study::Description;

use crate::worker::{Case, Step};

const QUICK_LONGEST_CALL: Duration = Duration::from_millis(50);
/// Shorter times are mostly fixed costs and noise, which say nothing of growth.
const SHORTEST_TELLING_NS: f64 = 10e3;
/// By this factor, two timings of one call may differ.
const NOISE: f64 = 1.2;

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
    let longest = match is_quick {
        true => study.longest_call.min(QUICK_LONGEST_CALL),
        false => Some(study.longest_call).filter(|_| !is_needed)?,
    };
    // A pool that cannot shrink shares the time among its calls.
    let calls = if study.fixed_pools.is_some() && !is_within_limit { case.pool } else { 1 };
    Some(longest / calls as u32)
}

pub(super) fn is_too_slow(predicted_ns: f64, longest_call: Option<Duration>) -> bool {
    longest_call.is_some_and(|longest| predicted_ns > longest.as_nanos() as f64)
}

/// What each step has taken on one workload, by size. One that was given up took for ever.
#[derive(Default)]
pub(super) struct History(BTreeMap<Step, Vec<(u64, f64)>>);

impl History {
    pub(super) fn add(&mut self, step: Step, size: u64, ns: f64) {
        self.0.entry(step).or_default().push((size, ns));
    }

    pub(super) fn give_up(&mut self, step: Step, size: u64) {
        self.add(step, size, f64::INFINITY);
    }

    /// The longer of a contender's call and the making of its input.
    pub(super) fn predict(&self, contender: usize, size: u64, estimate_ns: Option<f64>) -> f64 {
        let steps = [Step::Make, Step::Solve(contender)];
        let each =
            steps.iter().filter_map(|step| self.0.get(step)).map(|times| predict(times, size));
        let measured = each.fold(0.0, f64::max);
        // An estimate skips the same points on every machine, so it stands until it proves wrong.
        estimate_ns.filter(|_| measured.is_finite()).unwrap_or(measured)
    }
}

/// Extends the line through the last two times on a log-log plot. A guess that is too low only
/// costs the wait until the call is stopped, so where little is known it guesses low.
fn predict(times: &[(u64, f64)], size: u64) -> f64 {
    match *times {
        [.., (before, earlier), (last, latest)] if latest >= SHORTEST_TELLING_NS => {
            // Sizes that lie close together would turn noise into a steep line.
            let apart = (last as f64 / before as f64).ln().max(f64::EPSILON);
            let growth = ((latest / earlier.max(1.0)).ln() - NOISE.ln()).max(0.0);
            latest * (size as f64 / last as f64).powf(growth / apart)
        }
        [.., (_, latest)] => latest,
        [] => 0.0,
    }
}

#[test]
fn growth_is_extended_but_noise_is_not() {
    let quadratic = predict(&[(1000, 1e6), (10_000, 1e8)], 100_000);
    assert!((8e9..=1e10).contains(&quadratic), "{quadratic}");
    assert!(predict(&[(10, 20.0), (100, 200.0)], 10u64.pow(18)) < 1e3);
    assert!(predict(&[(1000, 1e6), (1001, 1.1e6)], 1_000_000) < 2e6);
    assert!(predict(&[(30, 3e6), (35, 33e6)], 45) > 1e9);
    assert_eq!([predict(&[], 5), predict(&[(1, 7e9)], 5)], [0.0, 7e9]);
}
