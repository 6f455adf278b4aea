//! A selection as a table: for people with units and bands, and as data with plain numbers.

use crate::document::{Column, Line, Table, code, figures, spans, words};
use crate::format::csv::{count, estimate};
use crate::model::{Metric, Scope, Shown, Status, Track, Value};
use crate::units::grouped;

/// Wider tables leave the bands to the CSV.
const MOST_COLUMNS_WITH_BANDS: usize = 5;

pub(crate) fn of(shown: &Shown<'_>, title: Option<&str>) -> Table {
    let sizes = shown.sizes();
    let with_bands = sizes.len() == 1 || shown.tracks.len() <= MOST_COLUMNS_WITH_BANDS;
    let (columns, rows) = match sizes[..] {
        [size] => by_contender(shown, size),
        _ => by_size(shown, &sizes, with_bands),
    };
    let has_bands = shown.values().filter_map(|value| value.figure).any(|f| f.hi > f.lo);
    let bands = match with_bands {
        true => "Brackets hold the band in which a rerun is expected.",
        false => "The CSV has the bands.",
    };
    let mut caption = vec![title.map_or(shown.description() + ".", String::from), shown.setting()];
    caption.extend((sizes.len() > 1).then(|| shown.quantity() + "."));
    caption.extend(has_bands.then(|| bands.into()));
    caption.extend(shown.notes());
    let table = Table::new(caption.join(" "), &shown.sources(), columns, rows);
    Table { data: Some(data(shown)), ..table }
}

type Grid = (Vec<Column>, Vec<Vec<Line>>);

fn by_contender(shown: &Shown<'_>, size: u64) -> Grid {
    let has_workloads = shown.workloads().len() > 1;
    let has_origins = shown.tracks.iter().any(|track| !track.origin.is_empty());
    let row = |track: &Track<'_>| {
        let name = if track.label == track.name() {
            code(&track.label).into()
        } else {
            spans![&*track.label]
        };
        let mut cells = vec![name];
        cells.extend(has_workloads.then(|| code(&track.series.workload.name).into()));
        cells.extend(has_origins.then(|| spans![&*track.origin]));
        cells.push(track.at(size)?.words(true).into());
        Some(cells)
    };
    let mut columns = vec![words("Contender")];
    columns.extend(has_workloads.then(|| words("Workload")));
    columns.extend(has_origins.then(|| words("Run")));
    columns.push(figures(&shown.quantity()));
    (columns, shown.tracks.iter().filter_map(row).collect())
}

fn by_size(shown: &Shown<'_>, sizes: &[u64], with_bands: bool) -> Grid {
    let title = |track: &Track<'_>| match shown.workloads().len() {
        1 => figures(&track.full_label()),
        _ => figures(&format!("{} on {}", track.full_label(), track.series.workload.name)),
    };
    let row = |&size: &u64| {
        let cell = |track: &Track<'_>| track.at(size).map(|value| value.words(with_bands));
        let cells = shown.tracks.iter().map(|track| cell(track).unwrap_or_default().into());
        [grouped(size).into()].into_iter().chain(cells).collect()
    };
    let columns = [figures(shown.size_name())].into_iter().chain(shown.tracks.iter().map(title));
    (columns.collect(), sizes.iter().map(row).collect())
}

/// One row per figure, which is the form that plotting libraries take.
fn data(shown: &Shown<'_>) -> Vec<Vec<String>> {
    let figure: &[&str] = match (shown.metric, shown.scope) {
        (Metric::Time, _) => &["time_ns", "lo_ns", "hi_ns"],
        (Metric::PerElement, _) => &["time_per_element_ns", "lo_ns", "hi_ns"],
        (Metric::Speedup, _) => &["baseline", "speedup", "lo", "hi"],
        (Metric::Memory, Scope::InProcess) => &["peak_bytes"],
        (Metric::Memory, Scope::WholeProcess) => &["extra_bytes"],
        (Metric::Allocations, _) => &["allocations"],
        (Metric::Steps, _) => &["steps"],
    };
    let header = [&["study", "workload", "contender", "n", "k"], figure, &["caveat", "source"]];
    let mut rows = vec![header.concat().into_iter().map(String::from).collect()];
    let sizes = shown.sizes();
    for track in &shown.tracks {
        let series = track.series;
        for value in track.values.iter().filter(|value| sizes.contains(&value.size())) {
            let mut row =
                vec![series.study.into(), series.workload.name.clone(), track.label.clone()];
            row.extend([value.sample.n, value.sample.k].map(count));
            if shown.metric == Metric::Speedup {
                row.push(value.over.map(|(over, _)| over.name.clone()).unwrap_or_default());
            }
            match shown.metric.is_timed() {
                true => row.extend(estimate(value.figure)),
                false => row.push(count(value.figure.map(|figure| figure.value as u64))),
            }
            let sources = [series].into_iter().chain(value.over.map(|(over, _)| over));
            let sources: crate::model::Sources<'_> = sources.map(|series| &series.source).collect();
            row.extend([caveat(value).into(), sources.citation()]);
            rows.push(row);
        }
    }
    rows
}

fn caveat(value: &Value<'_>) -> &'static str {
    match value.sample.status {
        Status::Measured if value.sample.is_unreliable_floor => "unreliable",
        Status::Measured if value.is_order_of_magnitude() => "order-of-magnitude",
        Status::Measured if value.rests_on_long_call() => "long-call",
        Status::Measured => "",
        status => status.words(),
    }
}
