//! A benchmark run, from the choice of points to its run files.

mod against;
mod blame;
mod checking;
mod forecast;
mod oddities;
mod plan;
mod progress;
mod record;
mod rounds;
mod runner;
mod schedule;
mod side;
mod skipping;
mod tally;
#[cfg(test)]
mod tests;

pub use against::{Compared, Incomparable, Revision};
pub use forecast::Forecast;
pub use plan::{DEFAULT_SEED, NoMatch, Options, Plan};
pub use progress::Progress;
pub use rounds::Unfinished;
pub(crate) use runner::Workers;
