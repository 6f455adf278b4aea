//! A summary across several inputs.

use countout_results::{Estimate, sort_by_number};

use crate::lists::{ToList, distinct, list_of};
use crate::rows::Value;

/// On each input, the speedup of the contender with the best geometric mean over the next best.
/// Only those take part that have a time on every input.
pub(crate) fn winner_over_next<'a>(times: &[Value<'a>]) -> Option<Vec<Value<'a>>> {
    let inputs = distinct(times.iter().map(|time| time.workload()));
    let on_all = |name| -> Option<Vec<Value<'a>>> {
        let on = |&input| times.iter().find(|time| (time.name(), time.workload()) == (name, input));
        inputs.iter().map(|input| Some(on(input)?.time())).collect()
    };
    let names = distinct(times.iter().map(|time| time.name()));
    let mut ranking = list_of(names.into_iter().filter_map(on_all));
    sort_by_number(&mut ranking, |times| geometric_mean(times).value);
    let [best, next, ..] = &ranking[..] else { return None };
    (inputs.len() > 1).then(|| best.iter().zip(next).map(|(best, &next)| best.over(next)).to_list())
}

/// The band is the mean of theirs, since a rerun may move them all the same way.
pub(crate) fn geometric_mean(figures: &[Value<'_>]) -> Estimate {
    let mean = |of: fn(Estimate) -> f64| {
        (figures.iter().map(|figure| of(figure.estimate).ln()).sum::<f64>() / figures.len() as f64)
            .exp()
    };
    Estimate { value: mean(|e| e.value), lo: mean(|e| e.lo), hi: mean(|e| e.hi) }
}
