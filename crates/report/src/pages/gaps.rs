//! What a run left unmeasured or unchecked, and what else it noticed.

use countout_results::{NoCount, NoTime};
use countout_study::Complexity;

use crate::line::{Line, code, spans};
use crate::lists::{AddAll, ascending};
use crate::rows::{Row, Series, Status, StudyView};
use crate::units::Unit;

/// An empty call's time is suspect from this size up.
const SUSPECT_SIZE: u64 = 1000;

pub(super) fn remarks(view: &StudyView<'_>) -> Vec<Line> {
    let mut remarks = Vec::new();
    for series in view.series.chunk_by(|a, b| a.workload == b.workload) {
        let mut found = skipped(series);
        found.add_all(series.iter().flat_map(oddities));
        found.add_all(unchecked(view, series));
        found.add_all(one_answer(series));
        found.add_all(uncounted(series));
        remarks.add_all(
            found.into_iter().map(|remark| spans!["On ", series[0].case(), ", ", remark, "."]),
        );
    }
    let mut rows = view.series.iter().flat_map(|series| &series.rows);
    // A study with a default solver says so beside its losses and claims.
    if view.outline().default_solver().is_none()
        && rows.any(|row| row.is_repeated && row.timing.is_some() && !row.is_mostly_overhead)
    {
        let words = "some calls are too short for the CPU to forget their input, so their times decide \
            no close race. Make each input from its seed, or take larger ones";
        remarks.push(format!("On {}, {words}.", view.outline().name).into());
    }
    if let (Some(place), [_, ..]) = (&view.file.settings.unsure_answers, &view.file.variants[..]) {
        remarks.push(format!("A variant's answers print differently {place}, so they were compared only within each build.").into());
    }
    remarks
}

/// By cause. In a study that goes far past a judge's limit, a call that is too slow to count is no news.
fn uncounted(all: &[Series<'_>]) -> Vec<Line> {
    let causes = [
        (NoCount::CannotRun, "valgrind cannot run the code, as with AVX-512"),
        (NoCount::Threads, "other threads do part of the work"),
        (NoCount::SlowCall, "a call of over 0.1 s would take too long under valgrind"),
    ];
    let mut remarks = Vec::new();
    for (cause, words) in causes {
        let starts =
            starts(all, &|series| series.rows.iter().find(|row| row.no_count == Some(cause)));
        if !starts.is_empty() && (cause != NoCount::SlowCall || all[0].limits.is_empty()) {
            remarks.push(spans![format!("no instructions were counted where {words}: "), starts]);
        }
    }
    remarks
}

/// By cause. Past a judge's limit, a skip is no news.
fn skipped(all: &[Series<'_>]) -> Vec<Line> {
    let causes = [
        (None, "too slow or too large to measure: "),
        (Some(NoTime::SlowCall), "too slow to measure: "),
        (Some(NoTime::OutOfMemory), "out of memory: "),
        (Some(NoTime::SlowInput), "skipped, because making the input takes too long: "),
    ];
    let mut remarks = Vec::new();
    for (cause, words) in causes {
        let starts = starts(all, &|series| {
            let first = series.rows.iter().find(|row| row.status == Status::Skipped)?;
            let is_past_the_limit =
                series.limits.first().is_some_and(|limit| first.size > limit.max_n);
            if first.no_time == cause && !is_past_the_limit { Some(first) } else { None }
        });
        if !starts.is_empty() {
            remarks.push(spans![words, starts]);
        }
    }
    remarks
}

/// `a from N = 10, and b from N = 50`, for the series that have such a first row.
fn starts<'a>(all: &'a [Series<'a>], first: &dyn Fn(&'a Series<'a>) -> Option<&'a Row>) -> Line {
    let each = all.iter().filter_map(|series| {
        Some(spans![code(&series.name), format!(" from {}", series.place(first(series)?.size))])
    });
    Line::join(each, ", and ")
}

/// Each kind once, at the largest size that shows it.
fn oddities(series: &Series<'_>) -> Vec<Line> {
    let mut remarks = Vec::new();
    let mut told = Vec::new();
    for row in series.rows.iter().rev() {
        for (kind, words) in oddities_at(series, row).into_iter().enumerate() {
            if let Some(words) = words
                && !told.contains(&kind)
            {
                told.push(kind);
                remarks.push(spans![
                    code(&series.name),
                    format!(" at {} {words}", series.place(row.size))
                ]);
            }
        }
    }
    remarks
}

/// One place for each kind.
fn oddities_at(series: &Series<'_>, row: &Row) -> [Option<String>; 5] {
    let first_call = row.first_call_ns.map(|ns| {
        let time = Unit::Time.roughly(ns as f64, f64::round);
        format!(
            "takes about {time} on its first call. Its times and memory are those of later calls"
        )
    });
    let no_throughput = row.early_answer.as_ref().map(|answer| {
        let elements = series.elements();
        format!("has no throughput, since its time does not grow with the {elements}. Its answer is {answer}")
    });
    let bound = row.upper_bound().map(|bound| {
        format!(
            "takes {bound}. That is only an upper bound: each call needs a new input, and those that \
             can be made at once take too little time for the clock"
        )
    });
    let printing =
        if row.prints { Some("prints, and its time includes that".into()) } else { None };
    [bound, doubt_of_its_work(series, row).map(String::from), first_call, no_throughput, printing]
}

fn doubt_of_its_work(series: &Series<'_>, row: &Row) -> Option<&'static str> {
    // A formula may well be as quick as an empty call, and so may a query or the building of nothing.
    let may_be_empty = series.contender?.complexity == Complexity::CONSTANT
        || series.has_queries()
        || series.workload.is_build();
    match row.status {
        Status::OptimizedAway => {
            Some("was probably optimized away, so it has no time. Return the result of its work")
        }
        Status::Slowing => Some(
            "gets slower from call to call, so it has no mean time. It may keep something that grows; \
             let it start afresh, or keep that to one size",
        ),
        _ if row.is_mostly_overhead && row.size >= SUSPECT_SIZE && !may_be_empty => Some(
            "takes no longer than an empty call. Unless it is a short formula, it was probably optimized away",
        ),
        _ => None,
    }
}

fn one_answer(series: &[Series<'_>]) -> Option<Line> {
    let mut rows = series.iter().flat_map(|series| &series.rows);
    let words = "every seed gives the same answer, so the input is taken to ignore its seed. If it \
        does not, return something that depends on it";
    if rows.any(|row| row.has_one_answer && row.is_repeated) { Some(words.into()) } else { None }
}

fn unchecked(view: &StudyView<'_>, series: &[Series<'_>]) -> Option<Line> {
    let rows = series.iter().flat_map(|series| &series.rows);
    let sizes = ascending(rows.filter(|s| s.is_unchecked).map(|s| s.size));
    let series = &series[0];
    let first = series.place(*sizes.first()?);
    let place = match view.run.sizes(&series.workload.name) {
        all if all == sizes => "at any size".into(),
        all if all.ends_with(&sizes) => format!("from {first} up"),
        _ => format!("at {}", series.places(sizes)),
    };
    Some(format!("no answer was checked {place}: there was nothing to compare it with").into())
}
