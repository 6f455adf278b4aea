//! What the judge and a program's supervisor tell each other.

use std::ffi::OsString;

use countout_system::Role;
use serde::{Deserialize, Serialize};

pub(crate) const SUPERVISOR: Role = Role { variable: "COUNTOUT_SUPERVISOR", cleans_up: true };

/// A supervisor's job. The three files are the program's standard streams.
#[derive(Serialize, Deserialize)]
pub(crate) struct RunTask {
    pub(crate) command: Vec<OsString>,
    /// Where it runs, if not here.
    pub(crate) folder: Option<OsString>,
    pub(crate) streams: [OsString; 3],
    pub(crate) time_ns: u64,
    /// Above idle. The next two are where it is stopped, and have room to spare.
    pub(crate) allowed_bytes: u64,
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
    /// It crashed, perhaps because the system lets a stack have only so many bytes.
    OutOfStack(u64),
    FloodedOutput,
    FloodedErrors,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) elapsed_ns: u64,
    pub(crate) peak_bytes: u64,
}
