//! A selection as a table: contenders down, and workloads or sizes across. As data, it has a row per point.

use super::grid::with_notes;
use super::{Cell, Table, figure, key, records, words};
use crate::line::{Span, code};
use crate::lists::{AddAll, ToList, ascending, distinct, list_of};
use crate::selection::{SelectedFigures, SelectedSeries};
use crate::units::reach;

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
    let bands = if with_bands {
        "Brackets hold the band in which a rerun is expected.".into()
    } else {
        widest_band(metrics)
    };
    let mut caption = vec![title.map_or(first.description(), String::from), first.setting()];
    if metrics.len() == 1 {
        caption.push(first.heading() + ".");
    }
    if has_bands {
        caption.push(bands);
    }
    caption.add_all(distinct(metrics.iter().flat_map(SelectedFigures::notes)));
    let mut table = Table::new(caption, &first.sources(), rows);
    table.data = with_notes(
        records::of(metrics),
        &distinct(metrics.iter().flat_map(SelectedFigures::notes)),
    );
    table.source.extend(first.inputs().map(|inputs| format!(". {inputs}")));
    table
}

fn widest_band(metrics: &[SelectedFigures<'_>]) -> String {
    let bands = metrics
        .iter()
        .flat_map(|each| each.values())
        .map(|value| value.estimate.scaled(1.0 / value.estimate.value));
    let widest = bands
        .filter(|band| band.hi.is_finite())
        .max_by(|a, b| (a.hi / a.lo).total_cmp(&(b.hi / b.lo)));
    let reach = widest.map(|band| reach(band.lo, band.hi)).unwrap_or_default();
    format!(
        "There is no room for the bands in which a rerun is expected; the widest reaches {reach}."
    )
}

/// Also returns whether they have bands.
fn rows(metrics: &[SelectedFigures<'_>]) -> (Vec<Vec<Cell>>, bool) {
    let first = &metrics[0];
    let entries = || metrics.iter().flat_map(|each| &each.entries);
    let is_sweep = !first.has_one_size_each();
    let has_workloads = first.workloads().len() > 1;
    // A sweep has its sizes across, so its workloads go down.
    let down = |entry: &SelectedSeries<'_>| {
        let workload =
            if is_sweep && has_workloads { Some(entry.series.workload.name.clone()) } else { None };
        (entry.name().to_owned(), entry.label.clone(), workload, entry.origin.clone())
    };
    let across = if is_sweep {
        list_of(
            ascending(metrics.iter().flat_map(SelectedFigures::sizes))
                .into_iter()
                .map(|size| (None, size)),
        )
    } else {
        distinct(entries().map(|entry| (Some(&entry.series.workload.name), entry.only_size())))
    };
    let with_bands = across.len() * metrics.len() <= MOST_COLUMNS_WITH_BANDS;
    let has_origins = entries().any(|entry| !entry.origin.is_empty());
    let rows = distinct(entries().map(down)).into_iter().map(|row| {
        let (name, label, workload, origin) = &row;
        let style = if label == name { Span::Code } else { Span::Text };
        let mut cells = vec![words("Contender", style(label.clone()))];
        cells.add_all(workload.as_ref().map(|name| key(words("Workload", code(name)))));
        if has_origins {
            cells.push(key(words("Run", &**origin)));
        }
        for (&(workload, size), selected) in
            across.iter().flat_map(|place| metrics.iter().map(move |each| (place, each)))
        {
            let place = if is_sweep {
                Some(first.place(size))
            } else if has_workloads {
                workload.cloned()
            } else {
                None
            };
            let title = match place {
                None => selected.heading(),
                Some(place) if metrics.len() == 1 => place,
                Some(place) => format!("{place}: {}", selected.heading()),
            };
            let entry = selected.entries.iter().find(|entry| {
                down(entry) == row
                    && workload.is_none_or(|name| *name == entry.series.workload.name)
            });

            cells.push(figure(
                &title,
                entry.and_then(|entry| entry.cell(selected.quantity, size, with_bands)),
            ));
        }
        cells
    });
    (rows.to_list(), with_bands)
}
