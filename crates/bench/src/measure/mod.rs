//! A benchmark run, from the choice of points to its run files.

mod against;
mod blame;
mod checking;
#[cfg(feature = "criterion")]
mod criterion_groups;
mod entrant;
mod explaining;
mod filter;
mod forecast;
pub(crate) mod host;
mod lineup;
mod matching;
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
mod slot;
mod tally;
#[cfg(test)]
mod tests;
mod variants;

pub(crate) use against::measure_against;
pub(crate) use blame::Blamed;
pub(crate) use entrant::Entrant;
pub(crate) use filter::NoMatch;
pub(crate) use forecast::Forecast;
pub(crate) use lineup::{Observer, Unfinished, measure};
pub use options::DEFAULT_SEED;
pub(crate) use options::{DEFAULT_ROUNDS, Options};
pub(crate) use plan::Plan;
pub(crate) use progress::Progress;
pub(crate) use runner::{Executables, ThisExecutable, Workers};
pub(crate) use variants::measure_variants;
