//! What a run and its workers tell each other.

use std::collections::BTreeMap;

use countout_results::{Counts, Round};
use countout_study::{Benchmark, Pool, Shape};
use countout_system::Role;
use serde::{Deserialize, Serialize};

pub(crate) const WORKER: Role = Role { variable: "COUNTOUT_WORKER", cleans_up: false };
/// Every executable that speaks this protocol holds this text. Raise it with any change to this file.
pub(crate) const VERSION: &str = "countout worker protocol 2.";

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    Names,
    Check(CheckTask),
    Time(RoundTask),
}

/// A study's name, and those of its workloads and its contenders.
pub(crate) type Names = (String, Vec<String>, Vec<String>);

/// One pool of inputs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub(crate) study: usize,
    pub(crate) workload: usize,
    pub(crate) size: u64,
    pub(crate) seed: u64,
    pub(crate) pool: u64,
}

/// A piece of a study's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Step {
    /// Making the inputs.
    Make,
    Solve(usize),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckTask {
    pub(crate) case: Case,
    /// If not, it is made smaller where a pass would take too long.
    pub(crate) is_pool_fixed: bool,
    /// Any reference goes first.
    pub(crate) contenders: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RoundTask {
    pub(crate) round: u32,
    pub(crate) tick_ns: u64,
    pub(crate) points: Vec<TimeTask>,
    /// Contenders whose answers are checked before the round's timing, and again after it.
    pub(crate) rechecks: Vec<(Case, usize)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TimeTask {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) checked: Checked,
    pub(crate) peak_bytes: u64,
}

/// What a worker is running.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) case: Case,
    pub(crate) step: Step,
    /// `None` if it is any in the pool.
    pub(crate) input: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Event {
    Names(Vec<Names>),
    Begins(Place),
    /// What follows is the comparison, which may be slow to find the right answer.
    Returned,
    WrongAnswer(String),
    Checked(CheckedPool),
    /// One for each task, in order.
    Timed(Round),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckedPool {
    pub(crate) inputs: u64,
    pub(crate) shape: Shape,
    pub(crate) making_ns: f64,
    pub(crate) handled: Option<f64>,
    pub(crate) contenders: BTreeMap<usize, Checked>,
    /// See `Pool::digests`.
    pub(crate) digests: Vec<u64>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Checked {
    pub(crate) counts: Option<Counts>,
    /// What the first call took, if that was far longer than a later one.
    pub(crate) first_call_ns: Option<f64>,
    /// About how long a later call takes.
    pub(crate) call_ns: f64,
    /// Likewise a pass, with the making of any inputs that it uses up.
    pub(crate) pass_ns: f64,
    /// What must be done before the first pass, such as building a structure.
    pub(crate) set_up_ns: f64,
}

impl CheckedPool {
    pub(crate) fn of_nothing(size: u64) -> Self {
        let (handled, contenders, digests) = Default::default();
        Self {
            inputs: 1,
            shape: Shape { n: size, k: None },
            making_ns: 0.0,
            handled,
            contenders,
            digests,
        }
    }
}

impl Case {
    /// The same for all sizes of one workload.
    pub(crate) fn sweep(&self) -> (usize, usize) {
        (self.study, self.workload)
    }

    pub(crate) fn make<'a>(&self, studies: &[&'a dyn Benchmark]) -> Box<dyn Pool + 'a> {
        studies[self.study].pool(self.workload, self.size, self.seed, self.pool)
    }
}
