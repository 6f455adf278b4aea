//! This executable, started again in a role. The child reads one job on its standard input, and
//! reports events on its standard output.

use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::events::{listen, send, send_line};
use crate::{Crashed, Interrupted, from_json, os};

/// The last event, once the job is done.
const END: &str = "end";
const POLL: Duration = Duration::from_millis(100);

/// Returns how long the next line may take, or the message of a panic.
type OnLine<'a> = &'a mut dyn FnMut(&str, bool) -> Result<Option<Duration>, String>;

/// What a child is started as.
#[derive(Debug, Clone, Copy)]
pub struct Role {
    /// Set in the child's environment.
    pub variable: &'static str,
    /// Whether it must be left to clean up and end by itself, once its input closes.
    pub cleans_up: bool,
}

impl Role {
    /// Runs a job in a fresh process of the command, and leaves none, however it
    /// ends. `on_event` learns whether the child printed anything since its last event, and returns
    /// how long the next may take.
    pub fn run<Event: DeserializeOwned>(
        self,
        command: Command,
        job: &impl Serialize,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event, bool) -> Option<Duration>,
    ) -> Result<()> {
        let mut on_line = |line: &str, has_printed| match from_json(line) {
            Ok(Ok(event)) => Ok(on_event(event, has_printed)),
            Ok(Err(panic)) => Err(panic),
            Err(_) => Ok(None),
        };
        self.converse(command, &serde_json::to_string(job)?, stop, &mut on_line)
    }

    /// If this process has the role, does its job and returns the status to exit with.
    pub fn serve<Job: DeserializeOwned, Event: Serialize>(
        self,
        work: impl FnOnce(Job, &mut dyn FnMut(Event)) -> Result<()>,
    ) -> Option<ExitCode> {
        std::env::var_os(self.variable)?;
        std::panic::set_hook(Box::new(|panic| send(&Err::<(), _>(panic.to_string()))));
        let line = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        let job =
            from_json(&line).with_context(|| format!("{} is set, but no job came", self.variable));
        let done = job.and_then(|job| work(job, &mut |event| send(&Ok(event))));
        let done = done.inspect(|()| send_line(END)).inspect_err(|error| eprintln!("{error:#}"));
        Some(done.map_or(1, |()| 0).into())
    }

    fn converse(
        self,
        mut command: Command,
        job: &str,
        stop: &AtomicBool,
        on_line: OnLine<'_>,
    ) -> Result<()> {
        // criterion writes nothing, but without a home it would run cargo.
        command.env("CRITERION_HOME", "unused").env_remove("CARGO_CRITERION_PORT");
        command.env(self.variable, "1").arg("--bench");
        // One pipe keeps the order of events and all else. It cannot fill a disk, as a file can.
        let (output, writer) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        // Ctrl-C reaches only this process, which then decides what to keep.
        os::detach(&mut command);
        let mut child = command.spawn().context("cannot start a worker process")?;
        // It holds the pipe open.
        drop(command);

        let mut input = child.stdin.take().context("no pipe")?;
        // A child that has died already is reported below, by its status.
        let _ = input.write_all(format!("{job}\n").as_bytes());
        // Code that reads its standard input finds the end there, and does not wait.
        let input = if self.cleans_up {
            Some(input)
        } else {
            drop(input);
            None
        };
        let (sender, events) = mpsc::channel();
        let listener = (thread::Builder::new().spawn(move || listen(output, &sender)))
            .inspect_err(|_| _ = child.kill().and_then(|()| child.wait()))
            .context("cannot start a thread")?;

        let mut has_ended = false;
        let mut fault = None;
        let mut last_heard = Instant::now();
        let mut patience = None;
        while !stop.load(Ordering::Relaxed) {
            let heard = events.recv_timeout(POLL).map(|(line, has_printed)| {
                has_ended |= line == END;
                on_line(&line, has_printed)
            });
            match heard {
                Ok(Ok(allowed)) => (last_heard, patience) = (Instant::now(), allowed),
                Ok(Err(panic)) => fault = fault.or(Some(Crashed::of_panic(&panic))),
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(waited) = patience.filter(|&allowed| last_heard.elapsed() > allowed)
                    {
                        fault = Some(Crashed::TooSlow(waited));
                        os::kill_detached(&mut child);
                        break;
                    }
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        drop(input);
        if stop.load(Ordering::Relaxed) && !self.cleans_up {
            os::kill_detached(&mut child);
        }
        let status = child.wait()?;
        if stop.load(Ordering::Relaxed) {
            return Err(Interrupted.into());
        }
        // A study's code may catch a panic of its own, and go on.
        if status.success() && has_ended {
            return Ok(());
        }
        let last_words = || listener.join().ok().flatten();
        if has_ended && fault.is_none() && status.code().is_some() {
            // The job was done, so it is the rest of `main` that failed.
            let said = last_words().unwrap_or(format!("`main` ended with {status}"));
            bail!("{}", said.trim_start_matches("error: "));
        }
        Err(fault.unwrap_or_else(|| Crashed::of_ending(status, last_words())).into())
    }
}
