//! What each page says.

mod citation;
mod claims;
pub(crate) mod figures;
mod gaps;
pub(crate) mod headline;
pub(crate) mod judged;
mod lessons;
mod lookup;
pub(crate) mod overview;
mod sentences;
mod steps;
pub(crate) mod study;
mod tables;
mod thresholds;

pub(crate) use figures::{Drawing, Page};
pub use lessons::key_findings;
