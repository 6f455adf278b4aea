//! A study's tables.

use countout_results::{Counts, Measured, SLOPE_TOLERANCE, Speedup};
use countout_study::{ContenderInfo, Kind, WorkloadInfo};

use super::StudyView;
use super::figures::sweep;
use crate::document::{Block, Line, Span, Table, code, figures, spans, words};
use crate::table;
use crate::units::{Unit, grouped, order_of_magnitude};

const DAGGER: &str = " †";
const DOUBLE_DAGGER: &str = " ‡";

pub(super) fn time_cell(measured: Measured<'_>, with_band: bool) -> Line {
    let time =
        if with_band { Unit::Time.banded(measured.time) } else { Unit::Time.value(measured.time) };
    spans![time, if measured.leans_high() { DAGGER } else { "" }]
}

pub(super) fn speedup_cell(speedup: Speedup<'_>) -> Line {
    if speedup.of.name() == speedup.over.name() {
        return "1×".into();
    }
    if speedup.is_order_of_magnitude() && !speedup.is_tie() {
        return spans![order_of_magnitude(speedup.ratio()), DOUBLE_DAGGER];
    }
    let figure =
        if speedup.is_tie() { "a tie".into() } else { Unit::Ratio.banded(speedup.ratio()) };
    spans![figure, if speedup.rests_on_long_call() { DAGGER } else { "" }]
}

pub(super) fn contenders(view: &StudyView<'_>) -> Option<Block> {
    let row = |c: &ContenderInfo| {
        vec![
            code(&c.name).into(),
            c.kind.words().into(),
            c.complexity.to_string().into(),
            spans![&*c.summary],
        ]
    };
    let caption = match view.outline().solvers().find(|c| c.kind == Kind::Baseline) {
        Some(baseline) if view.is_own() => format!("Speedups are over {}.", baseline.name),
        _ => format!("The library and countout solve use {}.", view.outline().default_contender),
    };
    let columns = ["Contender", "Kind", "Declared", "How"].map(words).to_vec();
    let rows = view.outline().solvers().map(row).collect();
    let table = Table::new(caption, &view.sources(), columns, rows);
    if view.is_own() { table.without(&["Kind", "Declared"]) } else { table }.block()
}

/// Everything known of the solvers at one size.
pub(super) fn at_size(view: &StudyView<'_>, workload: &WorkloadInfo, size: u64) -> Option<Block> {
    let summary = view.summary;
    let against = [Kind::Naive, Kind::Baseline]
        .into_iter()
        .find_map(|kind| summary.fastest(kind, &workload.name, size));
    let row = |measured: Measured<'_>| {
        let count = |show: &dyn Fn(Counts) -> Option<String>| {
            measured.point.counts.and_then(show).unwrap_or_default().into()
        };
        let per_element =
            |counts: Counts| match counts.working_bytes() as f64 / measured.point.shape.n as f64 {
                0.0 => "none on the heap".into(),
                ..0.005 => "under 0.01".into(),
                bytes => format!("{bytes:.2}"),
            };
        let mut cells = vec![code(measured.name()).into(), time_cell(measured, true)];
        cells.extend(against.map(|against| speedup_cell(measured.over(against))));
        cells.extend([
            count(&|counts| Some(Unit::Bytes.exact(counts.peak_bytes as f64))),
            count(&|counts| Some(per_element(counts))),
            count(&|counts| Some(grouped(counts.allocations))),
            count(&|counts| counts.steps.map(grouped)),
        ]);
        cells
    };
    let mut columns = vec![words("Contender"), figures("Time")];
    columns.extend(against.map(|against| figures(&format!("Speedup over {}", against.name()))));
    columns.extend(["Peak heap", "Working bytes per element", "Allocations", "Steps"].map(figures));
    let floor = summary.floor(&workload.name, size);
    let floor = floor.map(|m| {
        let doubt =
            if summary.is_unreliable_floor(m) { ", which is unreliable in this run" } else { "" };
        format!(" The floor, {}, takes {}{doubt}.", m.contender.summary, Unit::Time.banded(m.time))
    });
    let caption = format!(
        "{} at {}, fastest first, with rerun bands.{}{}{}",
        view.case(workload).plain(),
        view.size_of(workload, size),
        if view.is_own() {
            ""
        } else {
            " Working bytes are the peak beyond the input and the answer."
        },
        view.stack_note(&[(workload, size)]).map(|note| format!(" {note}")).unwrap_or_default(),
        floor.unwrap_or_default(),
    );
    let rows = summary.ranking(&workload.name, size).into_iter().map(row);
    let table = Table::new(caption, &view.sources(), columns, rows.collect());
    if view.is_own() { table.without(&["Working bytes per element"]) } else { table }.block()
}

/// Every time of a workload.
pub(super) fn times(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Block> {
    view.summary.focus_size(&workload.name)?;
    table::of(&view.dataset.select(&sweep(&view.outline().name, workload)).ok()?, None).block()
}

pub(super) fn growth(view: &StudyView<'_>) -> Option<Block> {
    let mut rows = Vec::new();
    for workload in view.workloads() {
        for contender in view.outline().solvers() {
            let Some(growth) = view.summary.growth(&workload.name, &contender.name) else {
                continue;
            };
            let uncertainty = (growth.uncertainty * 100.0).ceil() / 100.0;
            let digits = if uncertainty < 0.1 { 2 } else { 1 };
            let slope =
                |value: f64| format!("{value:.digits$}").replace("-0.00", "0.00").replace('-', "−");
            let leans_high = view
                .summary
                .series(&workload.name, &contender.name)
                .last()
                .is_some_and(Measured::leans_high);
            let flag = match growth.disagrees() {
                true if growth.slope > growth.declared => Span::Strong("steeper".into()).into(),
                true => Span::Strong("flatter".into()).into(),
                false => Line::default(),
            };
            let fits: Vec<String> = growth.fits().iter().map(ToString::to_string).collect();
            rows.push(vec![
                code(&workload.name).into(),
                code(&contender.name).into(),
                format!("{} to {}", grouped(growth.from), grouped(growth.to)).into(),
                spans![
                    format!("{} ± {}", slope(growth.slope), slope(uncertainty)),
                    if leans_high { DAGGER } else { "" }
                ],
                fits.join(" or ").into(),
                contender.complexity.to_string().into(),
                format!("{:.2}", growth.declared).into(),
                flag,
            ]);
        }
    }
    let caption = format!(
        "Slope of log time against log N over each contender's largest sizes, beside the slope of its declared \
         complexity on the same inputs. A flag means that they differ by more than the uncertainty plus \
         {SLOPE_TOLERANCE}: caches can make a slope steeper, and fixed costs or an easy workload flatter."
    );
    let columns = vec![
        words("Workload"),
        words("Contender"),
        figures("N"),
        figures("Slope"),
        words("Fits"),
        words("Declared"),
        figures("Declared slope"),
        words("Flag"),
    ];
    let Some(name) = &view.summary.run.size_name else {
        return Table::new(caption, &view.sources(), columns, rows).without(&["Fits"]).block();
    };
    let caption = format!(
        "Slope of log time against log N over each contender's largest sizes{}, and the usual \
         complexities that fit it. Caches can make a slope steeper, and fixed costs flatter.",
        if name == "N" { String::new() } else { format!(", where N is {name}") }
    );
    let table = Table::new(caption, &view.sources(), columns, rows);
    table.without(&["Declared", "Declared slope", "Flag"]).block()
}
