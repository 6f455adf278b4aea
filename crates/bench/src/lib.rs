//! Benchmark your own functions with [`Bench`]: checked answers, rerun bands, and a report that can
//! be cited. This crate is the part of countout that `cargo bench` needs, and no more.

#[allow(unsafe_code)]
mod allocator;
mod benchmark;
mod builder;
mod builds;
#[doc(hidden)]
pub mod cli;
mod explain;
mod measure;
mod saving;
mod timing;
mod worker;

pub use allocator::{Counting, CountingAllocator};
pub use builder::{Bench, Query};
pub use countout_study::{StepCount, Steps, Uncounted};
