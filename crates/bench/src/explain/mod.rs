//! Why a figure is what it is: what a call executes, and where its time goes. Linux' own tools
//! do the work, on the very executables that are timed.

mod callgrind;
mod disassembly;
mod hot_spots;
mod sampling;
mod tools;

pub(crate) use callgrind::{ValgrindCounts, count};
pub(crate) use hot_spots::Explorer;
pub(crate) use tools::{Tooling, expect_perf, expect_valgrind};
