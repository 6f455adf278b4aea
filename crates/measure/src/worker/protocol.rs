//! A worker reads one job on its standard input and reports events on its standard output.

use std::ffi::OsString;
use std::io::Write;

use countout_results::{Counts, Round};
use countout_study::{Inputs, Shape, Study};
use serde::{Deserialize, Serialize};

/// Tells events apart from whatever criterion or a contender prints.
const PREFIX: &str = "@countout ";

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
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

/// The predicted nanoseconds per call over which a point is skipped, if there is such a limit.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Budget(pub(crate) Option<f64>);

#[derive(Serialize, Deserialize)]
pub(crate) struct CheckGroup {
    pub(crate) case: Case,
    pub(crate) contenders: Vec<(usize, Budget)>,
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
    Trying { input: u64 },
    WrongAnswer,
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

impl Budget {
    pub(crate) fn allows(self, inputs: &dyn Inputs, contender: usize) -> bool {
        self.0.is_none_or(|budget_ns| inputs.rough_ns(contender) <= budget_ns)
    }
}

impl Case {
    pub(crate) fn inputs(&self, studies: &[&dyn Study]) -> Box<dyn Inputs> {
        let indices: Vec<u64> = (0..self.pool).collect();
        studies[self.study].generate(self.workload, self.size as u32, self.seed, &indices)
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
