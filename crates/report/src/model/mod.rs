//! The one model between run files and everything that is drawn from them.
//!
//! ```text
//! run files → Dataset of Series → Values → findings and CSVs
//!                                        ↘ a Selection's figures → charts and tables
//! ```

mod cpu;
mod dataset;
mod labels;
mod lead;
mod mean;
mod meaning;
mod notes;
mod select;
mod selected;
mod selection;
mod series;
mod source;
mod value;
mod view;

pub(crate) use dataset::{Contents, Dataset, ProgramRun, StudyRun};
pub(crate) use lead::MOST_IN_A_LEAD_CHART;
pub(crate) use mean::{geometric_mean, winner_over_next};
pub(crate) use selected::{SelectedFigures, SelectedSeries};
pub(crate) use selection::FASTEST_BASELINE;
pub use selection::{Quantity, Selection};
pub(crate) use series::{Sample, Scope, Series, Status};
pub(crate) use source::{Source, Sources};
pub(crate) use value::{Relation, Value};
pub(crate) use view::{StudyView, sources};
