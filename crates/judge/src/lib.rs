//! Checks and measures a program that reads standard input, as the judge would.
//!
//! An executable that judges calls [`serve_if_supervisor`] first thing in `main`.
//!
//! ```
//! use countout_judge::Language;
//!
//! assert_eq!(Language::guess(&["python3".into(), "cards.py".into()]), Language::Python);
//! ```

mod answers;
mod command;
mod compare;
mod entry;
mod excerpt;
mod inputs;
mod java;
mod language;
mod runner;
mod session;
mod source;
mod supervision;
#[cfg(unix)]
mod supervisor;
mod sweep;
mod tools;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use countout_results::Provenance;
use countout_study::Study;
use countout_system::Interrupted;

pub use language::Language;
pub use runner::NotStarted;
pub use session::Judgement;
#[doc(hidden)]
pub use {entry::Entry, language::Runtime, session::Session, source::CompileError};

/// If this process was started to supervise a program, does so and returns the status to exit with.
pub fn serve_if_supervisor() -> Option<ExitCode> {
    supervision::SUPERVISOR.serve(|_task: supervision::RunTask, send| {
        #[cfg(unix)]
        send(supervisor::supervise(&_task)?);
        #[cfg(not(unix))]
        send(supervision::Ending::NotStarted(
            "judging needs a Unix system, such as Linux, macOS or WSL".into(),
        ));
        Ok(())
    })
}

/// A program to judge.
#[derive(Debug)]
pub struct Submission {
    /// What pages call it.
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// Whose allowances it gets.
    pub language: Language,
}

/// Checks a program's answers, then times it on every workload up to the study's limit, and our
/// naive and fastest contenders likewise. `progress` gets each stage's name, runs done and total.
pub fn judge(
    studies: &[&dyn Study],
    study: &dyn Study,
    submission: &Submission,
    provenance: Provenance,
    stop: &AtomicBool,
    progress: &mut dyn FnMut(&str, usize, usize),
) -> Result<Judgement> {
    let limit = study.outline().limits.into_iter().next().context("the study has no limit")?;
    let guessed = Runtime::guess(&submission.command);
    let runtime = match Language::from(guessed) == submission.language {
        true => guessed,
        false => submission.language.into(),
    };
    let entry = Entry::of_command(submission.command.clone(), Some(runtime), &limit, stop)?;
    let session = Session { studies, study, limit: &limit, verdict_only: false, stop };
    let judgement = session.judge(&submission.name, &entry, provenance, progress)?;
    ensure!(!stop.load(Ordering::Relaxed), Interrupted);
    Ok(judgement)
}
