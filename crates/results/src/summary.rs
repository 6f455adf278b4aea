use std::collections::{BTreeMap, BTreeSet};

use countout_study::{Complexity, ContenderInfo, Kind, PointName};

use crate::{Estimate, Point, Run, Style};

/// A call this long cannot dodge a machine's slow phases.
const LONG_CALL_NS: f64 = 1e9;
/// A constant-time call this short is mostly the cost of making a call.
const BARE_CALL_NS: f64 = 20.0;
/// Likewise for a closure, which is compiled into the loop that times it.
#[doc(hidden)]
pub const BARE_LOOP_NS: f64 = 2.0;

/// A run with its times worked out.
#[derive(Debug)]
pub struct Summary<'a> {
    /// The run.
    pub run: &'a Run,
    measured: BTreeMap<&'a PointName, Measured<'a>>,
}

/// A point that has a time.
#[derive(Debug, Clone, Copy)]
pub struct Measured<'a> {
    /// Its record.
    pub point: &'a Point,
    /// Its contender.
    pub contender: &'a ContenderInfo,
    /// Nanoseconds per input.
    pub time: Estimate,
}

/// One contender against another on the same inputs.
#[derive(Debug, Clone, Copy)]
pub struct Speedup<'a> {
    /// The contender.
    pub of: Measured<'a>,
    /// What it is compared with.
    pub over: Measured<'a>,
}

impl<'a> Measured<'a> {
    /// Its contender's name.
    pub fn name(&self) -> &'a str {
        &self.contender.name
    }

    /// Its N, or K.
    pub fn size(&self) -> u64 {
        self.point.name.size
    }

    /// Whether one call takes so long that its time is probably overestimated.
    pub fn leans_high(&self) -> bool {
        self.time.value >= LONG_CALL_NS
    }

    /// Whether its time is mostly the overhead of the call, which leaves a speedup only an order
    /// of magnitude.
    pub fn is_mostly_overhead(&self) -> bool {
        match self.contender.complexity {
            Complexity::CONSTANT => self.time.value < BARE_CALL_NS,
            Complexity::UNDECLARED => self.time.value < BARE_LOOP_NS,
            _ => false,
        }
    }

    /// This point against another.
    pub fn over(self, over: Self) -> Speedup<'a> {
        Speedup { of: self, over }
    }
}

impl Speedup<'_> {
    /// How many times faster the contender is.
    pub fn ratio(&self) -> Estimate {
        self.of.time.speedup_over(self.over.time)
    }

    /// Whether the speedup's band includes 1.
    pub fn is_tie(&self) -> bool {
        self.of.time.ties_with(self.over.time)
    }

    /// Whether one side is mostly call overhead, and the other is not.
    pub fn is_order_of_magnitude(&self) -> bool {
        self.of.is_mostly_overhead() != self.over.is_mostly_overhead()
    }

    /// Whether either side is a long call.
    pub fn rests_on_long_call(&self) -> bool {
        self.of.leans_high() || self.over.leans_high()
    }
}

impl<'a> Summary<'a> {
    /// Works out the times.
    pub fn new(run: &'a Run) -> Self {
        let allowance = run.allowance();
        let measure = |point: &'a Point| {
            let contender =
                &run.study.contenders[run.study.contender_index(&point.name.contender)?];
            let time =
                Estimate::from_rounds(&point.round_bests()).filter(|_| point.no_time.is_none())?;
            Some((&point.name, Measured { point, contender, time: time.widened(allowance) }))
        };
        Self { run, measured: run.points.iter().filter_map(measure).collect() }
    }

    /// One point, if it was measured.
    pub fn point(&self, name: &PointName) -> Option<Measured<'a>> {
        self.measured.get(name).copied()
    }

    /// As [`point`](Self::point), from the name's parts.
    pub fn get(&self, workload: &str, contender: &str, size: u64) -> Option<Measured<'a>> {
        self.point(&PointName::new(workload, contender, size))
    }

    /// Every measured point, floors too.
    pub fn all(&self) -> impl Iterator<Item = Measured<'a>> {
        self.measured.values().copied()
    }

    /// A contender's points on a workload, smallest first.
    pub fn series(&self, workload: &str, contender: &str) -> Vec<Measured<'a>> {
        let sizes = self.sizes(workload).into_iter();
        sizes.filter_map(|size| self.get(workload, contender, size)).collect()
    }

    /// The sizes at which anything was measured on a workload, smallest first.
    pub fn sizes(&self, workload: &str) -> Vec<u64> {
        let names = self.measured.keys().filter(|name| name.workload == workload);
        names.map(|name| name.size).collect::<BTreeSet<u64>>().into_iter().collect()
    }

    /// The solvers measured at one size, fastest first. A floor is never ranked.
    pub fn ranking(&self, workload: &str, size: u64) -> Vec<Measured<'a>> {
        let solvers = self.run.study.solvers();
        let mut ranking: Vec<_> =
            solvers.filter_map(|c| self.get(workload, &c.name, size)).collect();
        ranking.sort_by(|a, b| a.time.value.total_cmp(&b.time.value));
        ranking
    }

    /// The fastest solver of a kind at one size.
    pub fn fastest(&self, kind: Kind, workload: &str, size: u64) -> Option<Measured<'a>> {
        self.ranking(workload, size).into_iter().find(|measured| measured.contender.kind == kind)
    }

    /// The floor at one size.
    pub fn floor(&self, workload: &str, size: u64) -> Option<Measured<'a>> {
        let floor = self.run.study.contenders.iter().find(|c| c.kind == Kind::Floor)?;
        self.get(workload, &floor.name, size)
    }

    /// The judge's limit if it was measured, else the largest size that was. Without a limit, the
    /// largest at which the most contenders were.
    pub fn focus_size(&self, workload: &str) -> Option<u64> {
        let sizes = self.sizes(workload).into_iter();
        match self.run.study.limits.first() {
            Some(limit) => sizes.max_by_key(|&size| size == limit.max_n),
            None => sizes.max_by_key(|&size| self.ranking(workload, size).len()),
        }
    }

    /// Every solver against the naive one, each baseline, and whatever it is one change from; in a
    /// study that names no changes, against every other. A pair appears once: the optimized or
    /// later-listed contender against the other.
    pub fn speedups(&self) -> Vec<Speedup<'a>> {
        let study = &self.run.study;
        let rank = |c: &ContenderInfo| (c.kind == Kind::Optimized, study.contender_index(&c.name));
        let mut speedups = Vec::new();
        let points = self.run.points.iter().filter_map(|point| self.point(&point.name));
        for of in points.filter(|of| of.contender.kind != Kind::Floor) {
            for other in study.solvers().filter(|other| other.name != of.name()) {
                let mut changes = study.changes.iter();
                let is_change = changes.any(|c| c.from == other.name && c.to == of.name());
                let is_rival = matches!(other.kind, Kind::Naive | Kind::Baseline);
                if is_change
                    || rank(other) < rank(of.contender) && (is_rival || study.changes.is_empty())
                {
                    let over = self.get(&of.point.name.workload, &other.name, of.size());
                    speedups.extend(over.map(|over| of.over(over)));
                }
            }
        }
        speedups
    }

    /// How a contender is drawn.
    pub fn style(&self, contender: &str) -> Style {
        self.run.styles.get(contender).copied().unwrap_or(Style::FLOOR)
    }
}
