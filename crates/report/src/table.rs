//! A selection as a table: contenders down, and workloads or sizes across. As data, it has a row per point.

use crate::document::{Cell, Table, figure, key, words};
use crate::format::csv::{count, estimate};
use crate::line::{Span, code};
use crate::model::{
    Quantity, Sample, Scope, SelectedFigures, SelectedSeries, Series, Sources, Status,
};
use crate::text::{ascending, distinct};

/// Wider tables leave the bands to the CSV.
const MOST_COLUMNS_WITH_BANDS: usize = 6;

/// Each of `metrics` is the same selection in another quantity.
pub(crate) fn of(metrics: &[SelectedFigures<'_>], title: Option<&str>) -> Table {
    let first = &metrics[0];
    let has_bands = metrics
        .iter()
        .flat_map(|each| each.values())
        .any(|value| value.estimate.hi > value.estimate.lo);
    let (rows, with_bands) = rows(metrics);
    let bands = match with_bands {
        true => "Brackets hold the band in which a rerun is expected.",
        false => "The CSV has the bands.",
    };
    let mut caption = vec![title.map_or(first.description(), String::from), first.setting()];
    caption.extend((metrics.len() == 1).then(|| first.heading() + "."));
    caption.extend(has_bands.then(|| bands.into()));
    caption.extend(distinct(metrics.iter().flat_map(SelectedFigures::notes)));
    let mut table = Table { data: data(metrics), ..Table::new(caption, &first.sources(), rows) };
    table.source.extend(first.inputs().map(|inputs| format!(". {inputs}")));
    table
}

/// Also returns whether they have bands.
fn rows(metrics: &[SelectedFigures<'_>]) -> (Vec<Vec<Cell>>, bool) {
    let first = &metrics[0];
    let entries = || metrics.iter().flat_map(|each| &each.entries);
    let (is_sweep, has_workloads) = (!first.has_one_size_each(), first.workloads().len() > 1);
    // A sweep has its sizes across, so its workloads go down.
    let down = |entry: &SelectedSeries<'_>| {
        let workload = (is_sweep && has_workloads).then(|| entry.series.workload.name.clone());
        (entry.name().to_owned(), entry.label.clone(), workload, entry.origin.clone())
    };
    let across = match is_sweep {
        true => Vec::from_iter(
            ascending(metrics.iter().flat_map(SelectedFigures::sizes))
                .into_iter()
                .map(|size| (None, size)),
        ),
        false => {
            distinct(entries().map(|entry| (Some(&entry.series.workload.name), entry.only_size())))
        }
    };
    let with_bands = across.len() * metrics.len() <= MOST_COLUMNS_WITH_BANDS;
    let has_origins = entries().any(|entry| !entry.origin.is_empty());
    let rows = distinct(entries().map(down)).into_iter().map(|row| {
        let (name, label, workload, origin) = &row;
        let style = if label == name { Span::Code } else { Span::Text };
        let mut cells = vec![words("Contender", style(label.clone()))];
        cells.extend(workload.as_ref().map(|name| key(words("Workload", code(name)))));
        cells.extend(has_origins.then(|| key(words("Run", &**origin))));
        for (&(workload, size), selected) in
            across.iter().flat_map(|place| metrics.iter().map(move |each| (place, each)))
        {
            let place = if is_sweep {
                Some(first.first().place(size))
            } else {
                workload.filter(|_| has_workloads).cloned()
            };
            let metric = (metrics.len() > 1 || place.is_none()).then(|| selected.heading());
            let entry = selected.entries.iter().find(|entry| {
                down(entry) == row
                    && workload.is_none_or(|name| *name == entry.series.workload.name)
            });
            let title = Vec::from_iter(place.into_iter().chain(metric)).join(": ");
            cells.push(figure(
                &title,
                entry.and_then(|entry| entry.cell(selected.quantity, size, with_bands)),
            ));
        }
        cells
    });
    (rows.collect(), with_bands)
}

/// One row per point, which is the form that plotting libraries take.
fn data(metrics: &[SelectedFigures<'_>]) -> Vec<Vec<String>> {
    let mut header = Vec::from(["study", "workload", "contender", "n", "k"].map(String::from));
    for (index, selected) in metrics.iter().enumerate() {
        // Only the first has the band's short names.
        let name = |column: String| match column.starts_with("lo") || column.starts_with("hi") {
            true if index > 0 => format!("{}_{column}", selected.quantity.name()),
            _ => column,
        };
        header.extend(columns(selected).into_iter().map(name));
    }
    header.extend(["caveat", "source", "unit", "run"].map(String::from));
    let (mut rows, mut done) = (vec![header], Vec::new());
    for (selected, entry) in
        metrics.iter().flat_map(|each| each.entries.iter().map(move |entry| (each, entry)))
    {
        let sizes = selected.sizes();
        for &sample in entry.samples.iter().filter(|sample| sizes.contains(&sample.size)) {
            if !done.contains(&std::ptr::from_ref(sample)) {
                done.push(sample);
                rows.push(row(metrics, entry, sample));
            }
        }
    }
    rows
}

fn columns(selected: &SelectedFigures<'_>) -> Vec<String> {
    let per_second = format!("{}_per_second", selected.first().element()[1]);
    let names: &[&str] = match (selected.quantity, selected.scope) {
        (Quantity::Time, _) => &["time_ns", "lo_ns", "hi_ns"],
        (Quantity::PerElement, _) => &["time_per_element_ns", "lo_ns", "hi_ns"],
        (Quantity::Throughput, _) => &[&per_second, "lo", "hi"],
        (Quantity::Speedup, _) => &["baseline", "speedup", "lo", "hi"],
        (Quantity::Memory, Scope::InProcess) => &["peak_bytes"],
        (Quantity::Memory, Scope::WholeProcess) => &["extra_bytes"],
        (Quantity::Allocations, _) => &["allocations"],
        (Quantity::Steps, _) => &["steps"],
    };
    names.iter().map(|&name| name.into()).collect()
}

fn row<'a>(
    metrics: &[SelectedFigures<'a>],
    entry: &SelectedSeries<'a>,
    sample: &Sample,
) -> Vec<String> {
    let series = entry.series;
    let mut row = vec![series.study.into(), series.workload.name.clone(), entry.label.clone()];
    row.extend([sample.n, sample.k].map(count));
    let (mut caveats, mut sides): (_, Vec<&Series<'a>>) = (Vec::new(), vec![series]);
    caveats.extend((sample.status != Status::Measured).then(|| sample.status.words().into()));
    for selected in metrics {
        let value = selected.values().find(|value| std::ptr::eq(value.sample, sample));
        if selected.quantity == Quantity::Speedup {
            let alongside = || {
                selected.values().find(|v| {
                    v.size() == sample.size && std::ptr::eq(v.series.workload, series.workload)
                })
            };
            let baseline = value.or_else(alongside).map(|speedup| speedup.rival().series);
            let label = selected.over.clone().filter(|_| !selected.is_over_the_fastest);
            row.push(
                baseline.map(|series| label.unwrap_or(series.name.clone())).unwrap_or_default(),
            );
            sides.extend(baseline);
        }
        let figures = estimate(value.map(|value| value.estimate));
        row.extend_from_slice(&figures[..if selected.quantity.is_timed() { 3 } else { 1 }]);
        caveats.extend(value.map(|value| value.caveat()).filter(|caveat| !caveat.is_empty()));
    }
    let source = Sources::from_iter(sides.iter().map(|side| &side.source)).citation();
    let source = series.input().map_or(source.clone(), |input| format!("{source}; {input}"));
    let units = Vec::from_iter(metrics.iter().map(|selected| selected.unit().base())).join(" ");
    row.extend([distinct(caveats).join(" "), source, units.trim().into(), entry.origin.clone()]);
    row
}
