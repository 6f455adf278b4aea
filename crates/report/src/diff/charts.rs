//! The files that a comparison of two builds leaves.

use anyhow::Result;
use countout_results::{RUN_FILE, RunFile};

use super::Comparison;
use crate::chart::{Chart, Look};
use crate::pages::file_name;
use crate::rows::{Dataset, Quantity};
use crate::selection::Selection;
use crate::site::{Files, paint};

/// Stands for the old side. No contender has a slash in its name.
const OLD: &str = "old/";

impl Comparison {
    /// The old run files, the CSV, and for each workload a chart of the speedups over `old_name`.
    pub fn files(&self, old_name: &str) -> Result<Files> {
        let [old, new] = &self.sides;
        let dataset = Dataset::of_reports(&[(OLD, old), ("the working tree", new)]);
        let mut files = Files::new();
        if let Ok(csv) = self.csv() {
            files.insert("changes.csv".into(), csv.into_bytes());
        }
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
                    over: Some(OLD.into()),
                    labels: vec![(OLD.into(), old_name.into())],
                    ..Selection::of(&run.study.name)
                };
                let Ok(selected) = dataset.select(&selection) else { continue };
                let path = format!("{folder}/{}", file_name(&run.study, &workload.name, "change"));
                files.extend(paint(&path, &Chart::of(&selected, &Look::default(), None))?);
            }
        }
        Ok(files)
    }
}
