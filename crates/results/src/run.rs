use std::collections::BTreeMap;
use std::num::NonZeroU64;

use countout_study::{Outline, PointName, Shape};
use serde::{Deserialize, Serialize};

use crate::{Build, CountKind, Counts, Gate, HotSpot, NoCount, Provenance, Style, Turn};

/// The fewest rounds of a run that is fit to cite.
pub const FEWEST_CITABLE_ROUNDS: u32 = 13;

/// One study as `countout bench` measured it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Where it comes from.
    pub provenance: Provenance,
    /// What its times are.
    #[serde(default)]
    pub method: Method,
    /// How it was measured.
    pub settings: Settings,
    /// What was measured.
    pub study: Outline,
    /// Each contender's colour and marker.
    pub styles: BTreeMap<String, Style>,
    /// Every point that was selected, measured or skipped.
    pub points: Vec<Point>,
    /// In a best-sample run, some of those points measured again, to show the noise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<Point>,
    /// The revision that it took turns with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
    /// The other builds that some of its contenders are of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Variant>,
}

/// The study as `--variant` had it built.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// As the user gave it.
    pub name: String,
    /// How it was built.
    pub build: Build,
}

/// What `--against` measured beside a run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Against {
    /// The revision, as the user named it.
    pub revision: String,
    /// Its commit.
    pub commit: String,
    /// The limits that were asked for.
    pub gate: Gate,
    /// Its run of this study. The first study also holds those that only the revision has.
    pub runs: Vec<Run>,
}

/// Which of two builds that took turns a run is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Age {
    /// The revision.
    Old,
    /// The working tree.
    New,
}

/// What a run's times are. Those of two methods cannot be compared.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// The best sample of a few repeated inputs, on a warm heap, as in formats 1 to 3.
    #[default]
    BestSample,
    /// The mean of a call on new inputs, over the calm turns.
    Mean,
}

/// The choices that shaped a run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
    /// In a best-sample run, the shortest time that the clock could tell from none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick_ns: Option<u64>,
    /// Points were skipped for calls longer than this. Absent in older files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub longest_call_ns: Option<u64>,
    /// How many executables, each with the functions in another order, shared the rounds. Absent in
    /// older files, which had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layouts: Option<u32>,
    /// What the witness took while the machine was at its calmest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calm_witness_ns: Option<u64>,
    /// The random branches that made the CPU forget an input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forgetting: Option<u32>,
    /// Set under `--against`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub age: Option<Age>,
    /// A place where another build's answers print differently, though they may agree.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unsure_answers: Option<String>,
}

/// One contender on one workload at one size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Its workload, contender and size.
    pub name: PointName,
    /// Its inputs' N and K. Where K differs between them, this is the mean.
    pub shape: Shape,
    /// The inputs or queries that were checked and counted. A best-sample run timed the same ones.
    pub pool: u64,
    /// The bytes or items that a call handles on average, if the study says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handled: Option<f64>,
    /// Absent for a floor and a skipped point.
    pub counts: Option<Counts>,
    /// Those of the first two inputs alone, which every run checks. Absent where they are the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_counts: Option<Counts>,
    /// A checksum of its first answers, where those are known to print alike in every process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<u32>,
    /// Why it has no count of instructions, if one was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_count: Option<NoCount>,
    /// Under `--asm`, where its time goes, the most first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hot_spots: Vec<HotSpot>,
    /// Its samples, in the order of the rounds. Empty if the point was skipped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<Turn>,
    /// In a best-sample run, these take the place of the turns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rounds: Vec<Round>,
    /// Whether its calls met an input again and again, and were too short to forget it in between.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_repeated: bool,
    /// Set where its time does not grow with what it handles, so that it has no throughput: how
    /// its first answer begins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub early_answer: Option<String>,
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
    /// Whether its input is taken to ignore the seed, only because all seeds gave one answer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_one_answer: bool,
}

/// A point's samples from one process, in a best-sample run.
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

/// Why a point has no time. The last three have samples all the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// Its calls get slower as they go on, so they have no mean.
    Slowing,
}

impl Run {
    /// The share of the turns that were calm. A best-sample run has none.
    pub fn calm_share(&self) -> Option<f64> {
        let calm_ns = self.settings.calm_witness_ns?;
        let turns = self.points.iter().flat_map(|point| &point.turns);
        let all = turns.clone().count();
        let calm = turns.filter(|t| t.is_calm(calm_ns)).count();
        if all == 0 { None } else { Some(calm as f64 / all as f64) }
    }
}

impl Point {
    /// A count of its own and of another run's point, each over the same inputs.
    pub fn count_beside(&self, other: &Self, kind: CountKind) -> [Option<f64>; 2] {
        let inputs = |point: &Self| {
            if kind.is_executed() { Some(point.counts?.executed?.calls) } else { Some(point.pool) }
        };
        let are_alike = inputs(self) == inputs(other);
        [self, other].map(|point| {
            let counts = if are_alike { point.counts } else { point.first_counts.or(point.counts) };
            counts?.get(kind)
        })
    }

    /// Whether it has no samples at all.
    pub fn is_skipped(&self) -> bool {
        self.turns.is_empty() && self.rounds.is_empty()
    }
}
