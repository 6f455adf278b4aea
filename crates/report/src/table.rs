//! A selection as a table: for people with units and bands, and as data with plain numbers.

use crate::document::{Cell, Table, figure, words};
use crate::format::csv::{count, estimate};
use crate::line::{Span, code};
use crate::model::{Quantity, Scope, SelectedFigures, SelectedSeries, Sources, Status, Value};

/// Wider tables leave the bands to the CSV.
const MOST_COLUMNS_WITH_BANDS: usize = 5;

pub(crate) fn of(selected: &SelectedFigures<'_>, title: Option<&str>) -> Table {
    let (sizes, is_one_size) = (selected.sizes(), selected.has_one_size_each());
    let with_bands = is_one_size || selected.entries.len() <= MOST_COLUMNS_WITH_BANDS;
    let rows =
        if is_one_size { by_contender(selected) } else { by_size(selected, &sizes, with_bands) };
    let has_bands = selected.values().any(|value| value.estimate.hi > value.estimate.lo);
    let bands = match with_bands {
        true => "Brackets hold the band in which a rerun is expected.",
        false => "The CSV has the bands.",
    };
    let mut caption =
        vec![title.map_or(selected.description() + ".", String::from), selected.setting()];
    caption.extend((!is_one_size).then(|| selected.heading() + "."));
    caption.extend(has_bands.then(|| bands.into()));
    caption.extend(selected.notes());
    let table = Table::new(caption, &selected.sources(), rows);
    let source = selected
        .inputs()
        .map_or(table.source.clone(), |inputs| format!("{}. {inputs}", table.source));
    Table { data: Some(data(selected)), source, ..table }
}

fn by_contender(selected: &SelectedFigures<'_>) -> Vec<Vec<Cell>> {
    let has_workloads = selected.workloads().len() > 1;
    let has_origins = selected.entries.iter().any(|entry| !entry.origin.is_empty());
    let row = |entry: &SelectedSeries<'_>| {
        let style = if entry.label == entry.name() { Span::Code } else { Span::Text };
        let mut cells = vec![words("Contender", style(entry.label.clone()))];
        cells.extend(has_workloads.then(|| words("Workload", code(&entry.series.workload.name))));
        cells.extend(has_origins.then(|| words("Run", &*entry.origin)));
        cells.push(figure(
            &selected.heading(),
            entry.cell(selected.quantity, entry.only_size(), true)?,
        ));
        Some(cells)
    };
    selected.entries.iter().filter_map(row).collect()
}

fn by_size(selected: &SelectedFigures<'_>, sizes: &[u64], with_bands: bool) -> Vec<Vec<Cell>> {
    let title = |entry: &SelectedSeries<'_>| match selected.workloads().len() {
        1 => entry.full_label(),
        _ => format!("{} on {}", entry.full_label(), entry.series.workload.name),
    };
    let row = |&size: &u64| {
        let cells = selected
            .entries
            .iter()
            .map(|e| figure(&title(e), e.cell(selected.quantity, size, with_bands)));
        [figure(selected.first().size_name(), selected.first().size(size))]
            .into_iter()
            .chain(cells)
            .collect()
    };
    sizes.iter().map(row).collect()
}

/// One row per figure, which is the form that plotting libraries take.
fn data(selected: &SelectedFigures<'_>) -> Vec<Vec<String>> {
    let per_second = format!("{}_per_second", selected.first().element()[1]);
    let figure: &[&str] = match (selected.quantity, selected.scope) {
        (Quantity::Time, _) => &["time_ns", "lo_ns", "hi_ns"],
        (Quantity::PerElement, _) => &["time_per_element_ns", "lo_ns", "hi_ns"],
        (Quantity::Throughput, _) => &[&*per_second, "lo", "hi"],
        (Quantity::Speedup, _) => &["baseline", "speedup", "lo", "hi"],
        (Quantity::Memory, Scope::InProcess) => &["peak_bytes"],
        (Quantity::Memory, Scope::WholeProcess) => &["extra_bytes"],
        (Quantity::Allocations, _) => &["allocations"],
        (Quantity::Steps, _) => &["steps"],
    };
    let header = [&["study", "workload", "contender", "n", "k"], figure, &["caveat", "source"]];
    let mut rows = vec![header.concat().into_iter().map(String::from).collect()];
    let sizes = selected.sizes();
    for entry in &selected.entries {
        let series = entry.series;
        for sample in entry.samples.iter().filter(|sample| sizes.contains(&sample.size)) {
            let value = entry.at(sample.size);
            let is_alongside = |other: &Value<'_>| {
                other.size() == sample.size && std::ptr::eq(other.series.workload, series.workload)
            };
            let baseline = value.or_else(|| selected.values().find(is_alongside));
            let baseline = baseline.and_then(Value::baseline).map(|time| time.series);
            let mut row =
                vec![series.study.into(), series.workload.name.clone(), entry.label.clone()];
            row.extend([sample.n, sample.k].map(count));
            if selected.quantity == Quantity::Speedup {
                row.push(baseline.map(|series| series.name.clone()).unwrap_or_default());
            }
            match selected.quantity.is_timed() {
                true => row.extend(estimate(value.map(|value| value.estimate))),
                false => row.push(count(value.map(|value| value.estimate.value as u64))),
            }
            let caveat = match sample.status {
                Status::Measured => value.map(Value::caveat).unwrap_or_default(),
                status => status.words().into(),
            };
            let sources: Sources<'_> =
                [series].into_iter().chain(baseline).map(|s| &s.source).collect();
            row.extend([
                caveat,
                [sources.citation()]
                    .into_iter()
                    .chain(series.input())
                    .collect::<Vec<_>>()
                    .join("; "),
            ]);
            rows.push(row);
        }
    }
    rows
}
