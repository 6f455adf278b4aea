//! A summary across several inputs.

use countout_results::{Estimate, sort_by_number};

use crate::lists::{ToList, distinct, list_of};
use crate::rows::Value;

/// On each input, the speedup of the contender with the best geometric mean over the next best.
/// An input that was repeated is left out, and so is a contender without a time on every other.
pub(crate) fn winner_over_next<'a>(times: &[Value<'a>]) -> Option<Vec<Value<'a>>> {
    let mut inputs = distinct(times.iter().map(|time| time.workload()));
    inputs
        .retain(|&input| !times.iter().any(|time| time.workload() == input && time.is_repeated()));
    if inputs.len() < 2 {
        return None;
    }
    let on_all = |name| -> Option<Vec<Value<'a>>> {
        let on = |&input| times.iter().find(|time| (time.name(), time.workload()) == (name, input));
        inputs.iter().map(|input| Some(on(input)?.time())).collect()
    };
    let names = distinct(times.iter().map(|time| time.name()));
    let mut ranking = list_of(names.into_iter().filter_map(on_all));
    sort_by_number(&mut ranking, |times| geometric_mean(times).value);
    let [best, next, ..] = &ranking[..] else { return None };
    Some(best.iter().zip(next).map(|(best, &next)| best.over(next)).to_list())
}

/// `the 3 inputs`, or `2 of the 3 inputs`.
pub(crate) fn share_of_inputs(used: usize, all: usize) -> String {
    if used == all { format!("the {all} inputs") } else { format!("{used} of the {all} inputs") }
}

/// The band is the mean of theirs, since a rerun may move them all the same way.
pub(crate) fn geometric_mean(figures: &[Value<'_>]) -> Estimate {
    let mean = |of: fn(Estimate) -> f64| {
        (figures.iter().map(|figure| of(figure.estimate).ln()).sum::<f64>() / figures.len() as f64)
            .exp()
    };
    Estimate { value: mean(|e| e.value), lo: mean(|e| e.lo), hi: mean(|e| e.hi) }
}
