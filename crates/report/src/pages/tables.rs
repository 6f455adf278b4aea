//! A study's tables.

use countout_results::{Counts, Measured, SLOPE_TOLERANCE, Speedup};
use countout_study::{ContenderInfo, Kind, PointName, WorkloadInfo};

use super::{StudyView, size_of};
use crate::document::{Block, Column, Line, Span, Table, code, figures, spans, words};
use crate::units::{Unit, grouped, order_of_magnitude};

const DAGGER: &str = " †";
const DOUBLE_DAGGER: &str = " ‡";
const FOOTNOTES: [(&str, &str); 2] = [
    (DAGGER, "Rests on a call of over a second, whose time is probably overestimated."),
    (
        DOUBLE_DAGGER,
        "An order of magnitude only: the faster time is mostly the overhead of a call.",
    ),
];

/// Explains in the caption the marks that cells have. `None` without rows.
pub(super) fn table(
    caption: String,
    source: String,
    columns: Vec<Column>,
    rows: Vec<Vec<Line>>,
) -> Option<Block> {
    let is_used = |mark| rows.iter().flatten().any(|cell| cell.plain().contains(mark));
    let used = FOOTNOTES.into_iter().filter(|&(mark, _)| is_used(mark));
    let caption = used.fold(caption, |caption, (mark, note)| format!("{caption}{mark} {note}"));
    (!rows.is_empty()).then_some(Block::Table(Table { caption, source, columns, rows }))
}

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
    let caption =
        format!("The library and countout solve use {}.", view.outline().default_contender);
    let columns = ["Contender", "Kind", "Declared", "How"].map(words).to_vec();
    table(caption, view.source(), columns, view.outline().solvers().map(row).collect())
}

/// Everything known of the solvers at one size.
pub(super) fn at_size(view: &StudyView<'_>, workload: &WorkloadInfo, size: u64) -> Option<Block> {
    let summary = &view.summary;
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
        "{} at {}, fastest first, with rerun bands. Working bytes are the peak beyond the input and the answer.{}{}",
        view.case(workload).plain(),
        size_of(workload, size),
        view.stack_note(&[(workload, size)]).map(|note| format!(" {note}")).unwrap_or_default(),
        floor.unwrap_or_default(),
    );
    table(
        caption,
        view.source(),
        columns,
        summary.ranking(&workload.name, size).into_iter().map(row).collect(),
    )
}

/// Every time of a workload.
pub(super) fn times(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Block> {
    let points = &view.summary.run.points;
    let was_selected = |name: PointName| points.iter().any(|point| point.name == name);
    let mut sizes: Vec<u64> =
        points.iter().filter(|p| p.name.workload == workload.name).map(|p| p.name.size).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let name =
        |contender: &ContenderInfo, size| PointName::new(&workload.name, &contender.name, size);
    let shown: Vec<&ContenderInfo> = view
        .outline()
        .contenders
        .iter()
        .filter(|c| sizes.iter().any(|&size| was_selected(name(c, size))))
        .collect();
    let row = |&size: &u64| {
        let cells =
            shown.iter().map(|contender| match view.summary.point(&name(contender, size)) {
                Some(floor) if view.summary.is_unreliable_floor(floor) => {
                    spans![time_cell(floor, false), ", unreliable"]
                }
                Some(measured) => time_cell(measured, false),
                None if was_selected(name(contender, size)) => "skipped".into(),
                None => Line::default(),
            });
        [grouped(size).into()].into_iter().chain(cells).collect()
    };
    let columns = [workload.axis.letter()]
        .into_iter()
        .chain(shown.iter().map(|c| &*c.name))
        .map(figures)
        .collect();
    let caption = format!(
        "{}: time per input at every size. The CSV files have the bands.",
        view.case(workload).plain()
    );
    table(caption, view.source(), columns, sizes.iter().map(row).collect())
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
            rows.push(vec![
                code(&workload.name).into(),
                code(&contender.name).into(),
                format!("{} to {}", grouped(growth.from), grouped(growth.to)).into(),
                spans![
                    format!("{} ± {}", slope(growth.slope), slope(uncertainty)),
                    if leans_high { DAGGER } else { "" }
                ],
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
        words("Declared"),
        figures("Declared slope"),
        words("Flag"),
    ];
    table(caption, view.source(), columns, rows)
}
