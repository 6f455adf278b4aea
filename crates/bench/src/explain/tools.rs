//! Runs a worker under another tool.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use countout_system::{Launcher, new_temporary_folder, os};

use crate::worker::{Event, Job, WORKER};

/// One of a side's executables, and how it is started.
pub(crate) struct Tooling<'a> {
    pub(crate) launcher: &'a Launcher,
    pub(crate) executable: PathBuf,
    pub(crate) stop: &'a AtomicBool,
}

impl Tooling<'_> {
    /// Returns the worker's last event.
    pub(super) fn run(&self, tool: &[String], job: &Job) -> Result<Option<Event>> {
        let mut last = None;
        WORKER.run(
            self.launcher.command(tool, &self.executable),
            job,
            self.stop,
            &mut |event, _| {
                last = Some(event);
                None
            },
        )?;
        if let Some(Event::WrongAnswer(how)) = &last {
            bail!("it {how}");
        }
        Ok(last)
    }
}

/// A folder for a tool's output, which goes with this.
pub(super) struct Scratch(pub(super) PathBuf);

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        new_temporary_folder().map(Self).context("cannot make a temporary folder")
    }

    pub(super) fn file(&self, name: &str) -> String {
        self.0.join(name).to_string_lossy().into()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// What a tool prints, or else why it failed.
pub(super) fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let ran =
        command.env("LC_ALL", "C").output().with_context(|| format!("{name} does not start"))?;
    ensure!(ran.status.success(), "{name} fails: {}", String::from_utf8_lossy(&ran.stderr).trim());
    Ok(String::from_utf8_lossy(&ran.stdout).into())
}

/// The words that have perf sample a program into a file. They ask for no hardware counter, which
/// a virtual machine seldom has.
pub(super) fn recording(file: &str) -> Vec<String> {
    let words =
        "perf record --no-buildid --no-buildid-cache -e cpu-clock -F 10007 -k CLOCK_MONOTONIC -o";
    words.split(' ').chain([file, "--"]).map(String::from).collect()
}

pub(crate) fn expect_valgrind() -> Result<()> {
    expect("--instructions", "valgrind", "valgrind")
}

pub(crate) fn expect_perf() -> Result<()> {
    expect("--asm", "perf", "linux-perf (on Ubuntu, linux-tools-generic)")?;
    for program in ["nm", "objdump"] {
        expect("--asm", program, "binutils")?;
    }
    let scratch = Scratch::new()?;
    let words = recording(&scratch.file("trial"));
    let tried = output(Command::new(&words[0]).args(&words[1..]).arg("true"));
    tried.map(drop).context(
        "--asm needs perf to sample; if it may not, try: sudo sysctl kernel.perf_event_paranoid=2",
    )
}

fn expect(flag: &str, program: &str, package: &str) -> Result<()> {
    ensure!(os::load_bias().is_some(), "{flag} needs Linux");
    let is_there = output(Command::new(program).arg("--version")).is_ok();
    ensure!(is_there, "{flag} needs {program}; on Debian: sudo apt install {package}");
    Ok(())
}
