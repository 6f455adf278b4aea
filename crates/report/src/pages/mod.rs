//! What each page says.

mod citation;
pub(crate) mod claims;
mod comparison;
pub(crate) mod figures;
pub(crate) mod findings;
pub(crate) mod headline;
pub(crate) mod judged;
mod lessons;
pub(crate) mod overview;
mod own;
mod sentences;
mod steps;
pub(crate) mod study;
mod tables;
mod thresholds;
mod view;

pub(crate) use figures::{Drawing, Page};
pub use lessons::key_findings;
pub(crate) use view::{StudyView, sources};
