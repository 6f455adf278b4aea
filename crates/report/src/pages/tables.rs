//! A study's tables.

use countout_study::{ContenderInfo, WorkloadInfo};

use super::charts::sweep;
use crate::document::Block;
use crate::findings::Rival;
use crate::line::{Amount, code};
use crate::lists::{ToList, list_of};
use crate::rows::{Quantity, Row, StudyView, Value};
use crate::table;
use crate::table::{Cell, Table, datum, figure, words};
use crate::text::listed;
use crate::units::Unit;

pub(super) fn contenders(view: &StudyView<'_>) -> Option<Block> {
    let outline = view.outline();
    let row = |c: &ContenderInfo| {
        vec![
            words("Contender", code(&c.name)),
            words("Kind", c.kind.words()),
            words("Declared", c.declared().map(|complexity| complexity.to_string())),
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
        outline.solvers().map(row).to_list(),
    );
    table.without_empty_columns().block()
}

/// Everything known of the solvers at one size.
pub(super) fn at_size(view: &StudyView<'_>, workload: &WorkloadInfo, size: u64) -> Option<Block> {
    let ranking = view.run.ranking(&workload.name, size);
    let &best = ranking.first()?;
    let case = best.series.case().plain();
    let place = best.series.place(size);
    let mut caption =
        vec![format!("{case} at {place}, fastest first"), "Brackets hold the rerun bands.".into()];
    if ranking.iter().any(|time| time.row.working_bytes.is_some()) {
        caption.push("Working bytes are the peak beyond the input and the answer.".into());
    }
    let on_the_stack = ranking.iter().filter(|time| time.series.works_on_the_stack(time.row));
    let names = listed(&list_of(on_the_stack.map(|time| time.name().into())));
    if !names.is_empty() {
        caption.push(format!("Only the heap is counted, and at small N the working memory of {names} is on the stack."));
    }
    if let Some(floor) = Rival::Floor.time(view, best) {
        let doubt =
            if floor.row.is_unreliable_floor { ", which is unreliable in this run" } else { "" };
        let work = &floor.series.contender?.summary;
        let time = Unit::Time.banded(floor.estimate);
        caption.push(format!("The floor, {work}, takes {time}{doubt}."));
    }
    let against = Rival::Naive.time(view, best).or(Rival::Baseline.time(view, best));
    let mut rows = Vec::new();
    for &time in &ranking {
        let mut cells = timed_cells(time, against);
        cells.append(&mut counted_cells(time, &ranking));
        rows.push(cells);
    }
    Table::new(caption, &view.sources(), rows).block()
}

fn timed_cells(time: Value<'_>, against: Option<Value<'_>>) -> Vec<Cell> {
    let series = time.series;
    let banded =
        |title: &str, quantity| figure(title, time.other(quantity).map(|value| value.cell(true)));
    let mut cells = vec![
        datum("study", series.study),
        datum("workload", time.workload()),
        datum("n", time.size()),
        words("Contender", code(time.name())),
        banded(if series.has_queries() { "Time per query" } else { "Time" }, Quantity::Time),
    ];
    if series.handled().is_some() {
        cells.push(banded("Throughput", Quantity::Throughput));
        if !series.has_queries() {
            cells.push(banded(&format!("Time per {}", series.element()), Quantity::PerElement));
        }
    }
    if let Some(base) = against {
        cells.push(figure(&format!("Speedup over {}", base.name()), time.over(base).cell(true)));
    }
    cells
}

/// A column is there if any of `all` has its figure.
fn counted_cells(time: Value<'_>, all: &[Value<'_>]) -> Vec<Cell> {
    let any = |has_it: fn(&Row) -> bool| all.iter().any(|other| has_it(other.row));
    let count =
        |title, quantity| figure(title, time.other(quantity).map(|count| count.cell(false)));
    let row = time.row;
    let mut cells = Vec::new();
    if any(|row| row.memory.is_some()) {
        cells.push(count("Peak heap", Quantity::Memory));
        if time.series.workload.is_build() {
            let held = row.answer_bytes.map(|bytes| Amount::exact(bytes as f64, Unit::Bytes));
            cells.push(figure("Structure", held));
        }
        if any(|row| row.working_bytes.is_some()) {
            cells.push(figure("Working bytes per element", working_bytes_per_element(row)));
        }
        cells.push(count("Allocations", Quantity::Allocations));
    }
    if any(|row| row.has_page_faults() && row.page_faults().is_some()) {
        let faults = row.page_faults().map(|faults| Amount::exact(faults.round(), Unit::Count));
        cells.push(figure("Page faults", faults));
    }
    if any(|row| row.steps.is_some()) {
        cells.push(count("Steps", Quantity::Steps));
    }
    if any(|row| row.executed.is_some()) {
        cells.push(count("Instructions", Quantity::Instructions));
        cells.push(count("Simulated mispredictions", Quantity::Mispredictions));
    }
    cells
}

fn working_bytes_per_element(row: &Row) -> Option<Amount> {
    let each = row.working_bytes? as f64 / row.n? as f64;
    Some(Amount::exact(each, Unit::Number).in_words(match each {
        0.0 => "none on the heap".into(),
        ..0.005 => "under 0.01".into(),
        _ => format!("{each:.2}"),
    }))
}

/// Every time of a workload.
pub(super) fn times(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Block> {
    view.run.focus_size(&workload.name)?;
    table::of(&[view.dataset.select(&sweep(&view.outline().name, workload)).ok()?], None).block()
}
