//! What a run and its workers tell each other.

use std::collections::BTreeMap;

use countout_results::{Counts, Round};
use countout_study::{Benchmark, Pool, Shape};
use countout_system::Role;
use serde::{Deserialize, Serialize};

pub(crate) const WORKER: Role = Role { variable: "COUNTOUT_WORKER", cleans_up: false };

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    Check(CheckTask),
    Time(Vec<TimeTask>),
}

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
    /// Any reference goes first.
    pub(crate) contenders: Vec<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TimeTask {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) pass_ns: f64,
    pub(crate) peak_bytes: u64,
    pub(crate) round: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Event {
    /// A step, and the last input that it works on.
    Begins(Step, u64),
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
    pub(crate) contenders: BTreeMap<usize, Checked>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Checked {
    pub(crate) counts: Option<Counts>,
    /// About how long a call takes.
    pub(crate) call_ns: f64,
    /// Likewise a pass, with the making of any inputs that it uses up.
    pub(crate) pass_ns: f64,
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
