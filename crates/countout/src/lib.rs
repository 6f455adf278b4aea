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

mod cli;
mod commands;
mod listed;
mod selection;
mod solvers;
mod workspace;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use countout_bench::cargo_bench::serve_if_helper;
use countout_bench::exit;
use listed::with_benchmarks;

pub use countout_bench::{Bench, Counting, CountingAllocator, Query, StepCount, Steps, Uncounted};
#[doc(hidden)]
pub use {
    listed::Listed,
    workspace::{cargo_bench, cargo_bench_plain},
};

/// The one list of studies.
#[doc(hidden)]
pub const STUDIES: &[&dyn Listed] = &[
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
/// this first thing in `main`, and declares [`const@CountingAllocator`] as its allocator.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    run_with(STUDIES, arguments.into_iter().map(Into::into).collect())
}

/// As [`run`], with other studies.
#[doc(hidden)]
pub fn run_with(studies: &[&'static dyn Listed], arguments: Vec<OsString>) -> ExitCode {
    let run = |()| {
        let helper =
            with_benchmarks(studies, serve_if_helper).or_else(countout_judge::serve_if_supervisor);
        helper.map_or_else(|| cli::Cli::try_parse_from(arguments)?.command.run(studies), Ok)
    };
    exit::status(solvers::choose_vector_path().and_then(run))
}
