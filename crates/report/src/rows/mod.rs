//! The one table of figures. A run file becomes rows once, and all that is drawn reads those.
//!
//! ```text
//! Dataset → StudyRun or ProgramRun → Series (a contender on a workload) → Row (at one size)
//! ```
//!
//! A `Value` is one figure of a row, such as its time or its speedup over another row.

mod contents;
mod cpu;
mod dataset;
mod meaning;
mod program_run;
mod quantity;
mod row;
mod series;
mod source;
mod sources;
mod study_run;
mod value;
mod view;

pub(crate) use contents::Contents;
pub(crate) use dataset::Dataset;
pub(crate) use meaning::MemoryLevel;
pub(crate) use program_run::ProgramRun;
pub use quantity::Quantity;
pub(crate) use row::{Row, Status};
pub(crate) use series::{Scope, Series};
pub(crate) use source::{Source, crates_of, without_brackets};
pub(crate) use sources::Sources;
pub(crate) use study_run::StudyRun;
pub(crate) use value::{Relation, Value};
pub(crate) use view::{StudyView, sources};
