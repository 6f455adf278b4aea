//! The command line of countout, a benchmark study of counting-out problems.
//!
//! To benchmark functions of your own with it, see [`Bench`]. To solve the problems from Rust, use
//! the small crates `countout-cards`, `countout-balloons` and `countout-josephus` instead.
//!
//! ```
//! use std::process::ExitCode;
//!
//! assert_eq!(countout::run(["countout", "gen", "josephus", "k-3", "7"]), ExitCode::SUCCESS);
//! assert_eq!(countout::run(["countout", "gen", "chess", "k-3", "7"]), ExitCode::from(2));
//! ```

mod cargo_bench;
mod cli;
mod commands;
mod console;
mod criterion_flags;
mod destination;
mod exit;
mod own;
mod progress;
mod provenance;
mod publish;
mod selection;
mod size;
mod start;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use countout_study::Study;

use commands::Context;
use start::{execute, serve_if_helper};

#[doc(hidden)]
pub use cargo_bench::cargo_bench;
pub use countout_measure::CountingAllocator;
pub use own::Bench;

/// The one list of studies.
#[doc(hidden)]
pub const STUDIES: &[&dyn Study] = &[
    #[cfg(feature = "studies")]
    countout_cards::STUDY,
    #[cfg(feature = "studies")]
    countout_balloons::STUDY,
    #[cfg(feature = "studies")]
    countout_josephus::STUDY,
];

/// Runs a command line whose first word is the program's name, and returns its exit status.
///
/// `bench`, `report` and `judge` run the current executable again. A program that uses them calls
/// this first thing in `main`, and declares [`CountingAllocator`] as its allocator.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    run_with(STUDIES, arguments.into_iter().map(Into::into).collect())
}

/// As [`run`], with other studies.
#[doc(hidden)]
pub fn run_with(studies: &[&dyn Study], arguments: Vec<OsString>) -> ExitCode {
    let context = Context { studies, reports: Path::new("reports"), cargo_run_in: None };
    serve_if_helper(studies).unwrap_or_else(|| execute(&context, arguments))
}
