//! A benchmark run, from the choice of points to its run files.

mod checking;
mod forecast;
mod plan;
mod progress;
mod rig;
mod rounds;
mod schedule;
mod survey;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use plan::Planned;
pub use plan::{DEFAULT_SEED, Options, Plan};
pub use progress::Progress;
pub(crate) use rig::Workers;
pub use rounds::Unfinished;
