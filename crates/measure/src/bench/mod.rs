//! A benchmark run, from the choice of points to its run files.

mod entry;
mod machine;
mod plan;
mod rounds;
mod schedule;
#[cfg(test)]
mod tests;

pub(crate) use plan::Planned;
pub use plan::{DEFAULT_SEED, Options, Plan};
pub use rounds::Progress;
