//! A study's tables.

use countout_results::{Estimate, SLOPE_TOLERANCE};
use countout_study::{Complexity, ContenderInfo, WorkloadInfo};

use super::figures::sweep;
use crate::document::{Block, Table, datum, figure, key, words};
use crate::findings::Rival;
use crate::line::{Line, Span, code, spans, strong};
use crate::model::{Quantity, Series, StudyView, Value};
use crate::table;
use crate::text::{distinct, listed};
use crate::units::{Unit, grouped};

pub(super) fn contenders(view: &StudyView<'_>) -> Option<Block> {
    let outline = view.outline();
    let row = |c: &ContenderInfo| {
        vec![
            words("Contender", code(&c.name)),
            words("Kind", outline.naive().map(|_| c.kind.words())),
            words("Declared", declared(c).map(|complexity| complexity.to_string())),
            words("How", &*c.summary),
        ]
    };
    let caption = match outline.default_solver() {
        Some(default) => format!("The library and countout solve use {}.", default.name),
        None => format!(
            "Speedups are over {}.",
            outline.solvers().find(|c| Rival::of(view)[0].may_be(c))?.name
        ),
    };
    let table = Table::new(
        vec![format!("The contenders of {}", outline.name), caption],
        &view.sources(),
        outline.solvers().map(row).collect(),
    );
    table.without_empty_columns().block()
}

fn declared(contender: &ContenderInfo) -> Option<Complexity> {
    Some(contender.complexity).filter(|&complexity| complexity != Complexity::UNDECLARED)
}

/// Everything known of the solvers at one size.
pub(super) fn at_size(view: &StudyView<'_>, workload: &WorkloadInfo, size: u64) -> Option<Block> {
    let ranking = view.run.ranking(&workload.name, size);
    let &best = ranking.first()?;
    let against = Rival::Naive.time(view, best).or(Rival::Baseline.time(view, best));
    let has_counts = ranking.iter().any(|time| time.sample.memory.is_some());
    let has_working_bytes = ranking.iter().any(|time| time.sample.working_bytes.is_some());
    let has_faults =
        ranking.iter().any(|time| time.sample.has_page_faults && time.sample.page_faults.is_some());
    let has_steps = view.outline().solvers().any(|solver| solver.steps.is_some());
    let row = |&time: &Value<'_>| {
        let count =
            |quantity| Value::of(quantity, time.series, time.sample).map(|count| count.cell(false));
        let working = time.sample.working_bytes.zip(time.sample.n);
        let per_element = working.map(|(bytes, n)| {
            let each = bytes as f64 / n as f64;
            Unit::Number.figure(Estimate::exact(each), false).in_words(match each {
                0.0 => "none on the heap".into(),
                ..0.005 => "under 0.01".into(),
                _ => format!("{each:.2}"),
            })
        });
        let rate = |title: String, quantity| {
            time.series
                .handled()
                .map(|_| figure(&title, time.other(quantity).map(|rate| rate.cell(true))))
        };
        let optional = [
            rate("Throughput".into(), Quantity::Throughput),
            rate(format!("Time per {}", time.series.element()[0]), Quantity::PerElement)
                .filter(|_| !time.series.has_queries()),
            against.map(|base| {
                figure(&format!("Speedup over {}", base.name()), time.over(base).cell(true))
            }),
            has_counts.then(|| figure("Peak heap", count(Quantity::Memory))),
            (has_counts && time.series.is_build()).then(|| {
                figure(
                    "Structure",
                    time.sample
                        .answer_bytes
                        .map(|bytes| Unit::Bytes.banded(Estimate::exact(bytes as f64))),
                )
            }),
            has_working_bytes.then(|| figure("Working bytes per element", per_element)),
            has_counts.then(|| figure("Allocations", count(Quantity::Allocations))),
            has_faults.then(|| {
                let faults = time.sample.page_faults.map(|faults| Estimate::exact(faults.round()));
                figure("Page faults", faults.map(|faults| Unit::Count.banded(faults)))
            }),
            has_steps.then(|| figure("Steps", count(Quantity::Steps))),
        ];
        let cells = [
            datum("study", time.series.study),
            datum("workload", time.workload()),
            datum("n", size),
            words("Contender", code(time.name())),
            figure(
                if time.series.has_queries() { "Time per query" } else { "Time" },
                time.cell(true),
            ),
        ];
        cells.into_iter().chain(optional.into_iter().flatten()).collect()
    };

    let (case, place) = (best.series.case().plain(), best.series.place(size));
    let mut caption =
        vec![format!("{case} at {place}, fastest first"), "Brackets hold the rerun bands.".into()];
    caption.extend(
        has_working_bytes
            .then(|| "Working bytes are the peak beyond the input and the answer.".into()),
    );
    let on_the_stack = view.series.iter().filter(|series| {
        series.workload == workload && series.at(size).is_some_and(|s| series.works_on_the_stack(s))
    });
    let names =
        listed(&Vec::from_iter(on_the_stack.filter(|s| !s.is_floor()).map(|s| s.name.clone())));
    caption.extend((!names.is_empty()).then(|| {
        format!("Only the heap is counted, and at small N the working memory of {names} is on the stack.")
    }));
    caption.extend(Rival::Floor.time(view, best).and_then(|floor| {
        let doubt =
            if floor.sample.is_unreliable_floor { ", which is unreliable in this run" } else { "" };
        let time = Unit::Time.banded(floor.estimate).plain();
        Some(format!("The floor, {}, takes {time}{doubt}.", floor.series.contender?.summary))
    }));
    Table::new(caption, &view.sources(), ranking.iter().map(row).collect()).block()
}

