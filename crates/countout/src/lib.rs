//! The command line of countout, a benchmark study of counting-out problems.
//!
//! To benchmark functions of your own, use `countout-bench`. To solve the problems from Rust, use
//! the small crates `countout-cards`, `countout-balloons` and `countout-josephus`.
//!
//! ```
//! use std::process::ExitCode;
//!
//! assert_eq!(countout::run(["countout", "gen", "josephus", "k-3", "7"]), ExitCode::SUCCESS);
//! assert_eq!(countout::run(["countout", "gen", "chess", "k-3", "7"]), ExitCode::from(2));
//! ```

mod cli;
mod commands;
mod judge;
mod solvers;
mod studies;
mod workspace;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
pub use countout_bench::CountingAllocator;
use countout_bench::cli::cargo_bench::serve_if_helper;
use countout_bench::cli::exit;
pub use studies::{Listed, STUDIES};
pub use workspace::{cargo_bench, cargo_bench_plain};

/// Runs a command line whose first word is the program's name, and returns its exit status.
///
/// `bench`, `report` and `judge` run the current executable again. A program that uses them calls
/// this first thing in `main`, and declares [`const@CountingAllocator`] as its allocator.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    exit::status(run_words(arguments.into_iter().map(Into::into).collect()))
}

fn run_words(words: Vec<OsString>) -> Result<ExitCode> {
    solvers::choose_vector_path()?;
    match studies::with_benchmarks(serve_if_helper).or_else(judge::serve_if_supervisor) {
        Some(status) => Ok(status),
        None => cli::run(words),
    }
}
