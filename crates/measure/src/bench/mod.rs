//! A benchmark run, from the choice of points to its run files.

mod plan;
mod rounds;

pub(crate) use plan::Planned;
pub use plan::{DEFAULT_SEED, Options, Plan};
pub use rounds::Progress;
