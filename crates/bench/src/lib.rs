//! Benchmark your own functions with [`Bench`]: checked answers, rerun bands, and a report that can
//! be cited. This crate is the part of countout that `cargo bench` needs, and no more.

mod against;
mod arguments;
mod builder;
mod checkout;
#[cfg(feature = "criterion")]
mod criterion;
mod destination;
mod layouts;

pub use builder::{Bench, Query};
pub use countout_measure::{Counting, CountingAllocator};
pub use countout_study::{StepCount, Steps, Uncounted};

// What the `countout` command shares with `cargo bench`.
#[cfg(feature = "problem")]
#[doc(hidden)]
pub use builder::bench_of;
#[doc(hidden)]
pub mod cargo_bench;
#[doc(hidden)]
pub mod code;
#[doc(hidden)]
pub mod command;
#[doc(hidden)]
pub mod console;
#[doc(hidden)]
pub mod exit;
#[doc(hidden)]
pub mod gate;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod publish;
#[doc(hidden)]
pub mod size;
#[doc(hidden)]
pub mod unfinished;
