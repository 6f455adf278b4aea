//! What each page says.

pub(crate) mod against;
mod background;
mod charts;
mod citation;
mod claims;
mod file_names;
mod gaps;
mod growth;
pub(crate) mod headline;
mod hot_code;
pub(crate) mod judged;
mod lessons;
mod lookup;
pub(crate) mod overview;
mod sentences;
mod steps;
pub(crate) mod study;
mod tables;
mod thresholds;

pub(crate) use file_names::file_name;
pub use hot_code::hot_code;
pub use lessons::{key_findings, key_findings_in_markdown};
