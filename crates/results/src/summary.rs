use std::collections::{BTreeMap, BTreeSet};

use countout_study::{Complexity, ContenderInfo, Kind, PointName};

use crate::estimate::quantile;
use crate::mean::Mean;
use crate::{Estimate, Method, NoTime, Point, Run, Style, best_sample};

/// A call this long cannot dodge a machine's slow phases.
const LONG_CALL_NS: f64 = 1e9;
/// A constant-time call this short is mostly the cost of making a call.
const BARE_CALL_NS: f64 = 20.0;
/// Likewise for a closure, which is compiled into the loop that times it.
#[doc(hidden)]
pub const BARE_LOOP_NS: f64 = 1.2;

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
    /// Nanoseconds per call.
    pub time: Estimate,
    run: &'a Run,
    /// Absent in a best-sample run.
    mean: Option<Mean<'a>>,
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

    /// The page faults of a call. A best-sample run has no such figure.
    pub fn page_faults(&self) -> Option<f64> {
        self.mean.map(Mean::page_faults)
    }

    /// Whether its calls usually wait for fresh pages.
    pub fn includes_page_faults(&self) -> bool {
        match self.mean {
            Some(mean) => mean.faults_in_every_call(),
            None => best_sample::includes_page_faults(self.point),
        }
    }

    /// The rounds that its time comes from.
    pub fn rounds(&self) -> usize {
        self.mean.map_or(self.point.rounds.len(), Mean::count)
    }

    /// Whether it had too few calm turns, so that others had to count too.
    pub fn is_disturbed(&self) -> bool {
        self.mean.is_some_and(Mean::is_disturbed)
    }

    /// Whether this time is shorter, and no tie.
    pub fn beats(self, other: Self) -> bool {
        self.over(other).ratio().lo > 1.0
    }

    /// This point against another.
    pub fn over(self, over: Self) -> Speedup<'a> {
        Speedup { of: self, over }
    }
}

impl Speedup<'_> {
    /// How many times faster the contender is. Two points that took turns in the same rounds get
    /// the band of their pairs of turns. The two builds under `--against` share their date.
    pub fn ratio(&self) -> Estimate {
        let (of, over) = (self.of, self.over);
        let took_turns = of.run.provenance.date == over.run.provenance.date;
        match of.mean.zip(over.mean) {
            Some((ours, theirs)) if took_turns => ours.speedup_over(theirs),
            _ => of.time.speedup_over(over.time),
        }
    }

    /// Whether the speedup's band includes 1.
    pub fn is_tie(&self) -> bool {
        self.ratio().holds(1.0)
    }

    /// Whether one side is mostly call overhead, and the other is not.
    pub fn is_order_of_magnitude(&self) -> bool {
        self.of.is_mostly_overhead() != self.over.is_mostly_overhead()
    }

    /// Whether the CPU may have learned either side's input, so that it decides nothing.
    pub fn rests_on_repeated_input(&self) -> bool {
        self.of.point.is_repeated || self.over.point.is_repeated
    }

    /// Whether either side is a long call.
    pub fn rests_on_long_call(&self) -> bool {
        self.of.leans_high() || self.over.leans_high()
    }
}

impl<'a> Summary<'a> {
    /// Works out the times.
    pub fn new(run: &'a Run) -> Self {
        let (allowance, calm_share) = (best_sample::allowance(run), run.calm_share());
        let measure = |point: &'a Point| {
            if point.no_time.is_some() {
                return None;
            }
            let contender =
                &run.study.contenders[run.study.contender_index(&point.name.contender)?];
            let (time, mean) = match run.method {
                Method::Mean => {
                    let mean = Mean::of(&point.turns, &run.settings, calm_share?)?;
                    (mean.time(), Some(mean))
                }
                Method::BestSample => (best_sample::time(point)?.widened(allowance), None),
            };
            Some((&point.name, Measured { point, contender, time, run, mean }))
        };
        Self { run, measured: run.points.iter().filter_map(measure).collect() }
    }

    /// What a call takes at most, where the clock cannot tell more.
    pub fn upper_bound_ns(&self, point: &Point) -> Option<f64> {
        if point.no_time != Some(NoTime::ShortSamples) {
            return None;
        }
        let settings = &self.run.settings;
        match self.run.method {
            Method::Mean => crate::mean::upper_bound_ns(&point.turns, settings),
            Method::BestSample => best_sample::upper_bound_ns(point, settings.tick_ns?),
        }
    }

    /// The median half-width of the times' bands.
    pub fn median_half_width(&self) -> Option<f64> {
        quantile(&Vec::from_iter(self.all().map(|measured| measured.time.half_width())), 0.5)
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
        let from_there = self.measured.range::<PointName, _>(&PointName::new(workload, "", 0)..);
        let names = from_there.map(|(name, _)| name).take_while(|name| name.workload == workload);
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
