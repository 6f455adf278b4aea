//! The run file, and what its samples come to: times with their rerun bands, and a mark of fitness.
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
mod busy_host;
mod counts;
mod doubt;
pub mod embedded;
mod estimate;
mod file;
mod gate;
mod hot_spot;
mod judged;
mod mean;
mod migrate;
mod order;
mod provenance;
mod run;
mod shift;
mod style;
mod timing;
mod turn;
mod validate;

pub use counts::{CountKind, Counts, Executed, NoCount};
pub use doubt::Doubt;
pub use estimate::{Estimate, quantile};
pub use file::{RUN_FILE, RunFile};
pub use gate::{Gate, Ruling};
pub use hot_spot::{HotLine, HotSpot};
pub use judged::{Allowance, Failure, Judged, JudgedPoint, Program, SourceFile};
pub use order::{sort_by_number, sort_with};
pub use provenance::{Build, Cache, Condition, Machine, Package, Provenance};
pub use run::{
    Against, Age, FEWEST_CITABLE_ROUNDS, Method, NoTime, Point, Round, Run, Settings, Variant,
};
pub use shift::{Footing, Readings, Shift};
pub use style::{Marker, Style, assign_styles};
pub use timing::{BARE_LOOP_NS, LEARNED_NS, Timing};
pub use turn::{FEWEST_READINGS, Turn, counted_turns};
