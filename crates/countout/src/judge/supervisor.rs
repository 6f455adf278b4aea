//! Runs one program within its limits and leaves nothing of it running.
//!
//! This is a fresh, small worker process, because a child's peak memory starts at its parent's size.

use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use countout_system::os;

use super::supervision::{Ending, RunTask, SUPERVISOR, Usage};

const POLL: Duration = Duration::from_millis(20);
/// Children that keep forking can outlive a sweep; this many sweeps are made.
const MOST_SWEEPS: usize = 500;

pub(crate) fn supervise(task: &RunTask) -> Result<Ending> {
    let (program, arguments) = task.command.split_first().context("no command")?;
    let [input, output, errors] = &task.streams;
    let printed = [File::create(output)?, File::create(errors)?];
    let mut command = Command::new(program);
    command.args(arguments).env_remove(SUPERVISOR.variable).env_remove("CRITERION_HOME");
    command
        .stdin(File::open(input)?)
        .stdout(printed[0].try_clone()?)
        .stderr(printed[1].try_clone()?);
    if let Some(folder) = &task.folder {
        command.current_dir(folder);
    }
    let stack_bytes = os::let_stacks_grow_to(task.stack_bytes);
    os::isolate(&mut command);
    os::adopt_orphans();

    let start = Instant::now();
    let child = match command.spawn() {
        Ok(child) => child.id(),
        Err(error) => return Ok(Ending::NotStarted(format!("cannot run {program:?}: {error}"))),
    };
    let (exited, messages) = mpsc::channel();
    let abandoned = exited.clone();
    thread::spawn(move || exited.send(Some((os::wait_with_peak(child), start.elapsed()))));
    thread::spawn(move || {
        // The read returns when the judge closes the pipe or dies.
        let _ = std::io::stdin().read(&mut [0]);
        abandoned.send(None)
    });

    let exceeded = |elapsed: Duration, resident: u64| {
        let [output, errors] =
            printed.each_ref().map(|file| file.metadata().map_or(0, |file| file.len()));
        if output > task.output_bytes {
            Some(Ending::FloodedOutput)
        } else if errors > task.error_bytes {
            Some(Ending::FloodedErrors)
        } else if resident > task.memory_bytes {
            Some(Ending::OutOfMemory)
        } else if elapsed.as_nanos() > task.time_ns.into() {
            Some(Ending::OutOfTime)
        } else {
            None
        }
    };
    let watch = || loop {
        match messages.recv_timeout(POLL) {
            Ok(Some((waited, elapsed))) => {
                let (status, peak_bytes) = waited?;
                let usage = Usage { elapsed_ns: elapsed.as_nanos() as u64, peak_bytes };
                let ending = if status.success() {
                    Ending::Finished(usage)
                } else if status.code().is_none()
                    && may_be_out_of_stack(task, stack_bytes, peak_bytes)
                {
                    Ending::OutOfStack(stack_bytes)
                } else {
                    Ending::Failed(status.to_string())
                };
                return Ok(exceeded(elapsed, peak_bytes).unwrap_or(ending));
            }
            Err(RecvTimeoutError::Timeout) => {
                let resident = descendants().iter().map(|process| process.resident_bytes).sum();
                if let Some(ending) = exceeded(start.elapsed(), resident) {
                    return Ok(ending);
                }
            }
            Ok(None) | Err(RecvTimeoutError::Disconnected) => bail!("the judge has gone"),
        }
    };
    let ending = watch();
    stop_everything(child);
    ending
}

/// Whether a crash may come from a stack that the problem allows, but this system does not.
fn may_be_out_of_stack(task: &RunTask, stack_bytes: u64, peak_bytes: u64) -> bool {
    // A frame need not touch all of its pages.
    stack_bytes < task.allowed_bytes && peak_bytes > stack_bytes / 4
}

fn stop_everything(leader: u32) {
    os::kill_group(leader);
    for _ in 0..MOST_SWEEPS {
        if !os::reap() {
            return;
        }
        descendants().iter().for_each(|process| os::kill(process.id));
        thread::sleep(Duration::from_millis(2));
    }
}

/// Everything below this process, in its group or not.
fn descendants() -> Vec<os::Process> {
    let mut others = os::processes();
    let mut found = Vec::new();
    let mut parents = vec![std::process::id()];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.id);
            found.push(child);
        }
    }
    found
}