/// Every time of a workload.
pub(super) fn times(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Block> {
    view.summary.focus_size(&workload.name)?;
    table::of(&[view.dataset.select(&sweep(&view.outline().name, workload)).ok()?], None).block()
}

/// Tests each declared complexity, and names the growth of a contender that declares none.
pub(super) fn growth(view: &StudyView<'_>) -> Vec<Block> {
    // More rows would not fit a printed page, so each workload then gets a table.
    const MOST_ROWS: usize = 18;
    let whole = view.series.iter().filter(|series| !series.is_floor()).count() <= MOST_ROWS;
    let workloads = view.outline().workloads.iter().map(Some);
    let each = if whole { vec![None] } else { workloads.collect() };
    each.into_iter().filter_map(|workload| growth_on(view, workload)).collect()
}

fn growth_on(view: &StudyView<'_>, only: Option<&WorkloadInfo>) -> Option<Block> {
    let row = |series: &Series<'_>| {
        let growth = view.summary.growth(&series.workload.name, &series.name)?;
        let uncertainty = (growth.uncertainty * 100.0).ceil() / 100.0;
        let digits = if uncertainty < 0.1 { 2 } else { 1 };
        let slope =
            |value: f64| format!("{value:.digits$}").replace("-0.00", "0.00").replace('-', "−");
        let fitted = series.samples.iter().filter(|sample| sample.n >= Some(growth.from));
        let marks = fitted.filter_map(|sample| Value::of(Quantity::Time, series, sample));
        let mark = Line(distinct(marks.flat_map(Value::footnotes).map(Span::Mark)));
        let declared = declared(series.contender?);
        let fits: Vec<String> = growth.fits().iter().map(ToString::to_string).collect();
        let flag = if growth.slope > growth.declared { "steeper" } else { "flatter" };
        Some(vec![
            datum("study", series.study),
            match only {
                Some(workload) => datum("workload", &*workload.name),
                None => words("Workload", code(&series.workload.name)),
            },
            key(words("Contender", code(&series.name))),
            datum("n_from", growth.from),
            datum("n", growth.to),
            datum("slope", format!("{:.3}", growth.slope)),
            datum("slope_uncertainty", format!("{:.3}", growth.uncertainty)),
            figure("N", format!("{} to {}", grouped(growth.from), grouped(growth.to))),
            figure(
                "Slope",
                spans![format!("{} ± {}", slope(growth.slope), slope(uncertainty)), mark],
            ),
            words("Fits", declared.is_none().then(|| fits.join(" or "))),
            words("Declared", declared.map(|complexity| complexity.to_string())),
            figure("Declared slope", declared.map(|_| format!("{:.2}", growth.declared))),
            words("Flag", declared.filter(|_| growth.disagrees()).map(|_| strong(flag))),
        ])
    };
    let name = view.summary.run.size_name.as_ref().filter(|&name| name != "N");
    let name = name.map(|name| format!(", where N is {name}")).unwrap_or_default();
    let start =
        format!("Slope of log time against log N over each contender's largest sizes{name}");
    let caption = match view.outline().solvers().find_map(declared) {
        Some(_) => [
            format!("{start}, beside the slope of its declared complexity on the same inputs."),
            format!(
                "A flag means that they differ by more than the uncertainty plus {SLOPE_TOLERANCE}: \
                 caches can make a slope steeper, and fixed costs or an easy workload flatter."
            ),
        ],
        None => [
            format!("{start}, and the usual complexities that fit it."),
            "Caches can make a slope steeper, and fixed costs flatter.".into(),
        ],
    };
    let is_shown = |series: &&Series<'_>| {
        !series.is_floor() && only.is_none_or(|workload| series.workload == workload)
    };
    let rows = view.series.iter().filter(is_shown).filter_map(row);
    let on = only.map(|workload| format!(" on {}", workload.name)).unwrap_or_default();
    let caption =
        [format!("How the times of {} grow{on}", view.outline().name)].into_iter().chain(caption);
    Table::new(caption.collect(), &view.sources(), rows.collect()).without_empty_columns().block()
}
