//! Checks and measures a program that reads standard input, as the judge would.
//!
//! An executable that judges calls [`serve_if_supervisor`] first thing in `main`.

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

use std::process::ExitCode;

pub(crate) use entry::Entry;
pub(crate) use language::Runtime;
pub(crate) use session::Session;
pub(crate) use source::CompileError;

/// If this process was started to supervise a program, does so and returns the status to exit with.
pub(crate) fn serve_if_supervisor() -> Option<ExitCode> {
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
