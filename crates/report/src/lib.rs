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

mod analysis;
mod chart;
mod diff;
mod document;
mod export;
mod findings;
mod folder;
mod format;
mod line;
mod lists;
mod names;
#[cfg(feature = "commands")]
mod on_demand;
mod pages;
mod rows;
mod selection;
mod site;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod tracking;
mod units;
mod verdict;

pub use chart::default_font_has as can_draw;
pub use diff::{Comparison, Decision};
pub use folder::{
    Folder, JUDGED, RESERVED_FOLDERS, SCRATCH, Staged, finish_publishing, may_replace,
};
pub use pages::{hot_code, key_findings, key_findings_in_markdown};
pub use tracking::Tracker;
#[cfg(feature = "commands")]
pub use {
    chart::Look,
    on_demand::{Reports, TableFormat},
    rows::Quantity,
    selection::Selection,
    verdict::describe_verdict,
};
