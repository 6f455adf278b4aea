//! What follows from several rows: who leads where, how times grow, and whether a claim holds.

mod across;
mod claims;
mod growth;
mod standing;

pub(crate) use across::{geometric_mean, share_of_inputs, winner_over_next};
pub(crate) use claims::Verdict;
pub(crate) use growth::{Growth, SLOPE_TOLERANCE};
