use std::collections::BTreeMap;
use std::num::NonZeroU64;

use countout_study::{Facets, Outline, PointName, Shape, Story, Wording};
use serde::{Deserialize, Serialize};

use crate::{Provenance, Style};

/// About what it costs to get a fresh page from the system, and the share of a time that matters.
const PAGE_FAULT_NS: f64 = 1000.0;
const NOTABLE_SHARE: f64 = 0.03;

/// One study as `countout bench` measured it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Where it comes from.
    pub provenance: Provenance,
    /// How it was measured.
    pub settings: Settings,
    /// What was measured.
    pub study: Outline,
    /// Each contender's colour and marker.
    pub styles: BTreeMap<String, Style>,
    /// Every point that was selected, measured or skipped.
    pub points: Vec<Point>,
    /// Some of those points measured again, as if they were another contender's.
    pub twins: Vec<Point>,
    /// What the size is called. Without a name, it is a number of elements: N or K.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size_name: Option<String>,
    /// The prose of its pages, if the study has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub story: Option<Story>,
    /// What its pages say of its background.
    #[serde(default)]
    pub wording: Wording,
    /// What its sizes, workloads and calls stand for.
    #[serde(default)]
    pub facets: Facets,
    /// Whether a chart's file name is hashed unless it is plain, as it was before format 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hashes_names: bool,
}

/// The choices that shaped a run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The rounds that were finished.
    pub rounds: u32,
    /// Whether `--quick` was given.
    pub quick: bool,
    /// Whether it was stopped before its last round.
    pub interrupted: bool,
    /// The filter, if one was given.
    pub filter: Option<String>,
    /// The sizes, if any were given.
    pub sizes: Option<Vec<u64>>,
    /// The shortest time that the clock could tell from none. Absent in older files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick_ns: Option<u64>,
    /// Points were skipped for calls longer than this. Absent in older files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub longest_call_ns: Option<u64>,
    /// How many executables, each with the functions in another order, shared the rounds. Absent in
    /// older files, which had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layouts: Option<u32>,
}

/// One contender on one workload at one size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Its workload, contender and size.
    pub name: PointName,
    /// Its inputs' N and K. Where K differs within the pool, this is the mean.
    pub shape: Shape,
    /// The inputs or the queries in one pass.
    pub pool: u64,
    /// The bytes or items that a call handles on average, if the study says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handled: Option<f64>,
    /// Absent for a floor, a skipped point, and where memory could not be counted.
    pub counts: Option<Counts>,
    /// Empty if the point was skipped.
    pub rounds: Vec<Round>,
    /// Whether a solver was measured with nothing to compare its answers with.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchecked: bool,
    /// Why it has no time. Older files do not say why they skipped a point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_time: Option<NoTime>,
    /// What a process' first call took, if that was far longer than a later one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_call_ns: Option<u64>,
    /// Whether its calls print, which is then part of their time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prints: bool,
    /// Whether the inputs of several seeds all had one answer, as they do if they ignore the seed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_one_answer: bool,
}

/// Why a point has no time. The last two have rounds all the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoTime {
    /// A call takes too long, or would.
    SlowCall,
    /// Likewise making an input.
    SlowInput,
    /// A call or an input needs more memory than there is.
    OutOfMemory,
    /// Its samples are too short for the clock, so they give only an upper bound.
    ShortSamples,
    /// It takes no longer than an empty call, and its answer shows no work.
    OptimizedAway,
}

/// What one untimed call on the pool's first input did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// The most heap bytes held at once: the answer's too, but not the input's.
    pub peak_bytes: u64,
    /// The heap bytes of the answer.
    pub answer_bytes: u64,
    /// Calls that allocated or reallocated.
    pub allocations: u64,
    /// The contender's own steps, if it counts any.
    pub steps: Option<u64>,
}

/// A point's samples from one process.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Counted from 0.
    pub round: u32,
    /// The passes over the pool in each sample.
    pub passes: u64,
    /// Each sample's whole wall-clock time.
    pub elapsed_ns: Vec<u64>,
    /// Each sample's thread CPU time. Empty if it was not recorded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cpu_ns: Vec<u64>,
    /// Whether the work gave up the CPU by itself, as to sleep or to join a thread.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waited: bool,
    /// Those of its best sample, where the system counts them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page_faults: Option<NonZeroU64>,
    /// Where two builds took turns: each turn's best pass, in picoseconds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns_ps: Vec<u64>,
}

impl Run {
    /// What a call takes at most, where the samples are too short to tell more.
    pub fn upper_bound_ns(&self, point: &Point) -> Option<f64> {
        let tick_ns =
            self.settings.tick_ns.filter(|_| point.no_time == Some(NoTime::ShortSamples))?;
        let per_pass =
            |round: &Round| Some(round.best_pass_ns()? + tick_ns as f64 / round.passes as f64);
        Some(point.rounds.iter().filter_map(per_pass).reduce(f64::min)? / point.pool as f64)
    }

    /// Whether `Bench` stated the study.
    #[deprecated = "ask for what the study has, such as limits or a `size_name`"]
    pub fn is_own(&self) -> bool {
        self.size_name.is_some()
    }
}

impl Counts {
    /// The peak beyond the input and the answer.
    pub fn working_bytes(&self) -> u64 {
        self.peak_bytes.saturating_sub(self.answer_bytes)
    }
}

impl Round {
    /// The best sample's nanoseconds per pass.
    pub fn best_pass_ns(&self) -> Option<f64> {
        Some(*self.elapsed_ns.iter().min()? as f64 / self.passes as f64)
    }
}

impl Point {
    /// Each round's best time per input, in nanoseconds.
    pub(crate) fn round_bests(&self) -> Vec<f64> {
        self.rounds.iter().filter_map(Round::best_pass_ns).map(|ns| ns / self.pool as f64).collect()
    }

    /// Whether even its best sample spent a notable share of its time on fresh pages.
    pub fn includes_page_faults(&self) -> bool {
        let timed = self.rounds.iter().filter_map(|round| Some((round.best_pass_ns()?, round)));
        timed.min_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(pass_ns, round)| {
            let faults = round.page_faults.map_or(0, u64::from) as f64 / round.passes as f64;
            faults * PAGE_FAULT_NS > NOTABLE_SHARE * pass_ns
        })
    }

    /// The share of its best sample that it was ready to run, but had no CPU.
    pub(crate) fn preempted_share(&self) -> f64 {
        let samples = self.rounds.iter().flat_map(|round| {
            (round.elapsed_ns.iter().zip(&round.cpu_ns)).map(move |(&wall, &cpu)| {
                let share = if round.waited { 0.0 } else { 1.0 - cpu as f64 / wall as f64 };
                (wall as f64 / round.passes as f64, share)
            })
        });
        samples.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, share)| share.max(0.0))
    }
}
