//! What a run and its workers tell each other. With any change, raise the version in
//! `builds/introduction.rs`.

use std::time::Duration;

use countout_results::{Counts, Turn};
use countout_study::{Shape, Variety};
use countout_system::Role;
use serde::{Deserialize, Serialize};

use crate::benchmark::Survey;
use crate::timing::recipe::{Pace, Recipe};

pub(crate) const WORKER: Role = Role { variable: "COUNTOUT_WORKER", cleans_up: false };

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    Check(CheckTask),
    Time(TurnTask),
    Retrace(RetraceTask),
    /// Make so many calls, for valgrind to count.
    Execute(Case, usize, u64),
    /// Call a point as its turn would, for a profiler to sample.
    Repeat(TurnTask),
    /// Only read the witness, for that long.
    Watch(Duration),
}

/// One workload at one size.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub(crate) study: usize,
    pub(crate) workload: usize,
    pub(crate) size: u64,
    pub(crate) seed: u64,
    /// That of a fixed input, as the run began.
    pub(crate) checksum: Option<u32>,
}

/// A piece of a study's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Step {
    /// Making an input.
    Make,
    Solve(usize),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckTask {
    pub(crate) case: Case,
    pub(crate) variety: Variety,
    pub(crate) has_queries: bool,
    /// The branches that make the CPU forget.
    pub(crate) forgetting: u32,
    /// Each with the study's estimate of a call, if it has one. Any reference goes first.
    pub(crate) contenders: Vec<(usize, Option<f64>)>,
}

/// One point in one round.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TurnTask {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) round: u32,
    pub(crate) recipe: Recipe,
    /// The branches that make the CPU forget.
    pub(crate) forgetting: u32,
    /// Whether an answer from before the timing is compared with one from after it.
    pub(crate) rechecks: bool,
    /// The stretches that go before any sample.
    pub(crate) warm_ups: u64,
    pub(crate) sampling: Sampling,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Sampling {
    /// The sampler warms up, and fills about this long.
    Short(Duration),
    /// This many samples of one stretch each, since the sampler would need eleven.
    Long(u32),
}

/// The inputs that a worker was going through when it crashed.
#[derive(Serialize, Deserialize)]
pub(crate) struct RetraceTask {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    /// The index of the input that queries were asked of.
    pub(crate) queried: u64,
    /// The index at which each series of inputs began.
    pub(crate) firsts: Vec<u64>,
}

/// What a worker is running.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) step: Step,
    /// `None` if it is any of many.
    pub(crate) input: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Event {
    Begins(Place),
    /// A contender's call has ended, and all that it printed came before this.
    Returned,
    WrongAnswer(String),
    Checked(CheckedCase),
    Timed(Turn),
    /// The crash did not come again.
    Retraced,
    /// Times of the witness.
    Watched(Vec<u64>),
    Executed,
    Repeated(Repeated),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Repeated {
    /// When each stretch of calls began and ended, in nanoseconds of the monotonic clock.
    pub(crate) stretches: Vec<[u64; 2]>,
    /// How far the code lay from the addresses in its file.
    pub(crate) load_bias: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckedCase {
    /// How many were checked.
    pub(crate) inputs: u64,
    pub(crate) survey: Survey,
    /// What one input takes to make. In a study of queries, that is the one that they are asked of.
    pub(crate) making_ns: f64,
    /// In the order of the task.
    pub(crate) contenders: Vec<(usize, Checked)>,
    /// See `Fixture::digests`.
    pub(crate) digests: Vec<u64>,
    pub(crate) first_answer: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Checked {
    pub(crate) counts: Counts,
    /// Those of the first inputs alone.
    pub(crate) first_counts: Counts,
    /// What the first call took, if that was far longer than a later one.
    pub(crate) first_call_ns: Option<f64>,
    pub(crate) pace: Pace,
    /// What the witness took while the pace was found.
    pub(crate) witness_ns: u64,
    /// What must be done before the first call, such as building a structure.
    pub(crate) set_up_ns: f64,
}

impl CheckedCase {
    pub(crate) fn of(&self, contender: usize) -> Option<Checked> {
        self.contenders
            .iter()
            .find(|&&(position, _)| position == contender)
            .map(|&(_, found)| found)
    }

    pub(crate) fn of_nothing(size: u64) -> Self {
        Self {
            inputs: 1,
            survey: Survey { shape: Shape { n: size, k: None }, handled: None, differ: None },
            making_ns: 0.0,
            contenders: Vec::new(),
            digests: Vec::new(),
            first_answer: None,
        }
    }
}

impl Case {
    /// The same for all sizes of one workload.
    pub(crate) fn sweep(&self) -> (usize, usize) {
        (self.study, self.workload)
    }
}
