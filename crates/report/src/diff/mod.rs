//! The one comparison of two sets of runs: which figures moved, and whether the findings still hold.

mod comparison;
mod data;
mod fates;
mod findings;
mod gate;
mod moves;
mod pairs;
mod sections;
mod summary;
mod text;

pub use comparison::Comparison;
pub use gate::Decision;
