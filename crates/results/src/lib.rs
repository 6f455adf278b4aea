//! The run file, and everything that is computed from it: times with their rerun bands, speedups,
//! crossovers, growth, the noise floor, verdicts on claims, and the difference between two runs.
//!
//! ```
//! use countout_results::Estimate;
//!
//! // Each round's best time, in nanoseconds.
//! let slow = Estimate::from_rounds(&[1040.0, 1000.0, 1900.0, 1100.0, 1020.0]).unwrap();
//! let fast = Estimate::from_rounds(&[100.0, 104.0, 102.0, 170.0, 105.0]).unwrap();
//! assert_eq!(fast.speedup_over(slow).value, 10.0);
//! assert!(!fast.ties_with(slow));
//! ```

mod allowance;
mod claims;
mod crossover;
mod diff;
mod estimate;
mod file;
mod fitness;
mod growth;
mod judged;
mod migrate;
mod noise;
mod paired;
mod provenance;
mod run;
mod standing;
mod style;
mod summary;
mod validate;

pub use claims::{Reading, Verdict};
pub use crossover::Crossover;
pub use diff::{Agreement, Diff, Pair};
pub use estimate::Estimate;
pub use file::{RUN_FILE, RunFile};
pub use fitness::{Doubt, FEWEST_CITABLE_ROUNDS, Unfit};
pub use growth::{Growth, SLOPE_TOLERANCE};
pub use judged::{Allowance, Failure, Judged, JudgedPoint, JudgedWording, Program, SourceFile};
pub use noise::Noise;
pub use provenance::{Build, Condition, Machine, Package, Provenance};
pub use run::{Counts, NoTime, Point, Round, Run, Settings};
pub use style::{Marker, Style, assign_styles};
pub use summary::{BARE_LOOP_NS, Measured, Speedup, Summary};
