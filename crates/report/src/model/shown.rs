//! What a selection came to: the figures of one chart or table.

use countout_results::Estimate;
use countout_study::{Outcome, WorkloadInfo};

use super::{Metric, Sample, Scope, Series, Sources, Status};
use crate::text::{capitalized, distinct, listed};
use crate::units::{Unit, grouped, order_of_magnitude};

pub(crate) struct Shown<'a> {
    pub(crate) metric: Metric,
    pub(crate) scope: Scope,
    /// At least one has a figure.
    pub(crate) tracks: Vec<Track<'a>>,
    /// What to call a speedup's baseline.
    pub(crate) over: Option<String>,
    /// The labels of those that were asked for, but have no figure.
    pub(super) absent: Vec<String>,
    /// How many solvers could have been shown.
    pub(super) available: usize,
}

/// One series, within the selected sizes.
pub(crate) struct Track<'a> {
    pub(crate) series: &'a Series<'a>,
    pub(crate) label: String,
    /// What tells its source from the others shown; empty if nothing needs to.
    pub(crate) origin: String,
    pub(crate) values: Vec<Value<'a>>,
}

pub(crate) struct Value<'a> {
    pub(crate) sample: &'a Sample,
    pub(crate) figure: Option<Estimate>,
    /// A speedup's baseline.
    pub(crate) over: Option<(&'a Series<'a>, &'a Sample)>,
    metric: Metric,
}

impl<'a> Value<'a> {
    pub(crate) fn new(
        metric: Metric,
        sample: &'a Sample,
        over: Option<(&'a Series<'a>, &'a Sample)>,
    ) -> Self {
        let exact = |count: Option<u64>| count.map(|count| Estimate::exact(count as f64));
        let figure = match metric {
            Metric::Time => sample.time,
            Metric::PerElement => sample.time.zip(sample.n).map(|(t, n)| t.scaled(1.0 / n as f64)),
            Metric::Speedup => over.and_then(|(_, theirs)| match std::ptr::eq(sample, theirs) {
                true => Some(Estimate::exact(1.0)),
                false => Some(sample.time?.speedup_over(theirs.time?)),
            }),
            Metric::Memory => exact(sample.memory),
            Metric::Allocations => exact(sample.allocations),
            Metric::Steps => exact(sample.steps),
        };
        Self { sample, figure, over, metric }
    }

    pub(crate) fn size(&self) -> u64 {
        self.sample.size
    }

    pub(crate) fn rests_on_long_call(&self) -> bool {
        let theirs = self.over.is_some_and(|(_, theirs)| theirs.is_long_call);
        self.metric.is_timed() && self.figure.is_some() && (self.sample.is_long_call || theirs)
    }

    /// Whether it is a speedup with one side that is mostly the overhead of a call.
    pub(crate) fn is_order_of_magnitude(&self) -> bool {
        let own = self.sample.is_mostly_overhead;
        self.figure.is_some()
            && self.over.is_some_and(|(_, theirs)| theirs.is_mostly_overhead != own)
    }

    /// Whether it is a speedup between two times that tie.
    pub(crate) fn is_tie(&self) -> bool {
        let theirs = self.over.filter(|(_, theirs)| !std::ptr::eq(self.sample, *theirs));
        let times = self.sample.time.zip(theirs.and_then(|(_, theirs)| theirs.time));
        times.is_some_and(|(own, theirs)| own.ties_with(theirs))
    }

    /// The figure as people read it, with its marks, or why there is none.
    pub(crate) fn words(&self, with_band: bool) -> String {
        let (status, unit) = (self.sample.status, self.metric.unit());
        let Some(figure) = self.figure else {
            return if status == Status::Measured { "" } else { status.words() }.into();
        };
        let mut text = match () {
            () if self.is_tie() => "a tie".into(),
            () if self.is_order_of_magnitude() => order_of_magnitude(figure) + " ‡",
            () if with_band => unit.banded(figure),
            () => unit.value(figure),
        };
        if self.rests_on_long_call() && !self.is_order_of_magnitude() {
            text += " †";
        }
        if self.sample.is_unreliable_floor {
            text += ", unreliable";
        }
        if status != Status::Measured {
            text += &match (status.outcome(), self.metric) {
                (Outcome::MemoryLimit, Metric::Memory) => ", over the limit".into(),
                _ => format!(", {}", status.words()),
            };
        }
        text
    }
}

impl<'a> Track<'a> {
    pub(super) fn new(series: &'a Series<'a>, values: Vec<Value<'a>>) -> Self {
        Self { series, label: series.name.clone(), origin: String::new(), values }
    }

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

    pub(crate) fn at(&self, size: u64) -> Option<&Value<'a>> {
        self.values.iter().find(|value| value.size() == size)
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = (&Value<'a>, Estimate)> {
        self.values.iter().filter_map(|value| Some((value, value.figure?)))
    }

