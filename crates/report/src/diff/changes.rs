//! The times that two sets of runs share: as data, as charts, and as a gate for CI.

use std::path::Path;

use anyhow::{Result, ensure};
use countout_results::{RUN_FILE, Run, RunFile};
use serde_json::{Map, Value};

use super::figures::{Change, Figures};
use super::{compare, text};
use crate::chart::{self, Chart, Look};
use crate::folder;
use crate::format::csv;
use crate::model::{Contents, Dataset, Quantity, Selection};
use crate::pages::figures::file_name;
use crate::site::{Files, paths};
use crate::text::one_line;
use crate::units::Unit;

/// Public: add new ones at the end, and change none.
const COLUMNS: &str =
    "point,change,old_ns,old_lo_ns,old_hi_ns,new_ns,new_lo_ns,new_hi_ns,ratio,lo,hi";

/// What became of each time.
pub struct Changes {
    sides: [Contents; 2],
    figures: Figures,
}

impl Changes {
    /// Between two sets of runs.
    pub fn of_runs(old: &[Run], new: &[Run]) -> Self {
        Self::of([old, new].map(Contents::of_runs))
    }

    /// Between the benchmarks and judged programs at two paths.
    #[cfg(feature = "commands")]
    pub fn load(old: &Path, new: &Path) -> Result<Self> {
        Ok(Self::of([folder::load(old)?, folder::load(new)?]))
    }

    fn of(sides: [Contents; 2]) -> Self {
        Self { figures: compare(&sides[0], &sides[1], &mut |_| {}), sides }
    }

    /// The old runs' findings, and what moved. `None` if the two share no point.
    #[cfg(feature = "commands")]
    pub fn describe(&self, all: bool) -> Option<String> {
        super::describe(&self.sides[0], &self.sides[1], all)
    }

    /// Only the times, for a terminal.
    pub fn text(&self) -> String {
        text::times_only(&self.figures)
    }

    /// Whether no time is slower by more than a share, even at the low end of its band, and a
    /// sentence that says so.
    pub fn gate(&self, allowed: f64) -> Result<(bool, String)> {
        self.expect_times()?;
        let slower =
            self.times().filter(|time| time.ratio.lo > 1.0 + allowed).map(|time| &time.pair.label);
        let slower: Vec<&String> = self.figures.lost.iter().chain(slower).collect();
        let by = format!("slower by more than {}%", Unit::Count.exact(allowed * 100.0));
        let is_unsure = |time: &&Change| time.ratio.value > 1.0 + allowed;
        let verdict = match (&slower[..], self.times().filter(is_unsure).count()) {
            ([], 0) => format!("Passed: no time is {by}."),
            ([], unsure) => format!("Passed: no time is surely {by}. Too close to call: {unsure}."),
            ([only], _) => format!("Failed: {only} is {by}."),
            ([first, rest @ ..], _) => format!("Failed: {first} and {} more are {by}.", rest.len()),
        };
        Ok((slower.is_empty(), one_line(&verdict)))
    }

    /// One row per point.
    pub fn csv(&self) -> Result<String> {
        csv::write([COLUMNS.split(',').map(String::from).collect()].into_iter().chain(self.rows()?))
    }

    /// A list with one object per row of the CSV.
    #[cfg(feature = "commands")]
    pub fn json(&self) -> Result<String> {
        let object = |row: Vec<String>| {
            let cells = row.into_iter().enumerate().map(|(column, cell)| match column {
                0 | 1 => Value::from(cell),
                _ => cell.parse::<f64>().ok().into(),
            });
            Value::from(Map::from_iter(COLUMNS.split(',').map(String::from).zip(cells)))
        };
        Ok(format!("{:#}\n", Value::from_iter(self.rows()?.into_iter().map(object))))
    }

    /// The old run files, the CSV, and for each workload a chart of the speedups over `old_name`.
    pub fn files(&self, old_name: &str) -> Result<Files> {
        // No contender has a slash in its name.
        let (old, over) = (&self.sides[0], String::from("old/"));
        let dataset = Dataset::of_reports(&[(&over, old), ("the working tree", &self.sides[1])]);
        let mut files =
            Files::from_iter(self.csv().ok().map(|csv| ("changes.csv".into(), csv.into_bytes())));
        for (folder, run) in &old.studies {
            files.insert(
                format!("{folder}/{RUN_FILE}"),
                RunFile::Bench(run.clone().into()).to_json()?,
            );
            for workload in &run.study.workloads {
                let selection = Selection {
                    workloads: vec![workload.name.clone()],
                    all: true,
                    metric: Quantity::Speedup,
                    over: Some(over.clone()),
                    labels: vec![(over.clone(), old_name.into())],
                    ..Selection::of(&run.study.name)
                };
                let Ok(selected) = dataset.select(&selection) else { continue };
                let scene = Chart::of(&selected, &Look::default(), None).scene();
                let names =
                    paths(&format!("{folder}/{}", file_name(run, &workload.name, "change")));
                files.extend(
                    names.into_iter().zip([chart::svg(&scene)?.into_bytes(), chart::png(&scene)?]),
                );
            }
        }
        Ok(files)
    }

    fn times(&self) -> impl Iterator<Item = &Change> {
        self.figures.times.iter().chain(&self.figures.judged_times)
    }

    fn expect_times(&self) -> Result<()> {
        ensure!(
            self.times().next().is_some() || !self.figures.lost.is_empty(),
            "no time can be compared: the runs have none in common, are of different machines, or one has best-sample times"
        );
        Ok(())
    }

    fn rows(&self) -> Result<Vec<Vec<String>>> {
        self.expect_times()?;
        let timed = self.times().map(|time @ Change { pair, ratio }| {
            let change = match ratio.value {
                _ if !time.has_moved() => "unchanged",
                1.0.. => "slower",
                _ => "faster",
            };
            (&pair.label, change, [pair.old, pair.new, *ratio].map(Some))
        });
        let all = timed.chain(self.figures.lost.iter().map(|point| (point, "skipped", [None; 3])));
        let rows = all.map(|(point, change, figures)| {
            [point.clone(), change.into()]
                .into_iter()
                .chain(figures.map(csv::estimate).concat())
                .collect()
        });
        Ok(rows.collect())
    }
}
