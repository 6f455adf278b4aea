//! One run of one program on one input.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use countout_results::{Allowance, Failure};
use countout_study::{InputError, Outcome};
use countout_system::without_paths;

use super::compare::{have_one_layout, mismatch};
use super::excerpt;
use super::inputs::Test;
use super::supervision::{Ending, RunTask, SUPERVISOR, Usage};

/// Beyond its allowance, what a program may hold before it is stopped: room for any idle runtime.
const MEMORY_HEADROOM: u64 = 512 << 20;
/// So that a stack which outgrows the allowance gets the verdict on memory, and does not crash.
const STACK_HEADROOM: u64 = 64 << 20;
/// Beyond the answer's length, what it may print.
const OUTPUT_HEADROOM: u64 = 16 << 20;
/// Standard error is not judged, but must not fill the disk.
const MOST_ERROR_BYTES: u64 = 256 << 20;
/// What is read of each end of standard error.
const ERROR_END_BYTES: u64 = 64 << 10;
const FIRST_START_NS: u64 = 4_000_000_000;
/// For compilers and other tools.
const TOOL_ALLOWANCE: Allowance = Allowance { time_ns: 120_000_000_000, extra_bytes: 4 << 30 };

/// A command, and where it runs if not here.
#[derive(Debug, Clone)]
pub(crate) struct Launch {
    pub(crate) words: Vec<OsString>,
    pub(crate) folder: Option<PathBuf>,
}

impl Launch {
    pub(crate) fn new(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        Self { words: words.into_iter().map(|word| word.as_ref().into()).collect(), folder: None }
    }

    pub(crate) fn within(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// For a page: without the folder that a tool was found in.
    pub(crate) fn shown(&self) -> String {
        let words = self.words.iter().map(|word| without_paths(&word.to_string_lossy()));
        words.collect::<Vec<String>>().join(" ").trim_start_matches("…/").into()
    }
}

/// A failure, and what the program wrote on standard error, which may name paths and is not kept.
pub(crate) struct Fault {
    pub(crate) failure: Failure,
    pub(crate) errors: String,
}

impl Fault {
    pub(crate) fn new(test: &Test, outcome: Outcome, detail: String) -> Box<Self> {
        let input = test.input.trim_end().into();
        let made_by = test.made_by.clone();
        let (expected, actual) = Default::default();
        let failure =
            Failure { outcome, detail, input, is_input_cut: false, made_by, expected, actual };
        Box::new(Self { failure, errors: String::new() })
    }

