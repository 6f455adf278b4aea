//! What a chart or a table is asked to show.

use std::path::Path;

use crate::units::Unit;

/// As a speedup's baseline: whichever baseline is the fastest at each size.
pub(crate) const FASTEST_BASELINE: &str = "fastest-baseline";

/// Which figures to show. Only the study must be set.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The study's name, or those of several with commas between them.
    pub study: String,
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
    /// A speedup's baseline: a name, `fastest-baseline`, or a report, which gives each contender's
    /// speedup over itself there. Without one, the naive contender.
    pub over: Option<String>,
    /// Names of contenders or reports, each with the text to show in its place.
    pub labels: Vec<(String, String)>,
}

/// What is shown of a contender at a size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// The time for one input.
    #[default]
    Time,
    /// That time divided by N, or by the bytes or items that the study counts.
    PerElement,
    /// A baseline's time divided by that time.
    Speedup,
    /// Peak heap bytes; for a judged program, resident bytes above its idle size.
    Memory,
    /// Calls that allocate or reallocate.
    Allocations,
    /// The contender's own steps.
    Steps,
    /// Bytes, items, queries or elements per second.
    Throughput,
}

impl Selection {
    /// The study's first workload, by time.
    pub fn of(study: &str) -> Self {
        Self { study: study.into(), ..Self::default() }
    }

    /// Narrows it to one size.
    #[must_use]
    pub fn at(self, size: u64) -> Self {
        Self { min_size: Some(size), max_size: Some(size), ..self }
    }

    /// The words that ask `countout chart` or `countout table` for it.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let place = [self.study.clone(), self.workloads.join(",")];
        let mut words = vec![place[..1 + usize::from(!self.workloads.is_empty())].join("/")];
        let [min, max] = [self.min_size, self.max_size].map(|size| size.map(|n| n.to_string()));
        let sizes = if min == max {
            vec![("--at", min)]
        } else {
            vec![("--min-size", min), ("--max-size", max)]
        };
        let flags = [
            ("--only", Some(self.only.join(",")).filter(|names| !names.is_empty())),
            ("--metric", (self.metric != Quantity::Time).then(|| self.metric.name().into())),
            ("--over", self.over.clone()),
        ];
        let labels =
            self.labels.iter().map(|(name, text)| ("--label", Some(format!("{name}={text}"))));
        for (flag, value) in flags.into_iter().chain(sizes).chain(labels) {
            words.extend(value.into_iter().flat_map(|value| [flag.into(), value]));
        }
        words.extend(self.all.then(|| "--all".into()));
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

impl Quantity {
    /// Every metric.
    pub const ALL: &[Self] = &[
        Self::Time,
        Self::PerElement,
        Self::Speedup,
        Self::Memory,
        Self::Allocations,
        Self::Steps,
        Self::Throughput,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::PerElement => "per-element",
            Self::Memory => "memory",
            other => other.noun(),
        }
    }

    pub(crate) fn unit(self) -> Unit {
        match self {
            Self::Time | Self::PerElement => Unit::Time,
            Self::Throughput => Unit::Rate,
            Self::Speedup => Unit::Ratio,
            Self::Memory => Unit::Bytes,
            Self::Allocations | Self::Steps => Unit::Count,
        }
    }

    pub(crate) fn is_timed(self) -> bool {
        matches!(self, Self::Time | Self::PerElement | Self::Speedup | Self::Throughput)
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::PerElement => "time per element",
            Self::Speedup => "speedup",
            Self::Memory => "peak memory",
            Self::Allocations => "allocations",
            Self::Steps => "steps",
            Self::Throughput => "throughput",
        }
    }
}
