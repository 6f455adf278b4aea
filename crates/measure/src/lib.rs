//! Turns studies into run files: checks answers, counts memory, times in rounds of fresh
//! processes, and judges outside programs. It names no study.
//!
//! An executable that measures declares the [`CountingAllocator`], and calls [`serve_if_worker`]
//! first thing in `main`, because every round runs that executable again.
//!
//! ```
//! use countout_measure::CountingAllocator;
//!
//! #[global_allocator]
//! static ALLOCATOR: CountingAllocator = CountingAllocator;
//!
//! # fn main() {
//! let usage = CountingAllocator::watch(&mut || drop(std::hint::black_box(vec![0u8; 4096])));
//! assert_eq!((usage.peak_bytes, usage.allocations), (4096, 1));
//! # }
//! ```

#[allow(unsafe_code)]
mod allocator;
mod bench;
mod clock;
mod host;
mod judge;
#[allow(unsafe_code)]
mod os;
mod plain;
mod worker;

pub use allocator::{CountingAllocator, HeapUsage};
#[doc(hidden)]
pub use bench::Unfinished;
pub use bench::{DEFAULT_SEED, Options, Plan, Progress};
pub use host::{provenance, without_paths};
#[doc(hidden)]
pub use judge::{CompileError, Entry, Runtime, Session};
pub use judge::{Judgement, Language, NotStarted, Submission, judge};
#[doc(hidden)]
pub use os::keep_ignoring_hangups;
pub use plain::plain_criterion;
pub use worker::{Interrupted, serve_if_worker};

/// The command line that prints one input.
fn gen_line(study: &str, workload: &str, size: u64, seed: u64, index: u64) -> String {
    format!("countout gen {study} {workload} {size} --seed {seed} --index {index}")
}
