//! The one comparison of two sets of runs: which figures moved, and whether the findings still hold.

mod charts;
mod comparison;
mod data;
mod findings;
mod gate;
mod moves;
mod pairs;
mod sections;
mod text;

pub use comparison::Comparison;
