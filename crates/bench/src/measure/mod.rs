//! A benchmark run, from the choice of points to its run files.

mod against;
mod blame;
mod checking;
#[cfg(feature = "criterion")]
mod criterion_groups;
mod filter;
mod forecast;
pub(crate) mod host;
mod oddities;
mod options;
mod plan;
mod planned;
mod profile;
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

pub(crate) use against::{Compared, Revision};
pub(crate) use filter::NoMatch;
pub(crate) use forecast::Forecast;
pub use options::DEFAULT_SEED;
pub(crate) use options::Options;
pub(crate) use plan::Plan;
pub(crate) use progress::Progress;
pub(crate) use rounds::Unfinished;