    /// Whether the program is wrong, and not just over a limit.
    pub(crate) fn is_a_bug(&self) -> bool {
        self.failure.outcome >= Outcome::RuntimeError
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Passed {
    pub(crate) usage: Usage,
    pub(crate) has_other_layout: bool,
}

pub(crate) type Attempt = Result<Passed, Box<Fault>>;

pub(crate) struct Ran {
    pub(crate) ending: Ending,
    pub(crate) output: String,
    pub(crate) errors: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub(crate) allowed: Allowance,
    /// Whether running out of time is believed only the second time, since the machine may have
    /// had a slow phase.
    pub(crate) retries: bool,
    pub(crate) stop: &'a AtomicBool,
}

/// Runs a compiler or another tool, with no input.
pub(crate) fn run_tool(launch: &Launch, stop: &AtomicBool) -> Result<Ran> {
    Runner { allowed: TOOL_ALLOWANCE, retries: false, stop }.run(launch, "", OUTPUT_HEADROOM)
}

impl Ran {
    pub(crate) fn usage(&self) -> Option<Usage> {
        if let Ending::Finished(usage) = self.ending { Some(usage) } else { None }
    }
}

impl Runner<'_> {
    pub(crate) fn attempt(&self, launch: &Launch, test: &Test) -> Result<Attempt> {
        let run = || self.run(launch, &test.input, test.expected.len() as u64 + OUTPUT_HEADROOM);
        let mut ran = run()?;
        if self.retries && matches!(ran.ending, Ending::OutOfTime) {
            ran = run()?;
        }
        if let Ending::OutOfStack(bytes) = ran.ending {
            bail!(InputError::new(format!(
                "there is no verdict: the program crashed at N = {}, perhaps because this system \
                 allows a stack of only {} MiB where the problem allows {}. Judge it on a Linux \
                 system without that limit",
                test.n,
                bytes.div_ceil(1 << 20),
                self.allowed.extra_bytes >> 20
            )));
        }
        Ok(self.assess(&ran, test))
    }

    /// A system may check a new executable as it first starts, which is not the program's time.
    pub(crate) fn warm_up(self, launch: &Launch, test: &Test) -> Result<()> {
        let allowed = Allowance { time_ns: FIRST_START_NS, ..self.allowed };
        Self { allowed, ..self }.run(launch, &test.input, OUTPUT_HEADROOM).map(drop)
    }

    fn assess(&self, ran: &Ran, test: &Test) -> Attempt {
        let found = mismatch(&test.expected, &ran.output);
        let stopped = |why: String| format!("it was stopped {why}");
        let flooded = |bytes: u64, stream: &str| {
            stopped(format!("after printing more than {} MiB on standard {stream}", bytes >> 20))
        };
        let (outcome, detail) = match (&ran.ending, &found) {
            (Ending::Finished(usage), None) => {
                return Ok(Passed {
                    usage: *usage,
                    has_other_layout: !have_one_layout(&test.expected, &ran.output),
                });
            }
            (Ending::Finished(_), Some(found)) => (Outcome::WrongAnswer, found.detail.clone()),
            (Ending::FloodedOutput, _) => {
                (Outcome::WrongAnswer, flooded(OUTPUT_HEADROOM, "output"))
            }
            (Ending::FloodedErrors, _) => {
                (Outcome::RuntimeError, flooded(MOST_ERROR_BYTES, "error"))
            }
            (Ending::Failed(status) | Ending::NotStarted(status), _) => {
                (Outcome::RuntimeError, format!("it ended with {status}"))
            }
            (Ending::OutOfTime, _) => {
                let seconds = self.allowed.time_ns as f64 / 1e9;
                (Outcome::TimeLimit, stopped(format!("after {seconds} s")))
            }
            (Ending::OutOfMemory | Ending::OutOfStack(_), _) => {
                let mebibytes = (self.allowed.extra_bytes + MEMORY_HEADROOM) >> 20;
                (Outcome::MemoryLimit, stopped(format!("past {mebibytes} MiB")))
            }
        };
        let mut fault = Fault::new(test, outcome, detail);
        if fault.is_a_bug() {
            let answer = || excerpt::around(&test.expected, 0);
            (fault.failure.expected, fault.failure.actual) =
                found.map_or_else(|| (answer(), answer()), |found| (found.expected, found.actual));
        }
        fault.errors = excerpt::both_ends(&ran.errors);
        Err(fault)
    }

    fn run(&self, launch: &Launch, input: &str, output_bytes: u64) -> Result<Ran> {
        // Files, not pipes: a program that never reads or a child that keeps them open blocks nobody.
        let no_room = || format!("cannot write to {}", std::env::temp_dir().display());
        let folder = tempfile::tempdir().with_context(no_room)?;
        let streams = ["input", "output", "errors"].map(|name| folder.path().join(name));
        fs::write(&streams[0], input).with_context(no_room)?;
        let job = RunTask {
            command: launch.words.clone(),
            folder: launch.folder.clone().map(OsString::from),
            streams: streams.clone().map(OsString::from),
            time_ns: self.allowed.time_ns,
            allowed_bytes: self.allowed.extra_bytes,
            memory_bytes: self.allowed.extra_bytes + MEMORY_HEADROOM,
            stack_bytes: self.allowed.extra_bytes + STACK_HEADROOM,
            output_bytes,
            error_bytes: MOST_ERROR_BYTES,
        };
        let mut ending = None;
        let supervised = SUPERVISOR.run(
            countout_system::this_executable()?,
            &job,
            self.stop,
            &mut |ended, _| {
                ending = Some(ended);
                None
            },
        );
        // A full disk cuts the output short, which is not the program's fault.
        fs::write(folder.path().join("probe"), [0; 1 << 13]).with_context(no_room)?;
        supervised.context("cannot supervise the program")?;
        match ending.context("the program's supervisor reported nothing")? {
            Ending::NotStarted(why) => Err(InputError::new(why).into()),
            ending => Ok(Ran {
                ending,
                output: read_ends(&streams[1], output_bytes, 0)?,
                errors: read_ends(&streams[2], ERROR_END_BYTES, ERROR_END_BYTES)?,
            }),
        }
    }
}

/// The first and the last bytes of a file.
fn read_ends(path: &Path, first: u64, last: u64) -> Result<String> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    (&file).take(first).read_to_end(&mut bytes)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(last).max(first)))?;
    file.take(last).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
