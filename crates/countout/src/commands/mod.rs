//! One file per subcommand.

pub(crate) mod chart;
pub(crate) mod diff;
pub(crate) mod generate;
pub(crate) mod judge;
pub(crate) mod list;
pub(crate) mod report;
mod selection;
pub(crate) mod solve;
pub(crate) mod table;

/// Where reports go by default.
pub(crate) const REPORTS: &str = "reports";
