//! What a selection came to: the figures of one chart or table.

use countout_study::WorkloadInfo;

use crate::line::Line;
use crate::lists::{AddAll, ToList, ascending, distinct};
use crate::rows::{Quantity, Row, Scope, Series, Sources, Status, Value};
use crate::text::{capitalized, listed};
use crate::units::{Unit, grouped};

/// More lines than this cannot be told apart at a glance.
pub(crate) const MOST_IN_A_LEAD_CHART: usize = 5;

#[derive(Clone)]
pub(crate) struct SelectedFigures<'a> {
    pub(crate) quantity: Quantity,
    pub(crate) scope: Scope,
    /// At least one has a figure.
    pub(crate) entries: Vec<SelectedSeries<'a>>,
    /// The entries' names, those first that matter most.
    pub(crate) by_interest: Vec<&'a str>,
    /// Whether the contenders were asked for, by name or all of them.
    pub(crate) is_chosen: bool,
    /// What to call a speedup's baseline.
    pub(crate) over: Option<String>,
    /// Whether that is whichever baseline is the fastest at each size.
    pub(crate) is_over_the_fastest: bool,
    /// The labels of those that were asked for, but have no figure.
    pub(super) absent: Vec<String>,
    /// The labels of those that lack a time at some selected size, each with the reason.
    pub(super) without_time: Vec<(String, Status)>,
    /// How many solvers could have been shown.
    pub(super) available: usize,
}

/// One series, within the selected sizes.
#[derive(Clone)]
pub(crate) struct SelectedSeries<'a> {
    pub(crate) series: &'a Series<'a>,
    pub(crate) label: String,
    /// What tells its source from the others shown; empty if nothing needs to.
    pub(crate) origin: String,
    /// Whether every citation says that much anyway.
    pub(super) is_origin_cited: bool,
    pub(crate) rows: Vec<&'a Row>,
    /// Of those samples that have the figure.
    pub(crate) values: Vec<Value<'a>>,
}

impl<'a> SelectedSeries<'a> {
    pub(crate) fn name(&self) -> &'a str {
        &self.series.name
    }

    /// The label, with its origin if it has one.
    pub(crate) fn full_label(&self) -> String {
        match &*self.origin {
            "" => self.label.clone(),
            origin => format!("{} ({origin})", self.label),
        }
    }

    pub(crate) fn at(&self, size: u64) -> Option<Value<'a>> {
        self.values.iter().copied().find(|value| value.size() == size)
    }

    /// Where it has but one.
    pub(crate) fn only_size(&self) -> u64 {
        let measured = self.values.first().map(|value| value.size());
        measured.or(self.rows.first().map(|row| row.size)).unwrap_or(0)
    }

    /// The figure at a size, or why there is none. `None` if it was not run there.
    pub(crate) fn cell(&self, quantity: Quantity, size: u64, with_band: bool) -> Option<Line> {
        let row = self.series.at(size)?;
        Some(match (self.at(size), row.upper_bound()) {
            (Some(value), _) => value.cell(with_band),
            (None, Some(bound)) if quantity == Quantity::Time => bound.into(),
            (None, _) if row.status == Status::Measured => Line::default(),
            (None, _) => row.status.words().into(),
        })
    }
}

impl<'a> SelectedFigures<'a> {
    pub(crate) fn first(&self) -> &'a Series<'a> {
        self.entries[0].series
    }

