//! Turns studies into run files: checks answers, counts memory, and times in rounds of fresh
//! processes. It names no study.
//!
//! An executable that measures declares the [`const@CountingAllocator`], and calls [`serve_if_worker`]
//! first thing in `main`, because every turn runs that executable again.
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
mod host;
#[cfg(feature = "criterion")]
mod plain;
mod profile;
mod timing;
mod worker;

pub use allocator::{Counting, CountingAllocator, HeapUsage};
pub use bench::{Compared, Incomparable, Revision, Unfinished};
pub use bench::{DEFAULT_SEED, Forecast, NoMatch, Options, Plan, Progress};
pub use countout_system::{Interrupted, without_paths};
pub use host::provenance;
pub use worker::serve_if_worker;
