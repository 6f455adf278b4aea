//! What a run left unmeasured or unchecked, and what else it noticed.

use countout_results::NoTime;
use countout_study::Complexity;

use crate::line::{Line, code, spans};
use crate::model::{Sample, Series, Status, StudyView};
use crate::text::ascending;
use crate::units::Unit;

/// An empty call's time is suspect from this size up.
const SUSPECT_SIZE: u64 = 1000;

pub(super) fn remarks(view: &StudyView<'_>) -> Vec<Line> {
    let mut remarks = Vec::new();
    for series in view.series.chunk_by(|a, b| a.workload == b.workload) {
        let all = series.iter().flat_map(oddities).map(Some);
        let all = skipped(series)
            .into_iter()
            .chain(all)
            .chain([unchecked(view, series), one_answer(series)]);
        remarks
            .extend(all.flatten().map(|remark| spans!["On ", series[0].case(), ", ", remark, "."]));
    }
    remarks
}

/// By cause. Past a judge's limit, a skip is no news.
fn skipped(series: &[Series<'_>]) -> [Option<Line>; 4] {
    let causes = [
        (None, "too slow or too large to measure: "),
        (Some(NoTime::SlowCall), "too slow to measure: "),
        (Some(NoTime::OutOfMemory), "out of memory: "),
        (Some(NoTime::SlowInput), "skipped, because making the input takes too long: "),
    ];
    causes.map(|(cause, words)| {
        let starts = series.iter().filter(|series| series.limits.is_empty()).filter_map(|series| {
            let first = series.samples.iter().find(|sample| sample.status == Status::Skipped)?;
            (first.no_time == cause)
                .then(|| spans![code(&series.name), format!(" from {}", series.place(first.size))])
        });
        let starts = Some(Line::join(starts, ", and ")).filter(|starts| !starts.is_empty())?;
        Some(spans![words, starts])
    })
}

/// Each kind once, at the largest size that shows it.
fn oddities(series: &Series<'_>) -> Vec<Line> {
    let is_closure = series.contender.is_some_and(|c| c.complexity == Complexity::UNDECLARED);
    // A query may well be as quick as that, and so may the building of nothing.
    let may_vanish = is_closure && !series.has_queries() && !series.is_build();
    type Describe<'a> = &'a dyn Fn(&Sample) -> Option<String>;
    let kinds: [Describe<'_>; 8] = [
        &|sample| {
            Some(format!(
                "takes {}. That is only an upper bound: each call needs a new input, and those that \
                 can be made at once take too little time for the clock",
                sample.upper_bound()?
            ))
        },
        &|sample| {
            let words =
                "was probably optimized away, so it has no time. Return the result of its work";
            (sample.status == Status::OptimizedAway).then(|| words.into())
        },
        &|sample| {
            let words = "takes no longer than an empty call. Unless it is a short formula, it was probably optimized away";
            (may_vanish && sample.is_mostly_overhead && sample.size >= SUSPECT_SIZE)
                .then(|| words.into())
        },
        &|sample| {
            let time = Unit::Time.roughly(sample.first_call_ns? as f64, f64::round);
            Some(format!(
                "takes about {time} on its first call. Its times and memory are those of later calls"
            ))
        },
        &|sample| {
            let words = "gets slower from call to call, so it has no mean time. It may keep \
                something that grows; let it start afresh, or keep that to one size";
            (sample.status == Status::Slowing).then(|| words.into())
        },
        &|sample| {
            Some(format!(
                "has no throughput, since its time does not grow with the {}. Its answer is {}",
                series.element()[1],
                sample.early_answer.as_ref()?
            ))
        },
        &|sample| {
            // A study with a story has too many of them, and its tables give each.
            let faults = sample.page_faults.filter(|_| sample.has_page_faults && is_closure)?;
            let faults = Unit::Count.roughly(faults, f64::round);
            Some(format!("includes about {faults} page faults per call, for fresh memory"))
        },
        &|sample| sample.prints.then(|| "prints, and its time includes that".into()),
    ];
    let each = kinds.into_iter().filter_map(|kind| {
        let (size, words) = series.samples.iter().rev().find_map(|s| Some((s.size, kind(s)?)))?;
        Some(spans![code(&series.name), format!(" at {} {words}", series.place(size))])
    });
    each.collect()
}

fn one_answer(series: &[Series<'_>]) -> Option<Line> {
    let mut samples = series.iter().flat_map(|series| &series.samples);
    let words = "every seed gives the same answer, so the input is taken to ignore its seed. If it \
        does not, return something that depends on it";
    samples.any(|sample| sample.has_one_answer && sample.is_repeated).then(|| words.into())
}

fn unchecked(view: &StudyView<'_>, series: &[Series<'_>]) -> Option<Line> {
    let samples = series.iter().flat_map(|series| &series.samples);
    let (sizes, series) =
        (ascending(samples.filter(|s| s.is_unchecked).map(|s| s.size)), &series[0]);
    let first = series.place(*sizes.first()?);
    let place = match view.summary.sizes(&series.workload.name) {
        all if all == sizes => "at any size".into(),
        all if all.ends_with(&sizes) => format!("from {first} up"),
        _ => format!("at {}", series.places(sizes)),
    };
    Some(format!("no answer was checked {place}: there was nothing to compare it with").into())
}
