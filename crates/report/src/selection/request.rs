//! What a chart or a table is asked to show.

use std::path::Path;

use crate::lists::AddAll;
use crate::rows::Quantity;

/// As a speedup's baseline: whichever baseline is the fastest at each size.
pub(crate) const FASTEST_BASELINE: &str = "fastest-baseline";

/// Which figures to show. Only the study must be set.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// One or more.
    pub studies: Vec<String>,
    /// A parameter or a set of inputs stands for its workloads. Without any, the first that has
    /// something to show.
    pub workloads: Vec<String>,
    /// Contenders or judged programs. Without any, the five that matter most come first.
    pub only: Vec<String>,
    /// Whether every contender is shown where `only` names none.
    pub all: bool,
    /// The smallest size.
    pub min_size: Option<u64>,
    /// The largest size.
    pub max_size: Option<u64>,
    /// What is shown of each.
    pub metric: Quantity,
    /// What a table shows beside that.
    pub more_metrics: Vec<Quantity>,
    /// Whether figures of any kinds may stand side by side, as they cannot on one axis.
    pub is_for_a_table: bool,
    /// A speedup's baseline: a name, `fastest-baseline`, or a report, which gives each contender's
    /// speedup over itself there. Without one, the naive contender.
    pub over: Option<String>,
    /// Names of contenders or reports, each with the text to show in its place.
    pub labels: Vec<(String, String)>,
}

impl Selection {
    /// The study's first workload, by time.
    pub(crate) fn of(study: &str) -> Self {
        Self { studies: vec![study.into()], ..Self::default() }
    }

    /// Narrows it to one size.
    pub(crate) fn at(self, size: u64) -> Self {
        Self { min_size: Some(size), max_size: Some(size), ..self }
    }

    /// The words that ask `countout chart` or `countout table` for it.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let mut subject = self.studies.join(",");
        if !self.workloads.is_empty() {
            subject += &format!("/{}", self.workloads.join(","));
        }
        let mut words = vec![subject];
        let mut add = |flag: &str, value: String| words.add_all([flag.into(), value]);
        if !self.only.is_empty() {
            add("--only", self.only.join(","));
        }
        if self.metric != Quantity::Time {
            add("--metric", self.metric.name().into());
        }
        if let Some(over) = &self.over {
            add("--over", over.clone());
        }
        match (self.min_size, self.max_size) {
            (Some(min), Some(max)) if min == max => add("--at", min.to_string()),
            (min, max) => {
                min.inspect(|size| add("--min-size", size.to_string()));
                max.inspect(|size| add("--max-size", size.to_string()));
            }
        }
        for (name, text) in &self.labels {
            add("--label", format!("{name}={text}"));
        }
        if self.all {
            words.push("--all".into());
        }
        words
    }

    pub(super) fn holds(&self, size: u64) -> bool {
        (self.min_size.unwrap_or(0)..=self.max_size.unwrap_or(u64::MAX)).contains(&size)
    }

    /// The text to show for a name.
    pub(super) fn label(&self, name: &str) -> Option<&str> {
        self.labels
            .iter()
            .rfind(|(known, _)| Path::new(known) == Path::new(name))
            .map(|(_, text)| &**text)
    }
}
