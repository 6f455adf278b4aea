//! A benchmark run, from the choice of points to its run files.

mod checking;
mod entry;
mod forecast;
mod machine;
mod plan;
mod progress;
mod rounds;
mod schedule;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use machine::Workers;
pub(crate) use plan::Planned;
pub use plan::{DEFAULT_SEED, Options, Plan};
pub use progress::Progress;
pub use rounds::Unfinished;
