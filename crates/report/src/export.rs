//! The CSV files. Their columns are public: add new ones at the end, and change none.

use anyhow::Result;

use crate::format::csv::{self, count, estimate};
use crate::model::{Dataset, Sample, Scope, Series, Source};
use crate::text::distinct;

/// The columns that each file has had in every release, in the order of `NAMES`.
const FIRST_COLUMNS: [&str; 4] = [
    "study,workload,contender,n,k,status,time_ns,lo_ns,hi_ns,rounds,peak_bytes,allocations,steps",
    "study,workload,n,k,contender,baseline,speedup,lo,hi",
    "study,workload,n,k,time_ns,lo_ns,hi_ns",
    "study,workload,program,language,",
];
pub(crate) const JUDGED: &str = "judged.csv";
pub(crate) const NAMES: [&str; 4] = ["results.csv", "speedups.csv", "floors.csv", JUDGED];

type Record = Vec<String>;

/// Those that a report has. Studies of the user's own have no floors and no judged programs.
pub(crate) fn names(dataset: &Dataset<'_>) -> &'static [&'static str] {
    if dataset.series.iter().all(Series::is_own) { &NAMES[..2] } else { &NAMES }
}

/// Whether a file that starts so is one of these.
pub(crate) fn is_header(start: &str) -> bool {
    FIRST_COLUMNS.iter().any(|columns| start.starts_with(columns))
}

/// In the order of `NAMES`.
pub(crate) fn files(dataset: &Dataset<'_>) -> Result<[String; 4]> {
    Ok([results(dataset)?, speedups(dataset)?, floors(dataset)?, judged(dataset)?])
}

fn results(dataset: &Dataset<'_>) -> Result<String> {
    let is_solver = |series: &Series<'_>| series.scope == Scope::InProcess && !series.is_floor();
    let columns = "contender,n,k,status,time_ns,lo_ns,hi_ns,rounds,peak_bytes,allocations,steps";
    file(
        columns,
        rows(dataset, is_solver, |series, sample| {
            let rounds = sample.time.map(|_| sample.rounds as u64);
            let mut row = vec![series.name.clone(), count(sample.n), count(sample.k)];
            row.push(sample.status.words().into());
            row.extend(estimate(sample.time));
            row.extend([rounds, sample.peak_bytes, sample.allocations, sample.steps].map(count));
            row
        }),
    )
}

fn floors(dataset: &Dataset<'_>) -> Result<String> {
    file(
        "n,k,time_ns,lo_ns,hi_ns,caveat",
        rows(
            dataset,
            |series| series.is_floor(),
            |_, sample| {
                let mut row = vec![count(sample.n), count(sample.k)];
                row.extend(estimate(sample.time));
                row.push(if sample.is_unreliable_floor { "unreliable" } else { "" }.into());
                row
            },
        ),
    )
}

pub(crate) fn judged(dataset: &Dataset<'_>) -> Result<String> {
    let columns = "program,language,n,k,verdict,time_ns,lo_ns,hi_ns,runs,peak_bytes,extra_bytes,\
        allowed_ns,allowed_extra_bytes";
    file(
        columns,
        rows(
            dataset,
            |series| series.scope == Scope::WholeProcess,
            |series, sample| {
                let allowed =
                    series.allowed.map(|allowed| (allowed.time_ns, allowed.extra_bytes)).unzip();
                let mut row = vec![series.name.clone(), series.language.into()];
                row.extend([
                    count(sample.n),
                    count(sample.k),
                    sample.status.outcome().words().into(),
                ]);
                row.extend(estimate(sample.time));
                let runs = Some(sample.rounds as u64);
                row.extend(
                    [runs, sample.peak_bytes, sample.memory, allowed.0, allowed.1].map(count),
                );
                row
            },
        ),
    )
}

fn speedups(dataset: &Dataset<'_>) -> Result<String> {
    let mut rows = Vec::new();
    for run in &dataset.studies {
        for speedup in run.summary.speedups() {
            let point = speedup.of.point;
            let mut row = vec![run.source.subject.into(), point.name.workload.clone()];
            row.extend([Some(point.shape.n), point.shape.k].map(count));
            row.extend([speedup.of.name(), speedup.over.name()].map(String::from));
            row.extend(estimate(Some(speedup.ratio())));
            row.push(
                if speedup.is_order_of_magnitude() { "order-of-magnitude" } else { "" }.into(),
            );
            row.extend(source(&run.source));
            rows.push(row);
        }
    }
    file("n,k,contender,baseline,speedup,lo,hi,caveat", rows)
}

/// A row per sample, by run, workload and size. `middle` gives the cells that differ by file.
fn rows(
    dataset: &Dataset<'_>,
    belongs: impl Fn(&Series<'_>) -> bool,
    middle: impl Fn(&Series<'_>, &Sample) -> Record,
) -> Vec<Record> {
    let chosen: Vec<&Series<'_>> = dataset.series.iter().filter(|series| belongs(series)).collect();
    let mut rows = Vec::new();
    for group in chosen.chunk_by(|a, b| std::ptr::eq(a.workload, b.workload)) {
        let mut sizes = distinct(group.iter().flat_map(|s| &s.samples).map(|sample| sample.size));
        sizes.sort_unstable();
        for (size, series) in
            sizes.into_iter().flat_map(|size| group.iter().map(move |s| (size, s)))
        {
            let Some(sample) = series.at(size) else { continue };
            let place = vec![series.study.into(), series.workload.name.clone()];
            rows.push([place, middle(series, sample), source(&series.source).into()].concat());
        }
    }
    rows
}

fn source(source: &Source<'_>) -> [String; 5] {
    [
        source.machine(),
        source.provenance.revision(),
        source.provenance.date.clone(),
        source.toolchain_in_brief().into(),
        if source.doubts.is_empty() { "yes" } else { "no" }.into(),
    ]
}

fn file(columns: &str, rows: Vec<Record>) -> Result<String> {
    let header = format!("study,workload,{columns},machine,commit,date,toolchain,fit_to_cite");
    csv::write([header.split(',').map(String::from).collect()].into_iter().chain(rows))
}