    pub(crate) fn has_figures(&self) -> bool {
        self.figures().next().is_some()
    }
}

impl<'a> Shown<'a> {
    pub(crate) fn unit(&self) -> Unit {
        self.metric.unit()
    }

    pub(crate) fn first(&self) -> &'a Series<'a> {
        self.tracks[0].series
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Value<'a>> {
        self.tracks.iter().flat_map(|track| &track.values)
    }

    /// Smallest first, with those at which nothing has a figure but something has a status.
    pub(crate) fn sizes(&self) -> Vec<u64> {
        let said = self.values().filter(|value| value.figure.is_some() || self.over.is_none());
        let mut sizes = distinct(said.map(Value::size));
        sizes.sort_unstable();
        sizes
    }

    pub(crate) fn workloads(&self) -> Vec<&'a WorkloadInfo> {
        let all: Vec<_> = self.tracks.iter().map(|track| track.series.workload).collect();
        let names = distinct(all.iter().map(|workload| &workload.name));
        names.into_iter().filter_map(|name| all.iter().find(|w| w.name == *name).copied()).collect()
    }

    /// `N`, `K`, or the user's own word.
    pub(crate) fn size_name(&self) -> &'a str {
        self.first().size_name
    }

    /// `N = 1,000`.
    pub(crate) fn place(&self, size: u64) -> String {
        format!("{} = {}", self.size_name(), grouped(size))
    }

    /// Those of every figure shown, and of every baseline that one was divided by.
    pub(crate) fn sources(&self) -> Sources<'a> {
        let mut sources = Vec::new();
        for track in &self.tracks {
            let name = if track.origin.is_empty() { &track.label } else { &track.origin };
            sources.push((name.clone(), track.series.source.clone()));
            let baselines = track.values.iter().filter_map(|value| value.over);
            let apart = baselines.map(|(series, _)| &series.source);
            let apart = apart.filter(|&source| !std::rc::Rc::ptr_eq(source, &track.series.source));
            sources.extend(self.over.iter().cloned().zip(apart.cloned()));
        }
        Sources(sources)
    }

    /// What the figures are, as an axis or a column is headed.
    pub(crate) fn quantity(&self) -> String {
        let steps = distinct(self.tracks.iter().filter_map(|track| track.series.step()));
        match (self.metric, self.scope) {
            (Metric::Time, Scope::InProcess) => "Time per input".into(),
            (Metric::Time, Scope::WholeProcess) => "Time of the whole process".into(),
            (Metric::PerElement, _) => format!(
                "Time divided by {}",
                if self.first().is_own() { self.size_name() } else { "N" }
            ),
            (Metric::Speedup, _) => format!("Speedup over {}", self.over.as_deref().unwrap_or("")),
            (Metric::Memory, Scope::InProcess) => "Peak heap memory".into(),
            (Metric::Memory, Scope::WholeProcess) => "Peak memory above the idle program's".into(),
            (Metric::Allocations, _) => "Allocations per input".into(),
            (Metric::Steps, _) if steps.len() == 1 => format!("Steps on one input: {}", steps[0]),
            (Metric::Steps, _) => "Steps on one input".into(),
        }
    }

    /// What is shown, without a full stop: `Time to solve cards: a deck of N cards`.
    pub(crate) fn description(&self) -> String {
        let start = match self.metric {
            Metric::Time => "Time to solve".into(),
            Metric::PerElement => "Time per element for".into(),
            Metric::Speedup => format!("{} for", self.quantity()),
            Metric::Memory => "Peak memory to solve".into(),
            Metric::Allocations => "Allocations to solve".into(),
            Metric::Steps => "Steps taken to solve".into(),
        };
        let size = match self.sizes()[..] {
            [size] => format!(" at {}", self.place(size)),
            _ => String::new(),
        };
        let inputs = match self.workloads()[..] {
            [workload] if !workload.summary.is_empty() => format!(": {}", workload.summary),
            _ => String::new(),
        };
        let start = if self.first().is_own() { start.replace(" to solve", " for") } else { start };
        format!("{start} {}{size}{inputs}", self.first().study)
    }

    /// `BOJ 2164, workload deck, solved in Rust.`
    pub(crate) fn setting(&self) -> String {
        let problem = self.first().limits.first().map(|limit| limit.problem.clone());
        let names: Vec<String> = self.workloads().iter().map(|w| w.name.clone()).collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        let how = match self.scope {
            _ if self.first().is_own() => "in Rust",
            Scope::InProcess => "solved in Rust",
            Scope::WholeProcess => "as whole programs, with start-up, reading and printing",
        };
        if names == ["default"] {
            return format!("{}.", capitalized(how));
        }
        let rest = format!("workload{plural} {}, {how}.", listed(&names));
        problem.map_or(capitalized(&rest), |problem| format!("{problem}, {rest}"))
    }
}
