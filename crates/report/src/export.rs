//! The CSV files. Their columns are public: add new ones at the end, and change none.

use anyhow::Result;
use countout_results::Estimate;

use crate::format::csv::{self, count, estimate, mean};
use crate::model::{Dataset, Quantity, Sample, Scope, Series, Value};
use crate::text::ascending;

/// The columns that each file has had in every release, in the order of `NAMES`.
const FIRST_COLUMNS: [&str; 4] = [
    "study,workload,contender,n,k,status,time_ns,lo_ns,hi_ns,rounds,peak_bytes,allocations,steps",
    "study,workload,n,k,contender,baseline,speedup,lo,hi",
    "study,workload,n,k,time_ns,lo_ns,hi_ns",
    "study,workload,program,language,",
];
pub(crate) const JUDGED: &str = "judged.csv";
pub(crate) const NAMES: [&str; 4] = ["results.csv", "speedups.csv", "floors.csv", JUDGED];

/// Those that a report has. Floors and judged programs come with a judge's limits.
pub(crate) fn names(dataset: &Dataset<'_>) -> &'static [&'static str] {
    if dataset.series().all(|series| series.limits.is_empty()) { &NAMES[..2] } else { &NAMES }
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
    let is_solver = |series: &Series<'_>| series.scope() == Scope::InProcess && !series.is_floor();
    let rows = samples(dataset, is_solver).into_iter().map(|(series, sample)| {
        let rounds = sample.time.map(|_| sample.rounds as u64);
        let start =
            [series.name.clone(), count(sample.n), count(sample.k), sample.status.words().into()];
        let [rounds, peak_bytes] = [rounds, sample.peak_bytes].map(count);
        let counts = [rounds, peak_bytes, mean(sample.allocations), mean(sample.steps)];
        let mut time = estimate(sample.time);
        if let Some(bound) = sample.upper_bound_ns {
            [_, _, time[2]] = estimate(Some(Estimate::exact(bound)));
        }
        let caveat = Value::of(Quantity::Time, series, sample).map(Value::caveat);
        let parameter = series.parameter().map(|value| value.to_string());
        let unit = series.handled().map(|_| series.element()[1].into());
        let words = [caveat, series.input(), parameter, unit].map(Option::unwrap_or_default);
        let rates = [Quantity::Throughput, Quantity::PerElement].map(|quantity| {
            estimate(
                series.handled().and(Value::of(quantity, series, sample)).map(|rate| rate.estimate),
            )
        });
        [
            row(series, &[&start, &time, &counts]),
            words.into(),
            rates.concat(),
            vec![mean(sample.page_faults)],
        ]
        .concat()
    });
    let later = ",caveat,input,parameter,unit,per_second,lo_per_second,hi_per_second,each_ns,lo_each_ns,hi_each_ns,page_faults";
    file(FIRST_COLUMNS[0], later, rows.collect())
}

fn speedups(dataset: &Dataset<'_>) -> Result<String> {
    let speedups = dataset.studies.iter().flat_map(|run| run.speedups(&run.summary.speedups()));
    let rows = speedups.map(|speedup| {
        let shape = [speedup.sample.n, speedup.sample.k].map(count);
        let names = [speedup.name(), speedup.rival().name()].map(String::from);
        // It has the most rows by far, and GitHub does not show a table of over 512 KiB.
        let machine = speedup.series.source.machine_in_brief().into();
        row_on(
            machine,
            speedup.series,
            &[&shape, &names, &estimate(Some(speedup.estimate)), &[speedup.caveat()]],
        )
    });
    file(&format!("{},caveat", FIRST_COLUMNS[1]), "", rows.collect())
}

fn floors(dataset: &Dataset<'_>) -> Result<String> {
    let rows = samples(dataset, |series| series.is_floor()).into_iter().map(|(series, sample)| {
        let caveat = Value::of(Quantity::Time, series, sample).map(Value::caveat);
        row(
            series,
            &[
                &[sample.n, sample.k].map(count),
                &estimate(sample.time),
                &[caveat.unwrap_or_default()],
            ],
        )
    });
    file(&format!("{},caveat", FIRST_COLUMNS[2]), "", rows.collect())
}

pub(crate) fn judged(dataset: &Dataset<'_>) -> Result<String> {
    let samples = samples(dataset, |series| series.scope() == Scope::WholeProcess);
    let rows = samples.into_iter().map(|(series, sample)| {
        let names =
            [&*series.name, series.judged.map_or("rust", |j| &j.language)].map(String::from);
        let input = [count(sample.n), count(sample.k), sample.status.outcome().words().into()];
        let (ns, bytes) = series.judged.map(|j| (j.allowed.time_ns, j.allowed.extra_bytes)).unzip();
        let counts = [Some(sample.rounds as u64), sample.peak_bytes, sample.memory, ns, bytes];
        row(series, &[&names, &input, &estimate(sample.time), &counts.map(count)])
    });
    let rest = "n,k,verdict,time_ns,lo_ns,hi_ns,runs,peak_bytes,extra_bytes,allowed_ns,allowed_extra_bytes";
    file(&format!("{}{rest}", FIRST_COLUMNS[3]), "", rows.collect())
}

/// By run, workload and size.
fn samples<'a>(
    dataset: &'a Dataset<'a>,
    belongs: fn(&Series<'_>) -> bool,
) -> Vec<(&'a Series<'a>, &'a Sample)> {
    let chosen: Vec<&Series<'_>> = dataset.series().filter(|series| belongs(series)).collect();
    let mut samples = Vec::new();
    for group in chosen.chunk_by(|a, b| std::ptr::eq(a.workload, b.workload)) {
        for size in ascending(group.iter().flat_map(|s| &s.samples).map(|sample| sample.size)) {
            samples.extend(group.iter().filter_map(|&series| Some((series, series.at(size)?))));
        }
    }
    samples
}

/// Puts the cells that differ by file between the workload and the source.
fn row(series: &Series<'_>, middle: &[&[String]]) -> Vec<String> {
    row_on(series.source.machine(), series, middle)
}

fn row_on(
    machine: String,
    Series { study, workload, source, .. }: &Series<'_>,
    middle: &[&[String]],
) -> Vec<String> {
    let source = [
        machine,
        source.provenance.revision(),
        source.provenance.date.clone(),
        source.toolchain_in_brief().into(),
        if source.doubts.is_empty() { "yes" } else { "no" }.into(),
    ];
    [&[study.to_string(), workload.name.clone()][..], &middle.concat(), &source].concat()
}

/// `later` columns were added after those of the source.
fn file(columns: &str, later: &str, mut rows: Vec<Vec<String>>) -> Result<String> {
    let header = format!("{columns},machine,commit,date,toolchain,fit_to_cite{later}");
    rows.insert(0, header.split(',').map(String::from).collect());
    csv::write(rows)
}
