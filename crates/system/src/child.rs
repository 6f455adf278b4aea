//! This executable, started again in a role. The child reads one job on its standard input, and
//! reports events on its standard output.

use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{ChildStderr, Command, ExitCode, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Tells events apart from whatever else a child prints.
const PREFIX: &str = "@countout ";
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

/// Why a child did not finish its job, worded to follow the name of what it was running.
#[derive(Debug)]
pub enum Crashed {
    /// A panic, a crash or a wrong answer.
    Fault(String),
    /// It was silent for this long.
    TooSlow(Duration),
    /// An allocation failed.
    OutOfMemory,
    /// From outside, so what it was running may be blameless.
    Killed,
}

impl Crashed {
    /// Whether a smaller input might have gone well.
    pub fn is_too_much_work(&self) -> bool {
        !matches!(self, Self::Fault(_))
    }

    fn of_panic(message: &str) -> Self {
        match message.ends_with("capacity overflow") {
            true => Self::OutOfMemory,
            false => Self::Fault(message.replace('\n', " ")),
        }
    }

    fn of_ending(status: ExitStatus, last_words: Option<String>) -> Self {
        #[cfg(unix)]
        if let Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP) =
            std::os::unix::process::ExitStatusExt::signal(&status)
        {
            return Self::Killed;
        }
        if last_words.as_ref().is_some_and(|line| line.contains(NO_MEMORY)) {
            return Self::OutOfMemory;
        }
        let cause = last_words.map(|line| format!(": {line}")).unwrap_or_default();
        Self::Fault(format!("crashed ({status}{cause})"))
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

/// What a child is started as.
#[derive(Debug, Clone, Copy)]
pub struct Role {
    /// Set in the child's environment.
    pub variable: &'static str,
    /// Whether it must be left to clean up and end by itself, once its input closes.
    pub cleans_up: bool,
}

impl Role {
    /// Runs a job in a fresh process, and leaves none, however it ends. `on_event` returns how long
    /// the child may now stay silent.
    pub fn run<Event: DeserializeOwned>(
        self,
        job: &impl Serialize,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event) -> Option<Duration>,
    ) -> Result<()> {
        let mut on_line = |line: &str| match serde_json::from_str(line) {
            Ok(Ok(event)) => Ok(on_event(event)),
            Ok(Err(panic)) => Err(panic),
            Err(_) => Ok(None),
        };
        self.converse(&serde_json::to_string(job)?, stop, &mut on_line)
    }

    /// If this process has the role, does its job and returns the status to exit with.
    pub fn serve<Job: DeserializeOwned, Event: Serialize>(
        self,
        work: impl FnOnce(Job, &mut dyn FnMut(Event)) -> Result<()>,
    ) -> Option<ExitCode> {
        std::env::var_os(self.variable)?;
        std::panic::set_hook(Box::new(|panic| send(&Err::<(), _>(panic.to_string()))));
        let line = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        let job = serde_json::from_str(&line)
            .with_context(|| format!("{} is set, but no job came", self.variable));
        let done = job.and_then(|job| work(job, &mut |event| send(&Ok(event))));
        Some(done.inspect_err(|error| eprintln!("{error:#}")).map_or(1, |()| 0).into())
    }

    fn converse(
        self,
        job: &str,
        stop: &AtomicBool,
        on_line: &mut dyn FnMut(&str) -> Result<Option<Duration>, String>,
    ) -> Result<()> {
        let mut command = this_executable()?;
        // criterion writes nothing, but without a home it would run cargo.
        command.env("CRITERION_HOME", "unused").env_remove("CARGO_CRITERION_PORT");
        command.env(self.variable, "1").arg("--bench");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Ctrl-C reaches only this process, which then decides what to keep.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().context("cannot start a worker process")?;

        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        // A child that has died already is reported below, by its status.
        let _ = input.write_all(format!("{job}\n").as_bytes());
        let (sender, events) = mpsc::channel();
        let listen = move || {
            let mut events =
                lines(output).filter_map(|line| Some(line.split_once(PREFIX)?.1.to_owned()));
            events.try_for_each(|event| sender.send(event).ok())
        };
        let (errors, (cause, last_words)) =
            (child.stderr.take().context("no pipes")?, mpsc::channel());
        (thread::Builder::new().spawn(listen))
            .and_then(|_| thread::Builder::new().spawn(move || cause.send(cause_among(errors))))
            .inspect_err(|_| _ = child.kill().and_then(|()| child.wait()))
            .context("cannot start a thread")?;

        let (mut fault, mut last_heard, mut patience) = (None, Instant::now(), None);
        while !stop.load(Ordering::Relaxed) {
            match events.recv_timeout(POLL).map(|line| on_line(&line)) {
                Ok(Ok(allowed)) => (last_heard, patience) = (Instant::now(), allowed),
                Ok(Err(panic)) => fault = fault.or(Some(Crashed::of_panic(&panic))),
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(waited) = patience.filter(|&allowed| last_heard.elapsed() > allowed)
                    {
                        fault = Some(Crashed::TooSlow(waited));
                        let _ = child.kill();
                        break;
                    }
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        drop(input);
        if stop.load(Ordering::Relaxed) && !self.cleans_up {
            let _ = child.kill();
        }
        let status = child.wait()?;
        if stop.load(Ordering::Relaxed) {
            return Err(Interrupted.into());
        }
        // A study's code may catch a panic of its own, and go on.
        if status.success() {
            return Ok(());
        }
        // A process that the child started may keep the pipe open.
        let last_words = || last_words.recv_timeout(10 * POLL).ok().flatten();
        Err(fault.unwrap_or_else(|| Crashed::of_ending(status, last_words())).into())
    }
}

/// Sends an event or a panic's message. Ends the child if its parent no longer listens.
fn send(event: &Result<impl Serialize, String>) {
    let sent = serde_json::to_string(event).map_err(io::Error::from).and_then(|json| {
        let mut out = io::stdout().lock();
        out.write_all(format!("{PREFIX}{json}\n").as_bytes())?;
        out.flush()
    });
    if sent.is_err() {
        std::process::exit(1);
    }
}

fn lines(pipe: impl io::Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned())
}

/// The line of standard error that best explains a crash. A pipe cannot fill a disk, as a file can.
fn cause_among(errors: ChildStderr) -> Option<String> {
    // criterion warns of the short times that it is given on purpose.
    let lines = lines(errors).filter(|line| !line.is_empty() && !line.starts_with("Warning: "));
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
