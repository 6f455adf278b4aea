//! A worker reads one job on its standard input and reports events on its standard output.

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use countout_results::{Counts, Round};
use countout_study::{Inputs, Shape, Study};
use serde::{Deserialize, Serialize};

/// Set for a worker. Its command line is left to criterion.
pub(super) const VARIABLE: &str = "COUNTOUT_WORKER";

/// Tells events apart from whatever criterion or a contender prints.
const PREFIX: &str = "@countout ";

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    Survey(SurveyTask),
    Check(Vec<CheckGroup>),
    Time(Vec<TimeTask>),
    Supervise(RunTask),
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

/// Whether a point is measured.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Budget {
    Unlimited,
    /// If its contender's estimate for one call is no more.
    Nanoseconds(f64),
    Skip,
}

/// A piece of a study's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Step {
    /// Making the inputs.
    Make,
    Solve(usize),
}

/// Each step ends with one `Took`, in order. The first is `Make`.
#[derive(Serialize, Deserialize)]
pub(crate) struct SurveyTask {
    pub(crate) case: Case,
    pub(crate) steps: Vec<Step>,
    pub(crate) patience: Duration,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckGroup {
    pub(crate) case: Case,
    pub(crate) contenders: Vec<(usize, Budget)>,
    /// Goes first, and is no point.
    pub(crate) reference: Option<usize>,
    pub(crate) patience: Option<Duration>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TimeTask {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) pass_ns: f64,
    pub(crate) peak_bytes: u64,
    pub(crate) round: u32,
}

/// Each point of a job ends with one `Checked` or `Timed`, in the job's order.
#[derive(Serialize, Deserialize)]
pub(crate) enum Event {
    Trying {
        step: Step,
        input: u64,
    },
    /// With both answers, where they can be shown.
    WrongAnswer(Option<String>),
    Took(f64),
    Panicked(String),
    Checked(Checked),
    Timed(Round),
    Ended(Ending),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Checked {
    pub(crate) shape: Shape,
    pub(crate) counts: Option<Counts>,
    /// About how long a pass takes; `None` for a skipped point.
    pub(crate) pass_ns: Option<f64>,
    /// How long the pool takes to make, where that may matter.
    pub(crate) making_ns: f64,
    /// Whether its answers were compared with any others.
    pub(crate) is_compared: bool,
}

/// A supervisor's job. The three files are the program's standard streams.
#[derive(Serialize, Deserialize)]
pub(crate) struct RunTask {
    pub(crate) command: Vec<OsString>,
    /// Where it runs, if not here.
    pub(crate) folder: Option<OsString>,
    pub(crate) streams: [OsString; 3],
    pub(crate) time_ns: u64,
    pub(crate) memory_bytes: u64,
    pub(crate) stack_bytes: u64,
    pub(crate) output_bytes: u64,
    pub(crate) error_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Ending {
    NotStarted(String),
    Finished(Usage),
    Failed(String),
    OutOfTime,
    OutOfMemory,
    FloodedOutput,
    FloodedErrors,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) elapsed_ns: u64,
    pub(crate) peak_bytes: u64,
}

impl Job {
    /// How long its worker may stay silent, once it has begun.
    pub(super) fn patience(&self) -> Option<Duration> {
        match self {
            Self::Survey(task) => Some(task.patience),
            Self::Check(groups) => groups.iter().map(|group| group.patience).min()?,
            Self::Time(_) | Self::Supervise(_) => None,
        }
    }
}

impl Checked {
    pub(super) fn skipped(shape: Shape) -> Self {
        Self { shape, counts: None, pass_ns: None, making_ns: 0.0, is_compared: false }
    }
}

impl Budget {
    pub(crate) fn allows(self, inputs: &dyn Inputs, contender: usize) -> bool {
        self == Self::Unlimited || self != Self::Skip && self.covers(inputs.rough_ns(contender))
    }

    pub(crate) fn covers(self, call_ns: f64) -> bool {
        match self {
            Self::Unlimited => true,
            Self::Nanoseconds(budget) => call_ns <= budget,
            Self::Skip => false,
        }
    }
}

impl Case {
    pub(crate) fn inputs<'a>(&self, studies: &[&'a dyn Study]) -> Box<dyn Inputs + 'a> {
        studies[self.study].pool(self.workload, self.size, self.seed, self.pool)
    }
}

/// Ends the worker if its parent no longer listens.
pub(super) fn send(event: &Event) {
    let sent = serde_json::to_string(event).map_err(std::io::Error::from).and_then(|json| {
        let mut out = std::io::stdout().lock();
        out.write_all(format!("{PREFIX}{json}\n").as_bytes())?;
        out.flush()
    });
    if sent.is_err() {
        std::process::exit(1);
    }
}

pub(super) fn receive(line: &[u8]) -> Option<Event> {
    serde_json::from_str(String::from_utf8_lossy(line).split_once(PREFIX)?.1).ok()
}
