//! The parent's side of a worker.

use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::protocol::{Event, Job, VARIABLE, receive};

const POLL: Duration = Duration::from_millis(100);
/// How Rust reports an allocation that failed.
const NO_MEMORY: &str = "memory allocation of ";

/// The user asked to stop.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Why a worker did not finish its job, worded to follow the name of what it was running.
#[derive(Debug)]
pub(crate) enum Crashed {
    Fault(String),
    TooSlow(Duration),
    OutOfMemory,
    /// From outside, so what it was running may be blameless.
    Killed,
}

impl Crashed {
    /// Whether a smaller input might have gone well.
    pub(crate) fn is_too_much_work(&self) -> bool {
        !matches!(self, Self::Fault(_))
    }

    fn of_panic(message: &str) -> Self {
        match message.ends_with("capacity overflow") {
            true => Self::OutOfMemory,
            false => Self::Fault(message.replace('\n', " ")),
        }
    }

    fn of_ending(status: ExitStatus, said: Option<String>) -> Self {
        #[cfg(unix)]
        if let Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP) =
            std::os::unix::process::ExitStatusExt::signal(&status)
        {
            return Self::Killed;
        }
        if said.as_ref().is_some_and(|line| line.contains(NO_MEMORY)) {
            return Self::OutOfMemory;
        }
        let said = said.map(|line| format!(": {line}")).unwrap_or_default();
        Self::Fault(format!("crashed ({status}{said})"))
    }
}

impl fmt::Display for Crashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(how) => f.write_str(how),
            Self::TooSlow(waited) => write!(f, "was stopped after {waited:.0?} in one call"),
            Self::OutOfMemory => {
                f.write_str("ran out of memory; free some, or choose smaller sizes")
            }
            Self::Killed => f.write_str(
                "was killed from outside, by a person or by the system for lack of memory",
            ),
        }
    }
}

impl std::error::Error for Crashed {}

/// Runs a job in a fresh process and hands over its events. No process is left, however it ends.
pub(crate) fn run(job: &Job, stop: &AtomicBool, on_event: &mut dyn FnMut(Event)) -> Result<()> {
    let mut command = this_executable()?;
    // With `--discard-baseline` criterion writes nothing, but without a home it would run cargo.
    command.env(VARIABLE, "1").env("CRITERION_HOME", std::env::temp_dir().join("countout-unused"));
    command.env_remove("CARGO_CRITERION_PORT").args(["--bench", "--discard-baseline", "--noplot"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Ctrl-C reaches only this process, which then decides what to keep.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut worker = command.spawn().context("cannot start a worker process")?;

    let (mut input, output) = worker.stdin.take().zip(worker.stdout.take()).context("no pipes")?;
    // A worker that has died already is reported below, by its status.
    let _ = input.write_all((serde_json::to_string(job)? + "\n").as_bytes());
    let (sender, events) = mpsc::channel();
    let listen = move || {
        let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        lines.filter_map(|line| receive(&line)).try_for_each(|event| sender.send(event).ok())
    };
    let (errors, (said, last_words)) = (worker.stderr.take().context("no pipes")?, mpsc::channel());
    (thread::Builder::new().spawn(listen))
        .and_then(|_| thread::Builder::new().spawn(move || said.send(cause_among(errors))))
        .inspect_err(|_| _ = worker.kill().and_then(|()| worker.wait()))
        .context("cannot start a thread")?;

    let (mut fault, mut last_heard, patience) = (None, None, job.patience());
    while !stop.load(Ordering::Relaxed) {
        match events.recv_timeout(POLL).inspect(|_| last_heard = Some(Instant::now())) {
            Ok(Event::Panicked(message)) => fault = fault.or(Some(Crashed::of_panic(&message))),
            Ok(Event::WrongAnswer(how)) => {
                fault = Some(Crashed::Fault(how.unwrap_or("gave a wrong answer".into())));
            }
            Ok(event) => on_event(event),
            Err(RecvTimeoutError::Timeout) => {
                let silence = last_heard.map(|moment| moment.elapsed());
                if let Some(waited) = patience.filter(|&patience| silence > Some(patience)) {
                    fault = fault.or(Some(Crashed::TooSlow(waited)));
                    let _ = worker.kill();
                    break;
                }
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    // A supervisor has a program to clean up after, and does so when its input closes.
    drop(input);
    if stop.load(Ordering::Relaxed) && !matches!(job, Job::Supervise(_)) {
        let _ = worker.kill();
    }
    let status = worker.wait()?;
    if stop.load(Ordering::Relaxed) {
        return Err(Interrupted.into());
    }
    // A study's code may catch a panic of its own, and go on.
    if status.success() {
        return Ok(());
    }
    // A process that the worker started may keep the pipe open.
    let said = || last_words.recv_timeout(10 * POLL).ok().flatten();
    Err(fault.unwrap_or_else(|| Crashed::of_ending(status, said())).into())
}

/// The line of standard error that best explains a crash. A pipe cannot fill a disk, as a file can.
fn cause_among(errors: ChildStderr) -> Option<String> {
    let lines = BufReader::new(errors).split(b'\n').map_while(Result::ok);
    let lines = lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
    // criterion warns of the short times and few resamples that it is given on purpose.
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with("Warning: "));
    lines.reduce(|kept, line| if kept.contains(NO_MEMORY) { kept } else { line })
}

fn this_executable() -> Result<Command> {
    let path = std::env::current_exe().context("cannot find countout's own executable")?;
    // On Linux the link still leads to the running code after a rebuild has replaced the file.
    #[cfg(target_os = "linux")]
    if std::path::Path::new("/proc/self/exe").exists() {
        let mut command = Command::new("/proc/self/exe");
        std::os::unix::process::CommandExt::arg0(&mut command, &path);
        return Ok(command);
    }
    Ok(Command::new(path))
}
