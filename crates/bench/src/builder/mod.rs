//! `Bench`: a study of the user's own functions, from a few closures.

mod answers;
mod batch;
mod closure;
mod description;
mod fixed;
mod fixture;
mod methods;
mod mistakes;
#[cfg(feature = "problem")]
mod problem;
mod queries;
mod run;
mod sameness;
mod stated;
mod supply;
mod workloads;

#[cfg(feature = "problem")]
pub use problem::bench_of;
pub use queries::Query;
pub use stated::Bench;
