//! A benchmark run, from the choice of points to its run files.

mod against;
mod blame;
mod checking;
mod forecast;
mod plan;
mod progress;
mod rounds;
mod runner;
mod schedule;
mod skipping;
mod tally;
#[cfg(test)]
mod tests;

pub use against::{Compared, Incomparable, Revision};
pub use plan::{DEFAULT_SEED, Options, Plan};
pub use progress::Progress;
pub use rounds::Unfinished;
#[cfg(feature = "criterion")]
pub(crate) use runner::Workers;