    /// With only some of its entries.
    pub(crate) fn part(&self, belongs: impl Fn(&SelectedSeries<'a>) -> bool) -> Self {
        let mut part = self.clone();
        part.entries.retain(belongs);
        part.by_interest.retain(|&name| part.entries.iter().any(|entry| entry.name() == name));
        part
    }

    /// The contenders that were asked for, or else of a sweep the five that matter most.
    pub(crate) fn main_part(&self) -> Self {
        let count = if self.is_chosen || self.has_one_size_each() {
            usize::MAX
        } else {
            MOST_IN_A_LEAD_CHART
        };
        self.part(|entry| self.by_interest.iter().take(count).any(|&name| name == entry.name()))
    }

    pub(crate) fn has_one_size_each(&self) -> bool {
        self.sizes().len() == 1 || self.entries.iter().all(|entry| entry.series.workload.is_fixed())
    }

    /// The second parameter, if the figures are at one size and differ in that alone.
    pub(crate) fn parameter(&self) -> Option<&'a str> {
        let name = self.first().group();
        let is_value = |entry: &SelectedSeries<'_>| {
            entry.series.group() == name && entry.series.parameter().is_some()
        };
        let is_across = self.sizes().len() == 1 && self.workloads().len() > 1;
        if is_across && self.entries.iter().all(is_value) { Some(name) } else { None }
    }

    /// A sentence that names any fixed inputs, with their checksums.
    pub(crate) fn inputs(&self) -> Option<String> {
        let inputs = distinct(self.entries.iter().filter_map(|entry| entry.series.input()));
        if inputs.is_empty() { None } else { Some(format!("Inputs: {}", listed(&inputs))) }
    }

    pub(crate) fn unit(&self) -> Unit {
        self.first().unit(self.quantity)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = Value<'a>> {
        self.entries.iter().flat_map(|entry| entry.values.iter().copied())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.entries.iter().flat_map(|entry| entry.rows.iter().copied())
    }

    /// Smallest first. But for speedups, with those at which nothing has a figure.
    pub(crate) fn sizes(&self) -> Vec<u64> {
        match self.over {
            Some(_) => ascending(self.values().map(Value::size)),
            None => ascending(self.rows().map(|row| row.size)),
        }
    }

    pub(crate) fn workloads(&self) -> Vec<&'a WorkloadInfo> {
        let all: Vec<_> = self.entries.iter().map(|entry| entry.series.workload).to_list();
        let names = distinct(all.iter().map(|workload| &workload.name));
        names.into_iter().filter_map(|name| all.iter().find(|w| w.name == *name).copied()).to_list()
    }

    /// Those of every figure shown, and of every baseline that one was divided by.
    pub(crate) fn sources(&self) -> Sources<'a> {
        let mut sources = Vec::new();
        for entry in &self.entries {
            let name = if entry.origin.is_empty() { &entry.label } else { &entry.origin };
            let name = if entry.is_origin_cited { None } else { Some(name.clone()) };
            sources.push((name, entry.series.source.clone()));
            let baselines = entry.values.iter().map(|value| &value.rival().series.source);
            let apart =
                baselines.filter(|&source| !std::rc::Rc::ptr_eq(source, &entry.series.source));
            sources.add_all(apart.map(|source| (self.over.clone(), source.clone())));
        }
        Sources(sources)
    }

    /// What a series' figure is that of.
    pub(super) fn per(&self, series: &Series<'_>) -> &'static str {
        match self.quantity {
            Quantity::PerElement | Quantity::Throughput => series.element(),
            _ if series.has_queries() => "query",
            _ if series.workload.is_build() => "structure built",
            _ => "input",
        }
    }

    /// Whether its figures are of different things, as only a table's can be.
    pub(crate) fn is_mixed(&self) -> bool {
        self.entries.iter().any(|entry| self.per(entry.series) != self.per(self.first()))
    }

    /// `N = 1,000`, or `size 1,000` where the sizes have different names.
    pub(crate) fn place(&self, size: u64) -> String {
        let places = distinct(self.entries.iter().map(|entry| entry.series.place(size)));
        if let [only] = &places[..] { only.clone() } else { format!("size {}", grouped(size)) }
    }

    /// What the figures are, as an axis or a column is headed.
    pub(crate) fn heading(&self) -> String {
        let steps = distinct(self.entries.iter().filter_map(|entry| entry.series.step()));
        let first = self.first();
        let call = self.per(first);
        match (self.quantity, self.scope) {
            (quantity, _) if self.is_mixed() && quantity != Quantity::Speedup => {
                capitalized(quantity.noun())
            }
            (Quantity::Time, Scope::InProcess) => format!("Time per {call}"),
            (Quantity::Time, Scope::WholeProcess) => "Time of the whole process".into(),
            (Quantity::PerElement, _) => format!("Time per {}", first.element()),
            (Quantity::Throughput, _) if first.counts_bytes() => "Throughput".into(),
            (Quantity::Throughput, _) => capitalized(&format!("{} per second", first.elements())),
            (Quantity::Speedup, _) => {
                format!("Speedup over {}", self.over.as_deref().unwrap_or(""))
            }
            (Quantity::Memory, Scope::InProcess) => "Peak heap memory".into(),
            (Quantity::Memory, Scope::WholeProcess) => "Peak memory above idle".into(),
            (Quantity::Steps, _) if steps.len() == 1 => {
                format!("Steps on one {call}: {}", steps[0])
            }
            (Quantity::Steps, _) => format!("Steps on one {call}"),
            (count, _) => format!("{} per {call}", capitalized(count.noun())),
        }
    }

    /// What is shown, without a full stop: `Time for cards: a deck of N cards`.
    pub(crate) fn description(&self) -> String {
        let start = match self.quantity {
            Quantity::Time if !self.first().has_queries() => "Time for".into(),
            Quantity::Time | Quantity::PerElement | Quantity::Throughput | Quantity::Speedup => {
                format!("{} for", self.heading())
            }
            Quantity::Steps => "Steps taken for".into(),
            count => format!("{} for", capitalized(count.noun())),
        };
        let size = match self.sizes()[..] {
            [size] => format!(" at {}", self.place(size)),
            _ => String::new(),
        };
        let inputs = match self.workloads()[..] {
            [workload] if !workload.summary.is_empty() => format!(": {}", workload.summary),
            _ => String::new(),
        };
        let studies = listed(&distinct(self.entries.iter().map(|entry| entry.series.study.into())));
        format!("{start} {studies}{size}{inputs}")
    }

    /// Any problem, the workloads, and how they were run: `Workload deck, in Rust.`
    pub(crate) fn setting(&self) -> String {
        let problem = self.first().limits.first().map(|limit| limit.problem.clone());
        let names: Vec<String> = self.workloads().iter().map(|w| w.name.clone()).to_list();
        let plural = if names.len() == 1 { "" } else { "s" };
        let how = match self.scope {
            Scope::InProcess => "in Rust",
            Scope::WholeProcess => "as whole programs, with start-up, reading and printing",
        };
        if names == ["default"] {
            return format!("{}.", capitalized(how));
        }
        let rest = match &distinct(self.entries.iter().map(|entry| entry.series.group()))[..] {
            [set] if names.len() > 1 && self.first().workload.is_fixed() => {
                format!("{} inputs of the set {set}, {how}.", names.len())
            }
            [parameter] if names.len() > 1 => format!("by {parameter}, {how}."),
            _ => format!("workload{plural} {}, {how}.", listed(&names)),
        };
        problem.map_or(capitalized(&rest), |problem| format!("{problem}, {rest}"))
    }
}
