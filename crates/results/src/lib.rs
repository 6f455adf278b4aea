//! The run file, and everything that is computed from it: times with their rerun bands, speedups,
//! crossovers, growth, verdicts on claims, and the difference between two runs.
//!
//! ```
//! use countout_results::Estimate;
//!
//! let slow = Estimate { value: 1000.0, lo: 970.0, hi: 1030.0 };
//! let fast = Estimate { value: 100.0, lo: 97.0, hi: 103.0 };
//! assert_eq!(fast.speedup_over(slow).value, 10.0);
//! assert!(!fast.ties_with(slow));
//! ```

mod best_sample;
mod claims;
mod crossover;
mod diff;
mod estimate;
mod file;
mod fitness;
mod growth;
mod judged;
mod mean;
mod migrate;
mod provenance;
mod run;
mod standing;
mod style;
mod summary;
mod turn;
mod validate;

pub use best_sample::Round;
pub use claims::{Reading, Verdict};
pub use crossover::Crossover;
pub use diff::{Agreement, Diff, Pair};
pub use estimate::{Estimate, quantile};
pub use file::{RUN_FILE, RunFile};
pub use fitness::{Doubt, FEWEST_CITABLE_ROUNDS, Unfit};
pub use growth::{Growth, SLOPE_TOLERANCE};
pub use judged::{Allowance, Failure, Judged, JudgedPoint, JudgedWording, Program, SourceFile};
pub use provenance::{Build, Condition, Machine, Package, Provenance};
pub use run::{Counts, Method, NoTime, Point, Run, Settings};
pub use style::{Marker, Style, assign_styles};
pub use summary::{BARE_LOOP_NS, Measured, Speedup, Summary};
pub use turn::{Turn, counted_turns};
