//! A selection as plain numbers.

use crate::format::csv::{count, estimate};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::rows::{Quantity, Row, Scope, Series, Sources, Status};
use crate::selection::{SelectedFigures, SelectedSeries};

/// One row per point, which is the form that plotting libraries take.
pub(super) fn of(metrics: &[SelectedFigures<'_>]) -> Vec<Vec<String>> {
    let mut header = Vec::from(["study", "workload", "contender", "n", "k"].map(String::from));
    for (index, selected) in metrics.iter().enumerate() {
        header.add_all(columns(selected, index == 0));
    }
    header.add_all(["caveat", "source", "unit", "run"].map(String::from));
    let mut rows = vec![header];
    let mut done = Vec::new();
    for (selected, entry) in
        metrics.iter().flat_map(|each| each.entries.iter().map(move |entry| (each, entry)))
    {
        let sizes = selected.sizes();
        for &row in entry.rows.iter().filter(|row| sizes.contains(&row.size)) {
            if !done.contains(&std::ptr::from_ref(row)) {
                done.push(row);
                rows.push(record(metrics, entry, row));
            }
        }
    }
    rows
}

/// Only the first metric has the band's short names.
fn columns(selected: &SelectedFigures<'_>, is_first: bool) -> Vec<String> {
    let per_second = if selected.is_mixed() {
        "per_second".into()
    } else {
        format!("{}_per_second", selected.first().elements())
    };
    let (figures, band): (&[&str], &[&str]) = match (selected.quantity, selected.scope) {
        (Quantity::Time, _) => (&["time_ns"], &["lo_ns", "hi_ns"]),
        (Quantity::PerElement, _) => (&["time_per_element_ns"], &["lo_ns", "hi_ns"]),
        (Quantity::Throughput, _) => (&[&per_second], &["lo", "hi"]),
        (Quantity::Speedup, _) => (&["baseline", "speedup"], &["lo", "hi"]),
        (Quantity::Memory, Scope::InProcess) => (&["peak_bytes"], &[]),
        (Quantity::Memory, Scope::WholeProcess) => (&["extra_bytes"], &[]),
        (count, _) => (&[count.name()], &[]),
    };
    let prefix = if is_first { String::new() } else { format!("{}_", selected.quantity.name()) };
    let band = band.iter().map(|end| format!("{prefix}{end}"));
    figures.iter().map(|&name| name.into()).chain(band).to_list()
}

fn record<'a>(
    metrics: &[SelectedFigures<'a>],
    entry: &SelectedSeries<'a>,
    row: &Row,
) -> Vec<String> {
    let series = entry.series;
    let mut record = vec![series.study.into(), series.workload.name.clone(), entry.label.clone()];
    record.add_all([row.n, row.k].map(count));
    let mut sides: Vec<&Series<'a>> = vec![series];
    let mut caveats = Vec::new();
    if row.status != Status::Measured {
        caveats.push(row.status.words().into());
    }
    for selected in metrics {
        let value = selected.values().find(|value| std::ptr::eq(value.row, row));
        if selected.quantity == Quantity::Speedup {
            let alongside = || {
                selected.values().find(|v| {
                    v.size() == row.size && std::ptr::eq(v.series.workload, series.workload)
                })
            };
            let baseline = value.or_else(alongside).map(|speedup| speedup.rival().series);
            let label = if selected.is_over_the_fastest { None } else { selected.over.clone() };
            record.push(
                baseline.map(|series| label.unwrap_or(series.name.clone())).unwrap_or_default(),
            );
            sides.add_all(baseline);
        }
        let figures = estimate(value.map(|value| value.estimate));
        record.extend_from_slice(&figures[..if selected.quantity.is_timed() { 3 } else { 1 }]);
        caveats.add_all(value.map(|value| value.caveat()).filter(|caveat| !caveat.is_empty()));
    }
    let source = Sources::from_iter(sides.iter().map(|side| &side.source)).citation();
    let source = series.input().map_or(source.clone(), |input| format!("{source}; {input}"));
    let units =
        list_of(metrics.iter().map(|selected| series.unit(selected.quantity).base())).join(" ");
    record.add_all([
        distinct(caveats).join(" "),
        source,
        units.trim().into(),
        entry.origin.clone(),
    ]);
    record
}
