//! The command line of a bench, and what the `countout` command shares with it.

pub mod cargo_bench;
mod command;
pub mod console;
#[cfg(feature = "criterion")]
mod criterion;
pub mod exit;
mod flags;
pub mod gate;
mod harness;
mod measuring;
mod meter;
mod notices;
mod printing;
mod shell;
pub mod size;

pub use command::bench;
pub use flags::BENCH_HELP;
pub use measuring::Invocation;
pub use meter::Meter;

pub use crate::benchmark::Benchmark;
#[cfg(feature = "problem")]
pub use crate::builder::bench_of;
pub use crate::builds::code::{Code, build};
pub use crate::measure::DEFAULT_SEED;
pub use crate::saving::publish::{announce, publish};
pub use crate::saving::unfinished::recover_unfinished;
