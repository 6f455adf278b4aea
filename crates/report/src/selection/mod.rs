//! The rows that one chart or table shows.

mod labels;
mod lead;
mod notes;
mod refusals;
mod request;
mod select;
mod selected;

pub(crate) use request::FASTEST_BASELINE;
pub use request::Selection;
pub(crate) use selected::{MOST_IN_A_LEAD_CHART, SelectedFigures, SelectedSeries};
