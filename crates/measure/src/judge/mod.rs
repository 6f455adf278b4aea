//! Checks and measures a program that reads standard input, as the judge would.

mod compare;
mod language;
mod runner;
mod session;
#[cfg(unix)]
mod supervisor;

pub use language::Language;
pub use runner::NotStarted;
pub(crate) use runner::{Ending, RunTask};
pub use session::{Judgement, Submission, judge};
#[cfg(unix)]
pub(crate) use supervisor::supervise;

#[cfg(not(unix))]
pub(crate) fn supervise(_: &RunTask, _: &str) -> anyhow::Result<Ending> {
    Ok(Ending::NotStarted("judging needs a Unix system, such as Linux, macOS or WSL".into()))
}
