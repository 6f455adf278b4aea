//! The parent's side of a worker.

use std::fmt;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};

use super::protocol::{Event, Job, receive};

const POLL: Duration = Duration::from_millis(100);

/// The user asked to stop.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// A worker did not finish its job. The text says how, and follows the name of what it was running.
#[derive(Debug)]
pub(crate) struct Crashed(String);

impl fmt::Display for Crashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Crashed {}

/// Runs a job in a fresh process and hands over its events. No process is left, however it ends.
pub(crate) fn run(job: &Job, stop: &AtomicBool, on_event: &mut dyn FnMut(Event)) -> Result<()> {
    let mut errors = tempfile::tempfile().context("cannot make a temporary file")?;
    let mut command = this_executable()?;
    // With `--discard-baseline` criterion writes nothing, but without a home it would run cargo.
    command
        .env(super::MARK, "1")
        .env("CRITERION_HOME", std::env::temp_dir().join("countout-unused"));
    command.env_remove("CARGO_CRITERION_PORT").args(["--bench", "--discard-baseline", "--noplot"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors.try_clone()?);
    // Ctrl-C reaches only this process, which then decides what to keep.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut worker = command.spawn().context("cannot start a worker process")?;

    let (mut input, output) = worker.stdin.take().zip(worker.stdout.take()).context("no pipes")?;
    // A worker that has died already is reported below, by its status.
    let _ = input.write_all((serde_json::to_string(job)? + "\n").as_bytes());
    let (sender, events) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        lines.filter_map(|line| receive(&line)).try_for_each(|event| sender.send(event).ok())
    });

    let mut fault = None;
    while !stop.load(Ordering::Relaxed) {
        match events.recv_timeout(POLL) {
            Ok(Event::Panicked(message)) => fault = Some(message.replace('\n', " ")),
            Ok(Event::WrongAnswer) => fault = Some("gave a wrong answer".into()),
            Ok(event) => on_event(event),
            Err(RecvTimeoutError::Timeout) => {}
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
    if fault.is_none() && !status.success() {
        let mut text = Vec::new();
        errors.rewind().and_then(|()| errors.read_to_end(&mut text))?;
        let text = String::from_utf8_lossy(&text);
        // criterion warns of the short times and few resamples that it is given on purpose.
        let said = text.lines().rfind(|line| !line.is_empty() && !line.starts_with("Warning: "));
        fault = Some(format!(
            "crashed ({status}{})",
            said.map(|line| format!(": {line}")).unwrap_or_default()
        ));
    }
    fault.map_or(Ok(()), |fault| Err(Crashed(fault).into()))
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
