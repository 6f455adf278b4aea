//! The CSV files. Their columns are public: add new ones at the end, and change none.

use anyhow::Result;
use countout_results::Estimate;

use crate::format::csv::{self, count, estimate, mean};
use crate::lists::{AddAll, ToList, ascending, list_of};
use crate::rows::{
    Dataset, Quantity, Row, Scope, Series, Source, Value, crates_of, without_brackets,
};

/// The columns that each file has had in every release, in the order of `NAMES`.
const FIRST_COLUMNS: [&str; 4] = [
    "study,workload,contender,n,k,status,time_ns,lo_ns,hi_ns,rounds,peak_bytes,allocations,steps",
    "study,workload,n,k,contender,baseline,speedup,lo,hi",
    "study,workload,n,k,time_ns,lo_ns,hi_ns",
    "study,workload,program,language,",
];
const BUILD_COLUMNS: &str = ",flags,crates";
pub(crate) const RESULTS: &str = "results.csv";
pub(crate) const SPEEDUPS: &str = "speedups.csv";
pub(crate) const CHANGES: &str = "changes.csv";
pub(crate) const JUDGED: &str = "judged.csv";
pub(crate) const NAMES: [&str; 4] = [RESULTS, SPEEDUPS, "floors.csv", JUDGED];

/// Those that a report has. Only a problem with limits has floors and programs to judge.
pub(crate) fn names(dataset: &Dataset<'_>) -> &'static [&'static str] {
    let has_limits = dataset.series().any(|series| !series.limits.is_empty());
    if has_limits { &NAMES } else { &NAMES[..2] }
}

/// Whether a file that starts so is one of these, or a comparison's.
pub(crate) fn is_header(start: &str) -> bool {
    let of_changes = "point,change,old_ns,";
    FIRST_COLUMNS.iter().chain([&of_changes]).any(|columns| start.starts_with(columns))
}

/// In the order of `NAMES`.
pub(crate) fn files(dataset: &Dataset<'_>) -> Result<[String; 4]> {
    Ok([results(dataset)?, speedups(dataset)?, floors(dataset)?, judged(dataset)?])
}

fn results(dataset: &Dataset<'_>) -> Result<String> {
    const LATER: &str = ",caveat,input,parameter,unit,per_second,lo_per_second,hi_per_second,each_ns,lo_each_ns,hi_each_ns,page_faults,instructions,branches,mispredictions,flags,crates";
    let is_solver = |series: &Series<'_>| series.scope() == Scope::InProcess && !series.is_floor();
    let records = by_size(dataset, is_solver).into_iter().map(|(series, row)| result(series, row));
    file(FIRST_COLUMNS[0], LATER, records.to_list())
}

fn result(series: &Series<'_>, row: &Row) -> Vec<String> {
    let mut cells = start(series);
    cells.add_all([series.name.clone(), count(row.n), count(row.k), row.status.words().into()]);
    let mut time = estimate(row.time());
    if let Some(bound) = row.upper_bound_ns {
        [_, _, time[2]] = estimate(Some(Estimate::exact(bound)));
    }
    cells.add_all(time);
    cells.add_all([
        count(rounds(row)),
        count(row.peak_bytes),
        mean(row.allocations),
        mean(row.steps),
    ]);
    let [machine, commit, date, mut toolchain, fit_to_cite] =
        source(&series.source, series.source.machine());
    let mut flags = series.source.flags();
    let mut crates = series.source.crates();
    if let Some(build) = series.variant().and_then(|name| series.source.build_of(name)) {
        toolchain = without_brackets(&build.rustc).into();
        (flags, crates) = (build.unusual_flags().join(" "), crates_of(build));
    }
    cells.add_all([machine, commit, date, toolchain, fit_to_cite]);

    let parameter = series.parameter().map(|value| value.to_string());
    let unit = series.handled().map(|_| series.elements());
    cells.push(caveat(series, row));
    cells.add_all([series.input(), parameter, unit].map(Option::unwrap_or_default));
    for quantity in [Quantity::Throughput, Quantity::PerElement] {
        let rate = series.handled().and(Value::of(quantity, series, row));
        cells.add_all(estimate(rate.map(|rate| rate.estimate)));
    }
    cells.push(mean(row.page_faults()));
    cells.add_all(
        Quantity::EXECUTED
            .map(|count| mean(Value::of(count, series, row).map(|value| value.estimate.value))),
    );
    cells.add_all([flags, crates]);
    cells
}

fn speedups(dataset: &Dataset<'_>) -> Result<String> {
    let mut records = Vec::new();
    for run in &dataset.studies {
        // It has the most rows by far, and GitHub does not show a table of over 512 KiB.
        let source = source(&run.source, run.source.machine_in_brief());
        for speedup in run.speedups() {
            let mut cells = start(speedup.series);
            cells.add_all([speedup.row.n, speedup.row.k].map(count));
            cells.add_all([speedup.name(), speedup.rival().name()].map(String::from));
            cells.add_all(estimate(Some(speedup.estimate)));
            cells.push(speedup.caveat());
            cells.add_all(source.clone());
            cells.add_all(build(&run.source));
            records.push(cells);
        }
    }
    file(&format!("{},caveat", FIRST_COLUMNS[1]), BUILD_COLUMNS, records)
}

fn floors(dataset: &Dataset<'_>) -> Result<String> {
    let mut records = Vec::new();
    for (series, row) in by_size(dataset, |series| series.is_floor()) {
        let mut cells = start(series);
        cells.add_all([row.n, row.k].map(count));
        cells.add_all(estimate(row.time()));
        cells.push(caveat(series, row));
        cells.add_all(source(&series.source, series.source.machine()));
        cells.add_all(build(&series.source));
        records.push(cells);
    }
    file(&format!("{},caveat", FIRST_COLUMNS[2]), BUILD_COLUMNS, records)
}

pub(crate) fn judged(dataset: &Dataset<'_>) -> Result<String> {
    const REST: &str = "n,k,verdict,time_ns,lo_ns,hi_ns,runs,peak_bytes,extra_bytes,allowed_ns,allowed_extra_bytes";
    let mut records = Vec::new();
    for (series, row) in by_size(dataset, |series| series.scope() == Scope::WholeProcess) {
        let language = series.judged.map_or("rust", |judged| &judged.language);
        let (allowed_ns, allowed_bytes) =
            series.judged.map(|j| (j.allowed.time_ns, j.allowed.extra_bytes)).unzip();
        let mut cells = start(series);
        cells.add_all([series.name.clone(), language.into(), count(row.n), count(row.k)]);
        cells.push(row.status.outcome().words().into());
        cells.add_all(estimate(row.time()));
        cells.add_all(
            [rounds(row).or(Some(0)), row.peak_bytes, row.memory, allowed_ns, allowed_bytes]
                .map(count),
        );
        cells.add_all(source(&series.source, series.source.machine()));
        cells.add_all(build(&series.source));
        records.push(cells);
    }
    file(&format!("{}{REST}", FIRST_COLUMNS[3]), BUILD_COLUMNS, records)
}

/// By run, workload and size.
fn by_size<'a>(
    dataset: &'a Dataset<'a>,
    belongs: fn(&Series<'_>) -> bool,
) -> Vec<(&'a Series<'a>, &'a Row)> {
    let chosen = list_of(dataset.series().filter(|series| belongs(series)));
    let mut rows = Vec::new();
    for group in chosen.chunk_by(|a, b| std::ptr::eq(a.workload, b.workload)) {
        for size in ascending(group.iter().flat_map(|s| &s.rows).map(|row| row.size)) {
            rows.add_all(group.iter().filter_map(|&series| Some((series, series.at(size)?))));
        }
    }
    rows
}

fn start(series: &Series<'_>) -> Vec<String> {
    vec![series.study.into(), series.workload.name.clone()]
}

fn rounds(row: &Row) -> Option<u64> {
    Some(row.timing.as_ref()?.rounds as u64)
}

fn caveat(series: &Series<'_>, row: &Row) -> String {
    Value::of(Quantity::Time, series, row).map(Value::caveat).unwrap_or_default()
}

fn source(source: &Source<'_>, machine: String) -> [String; 5] {
    let fit_to_cite = if source.doubts.is_empty() { "yes" } else { "no" };
    let commit = source.provenance.revision();
    let date = source.provenance.date.clone();
    [machine, commit, date, source.toolchain_in_brief().into(), fit_to_cite.into()]
}

fn build(source: &Source<'_>) -> [String; 2] {
    [source.all_flags().join("; "), source.crates()]
}

/// `later` columns were added after those of the source.
fn file(columns: &str, later: &str, records: Vec<Vec<String>>) -> Result<String> {
    Ok(format!(
        "{columns},machine,commit,date,toolchain,fit_to_cite{later}\n{}",
        csv::write(records)?
    ))
}
