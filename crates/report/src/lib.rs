//! Draws run files as charts, pages and CSV. It reads nothing else, so any old run can be drawn
//! again, and the same run files always give the same bytes.
//!
//! ```
//! use countout_report::Folder;
//!
//! let empty = tempfile::tempdir()?;
//! let folder = Folder::open(empty.path())?;
//! assert!(Folder::open(empty.path()).is_err(), "one writer at a time");
//! assert!(folder.stage_redraw().unwrap_err().to_string().contains("no run file"));
//! # Ok::<(), anyhow::Error>(())
//! ```

// Without the feature, what only its functions use is left out of the build.
#![cfg_attr(not(feature = "commands"), allow(dead_code, unreachable_pub, unused_imports))]

mod chart;
mod diff;
mod document;
mod export;
mod findings;
mod folder;
mod format;
mod grid;
mod line;
mod model;
mod pages;
#[cfg(feature = "commands")]
mod reports;
mod site;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod units;
mod verdict;

pub use chart::Look;
#[cfg(feature = "commands")]
pub use diff::{describe_diff, diff_reports};
pub use folder::{BadRunFiles, Folder, JUDGED, finish_publishing, load_runs, may_replace};
/// The earlier name of [`Quantity`].
pub use model::Quantity as Metric;
pub use model::{Quantity, Selection};
pub use pages::key_findings;
#[cfg(feature = "commands")]
pub use reports::{Reports, TableFormat};
#[doc(hidden)]
#[cfg(feature = "commands")]
pub use verdict::describe_verdict;
#[doc(hidden)]
pub use {chart::default_font_has as can_draw, diff::Changes, folder::RESERVED_FOLDERS};
