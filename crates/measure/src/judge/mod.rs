//! Checks and measures a program that reads standard input, as the judge would.

mod compare;
mod language;
mod runner;
mod session;

pub use language::Language;
pub use runner::NotStarted;
pub use session::{Judgement, Submission, judge};
