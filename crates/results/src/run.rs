use std::collections::BTreeMap;

use countout_study::{Outline, PointName, Shape};
use serde::{Deserialize, Serialize};

use crate::{Provenance, Style};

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
}

/// One contender on one workload at one size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Which one.
    pub name: PointName,
    /// Its inputs' N and K.
    pub shape: Shape,
    /// The inputs in one pass.
    pub pool: u64,
    /// Absent for a floor or a skipped point.
    pub counts: Option<Counts>,
    /// Empty if the point was skipped.
    pub rounds: Vec<Round>,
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
    /// Each sample's whole time.
    pub elapsed_ns: Vec<u64>,
}

impl Counts {
    /// The peak beyond the input and the answer.
    pub fn working_bytes(&self) -> u64 {
        self.peak_bytes.saturating_sub(self.answer_bytes)
    }
}

impl Point {
    /// Each round's best time per input, in nanoseconds.
    pub(crate) fn round_bests(&self) -> Vec<f64> {
        let best = |round: &Round| {
            Some(*round.elapsed_ns.iter().min()? as f64 / (round.passes as f64 * self.pool as f64))
        };
        self.rounds.iter().filter_map(best).collect()
    }
}
