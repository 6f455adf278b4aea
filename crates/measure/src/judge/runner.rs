//! One run of one program on one input.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use countout_results::{Allowance, Failure};
use countout_study::{Inputs, Outcome};
use tempfile::TempDir;

use super::compare::{excerpt, mismatch};
use crate::worker::{self, Ending, Event, Job, RunTask, Usage};

/// Beyond its allowance, what a program may hold before it is stopped: room for any idle runtime.
const MEMORY_HEADROOM: u64 = 512 << 20;
/// Beyond the answer's length, what it may print, on both streams together.
const OUTPUT_HEADROOM: u64 = 16 << 20;

/// The command cannot be run at all: a usage error, not a verdict.
#[derive(Debug)]
pub struct NotStarted(String);

impl fmt::Display for NotStarted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NotStarted {}

pub(super) struct Test {
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) made_by: Option<String>,
}

/// A failure, and what the program said on standard error, which may name paths and is not kept.
#[derive(Clone)]
pub(super) struct Fault {
    pub(super) failure: Failure,
    pub(super) said: String,
}

impl Test {
    pub(super) fn new(inputs: &dyn Inputs, index: usize, made_by: Option<String>) -> Result<Self> {
        let (mut input, mut expected) = (Vec::new(), Vec::new());
        inputs.write_input(index, &mut input)?;
        inputs.write_expected(index, &mut expected)?;
        Ok(Self {
            input: String::from_utf8(input)?,
            expected: String::from_utf8(expected)?,
            made_by,
        })
    }

    pub(super) fn fault(&self, outcome: Outcome, detail: String) -> Box<Fault> {
        let (input, made_by) = (excerpt(&self.input), self.made_by.clone());
        let failure = Failure {
            outcome,
            detail,
            input,
            made_by,
            expected: String::new(),
            actual: String::new(),
        };
        Box::new(Fault { failure, said: String::new() })
    }
}

pub(super) type Attempt = Result<Usage, Box<Fault>>;

pub(super) struct Runner<'a> {
    folder: TempDir,
    allowed: Allowance,
    stop: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    pub(super) fn new(allowed: Allowance, stop: &'a AtomicBool) -> Result<Self> {
        Ok(Self {
            folder: tempfile::tempdir().context("cannot make a temporary folder")?,
            allowed,
            stop,
        })
    }

    /// Running out of time is believed only the second time: the machine may have had a slow phase.
    pub(super) fn attempt(&self, command: &[OsString], test: &Test) -> Result<Attempt> {
        match self.attempt_once(command, test)? {
            Err(fault) if fault.failure.outcome == Outcome::TimeLimit => {
                self.attempt_once(command, test)
            }
            attempt => Ok(attempt),
        }
    }

    /// The first line that an interpreter prints for `--version`.
    pub(super) fn version_of(&self, interpreter: &OsString) -> Result<Option<String>> {
        // Against an empty answer, anything that it prints comes back as the actual output.
        let nothing = Test { input: String::new(), expected: String::new(), made_by: None };
        let printed =
            self.attempt_once(&[interpreter.clone(), "--version".into()], &nothing)?.err();
        Ok(printed.and_then(|fault| fault.failure.actual.lines().next().map(crate::without_paths)))
    }

    fn attempt_once(&self, command: &[OsString], test: &Test) -> Result<Attempt> {
        // Files, not pipes: a program that never reads or a child that keeps them open blocks nobody.
        let streams = ["input", "output", "errors"].map(|name| self.folder.path().join(name));
        fs::write(&streams[0], &test.input).context("cannot write a temporary file")?;
        let (time_ns, memory_bytes) =
            (self.allowed.time_ns, self.allowed.extra_bytes + MEMORY_HEADROOM);
        let output_bytes = test.expected.len() as u64 + OUTPUT_HEADROOM;
        let job = Job::Supervise(RunTask {
            command: command.to_vec(),
            streams: streams.clone().map(OsString::from),
            time_ns,
            memory_bytes,
            output_bytes,
        });
        let mut ending = None;
        let supervised = worker::run(&job, self.stop, &mut |event| {
            if let Event::Ended(ended) = event {
                ending = Some(ended);
            }
        });
        supervised.context("cannot supervise the program")?;
        let read = |stream: usize, most| {
            let mut bytes = Vec::new();
            File::open(&streams[stream])?.take(most).read_to_end(&mut bytes)?;
            anyhow::Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        let mut fault = match ending.context("the program's supervisor said nothing")? {
            Ending::NotStarted(why) => return Err(NotStarted(why).into()),
            Ending::Finished(usage) => {
                let Some(found) = mismatch(&test.expected, &read(1, output_bytes)?) else {
                    return Ok(Ok(usage));
                };
                let mut fault = test.fault(Outcome::WrongAnswer, found.detail);
                (fault.failure.expected, fault.failure.actual) = (found.expected, found.actual);
                fault
            }
            Ending::Flooded => {
                let detail = format!(
                    "it was stopped after printing more than {} MiB",
                    OUTPUT_HEADROOM >> 20
                );
                let mut fault = test.fault(Outcome::WrongAnswer, detail);
                (fault.failure.expected, fault.failure.actual) =
                    (excerpt(&test.expected), excerpt(&read(1, 4096)?));
                fault
            }
            Ending::Failed(status) => {
                test.fault(Outcome::RuntimeError, format!("it ended with {status}"))
            }
            Ending::OutOfTime => test.fault(
                Outcome::TimeLimit,
                format!("it was stopped after {} s", time_ns as f64 / 1e9),
            ),
            Ending::OutOfMemory => test.fault(
                Outcome::MemoryLimit,
                format!("it was stopped past {} MiB", memory_bytes >> 20),
            ),
        };
        fault.said = excerpt(&read(2, 4096)?);
        Ok(Err(fault))
    }
}
