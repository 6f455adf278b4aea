//! What a study is made of: contenders and workloads, and perhaps limits, claims and a story.
//! A [`Problem`] states one that has a text form for a judge, and [`Study`] erases its types.
//!
//! One reader, [`Numbers`], serves every study:
//!
//! ```
//! use countout_study::Numbers;
//!
//! let mut text = "\u{feff}7,\t+3\r\n".as_bytes();
//! let mut numbers = Numbers::new(&mut text)?;
//! assert_eq!((numbers.count("N", 100)?, numbers.count("K", 100)?), (7, 3));
//! numbers.finish()?;
//! # Ok::<(), countout_study::InputError>(())
//! ```

mod claim;
mod complexity;
mod contender;
#[cfg(feature = "problem")]
mod erased;
mod error;
#[cfg(feature = "problem")]
mod input;
mod outline;
mod output;
#[cfg(feature = "problem")]
mod problem;
mod random;
mod story;
mod study;
mod workload;

pub use claim::{Check, Claim, Figure, JudgedCheck, Metric, Outcome, PointName, Threshold};
pub use complexity::Complexity;
pub use contender::{About, Floor, Kind, StepCount, Steps, Uncounted};
pub use error::InputError;
pub use outline::{
    Change, ContenderInfo, FixedInput, Handled, Limit, Outline, Rebuilt, WorkloadInfo,
};
pub use output::write_list;
pub use random::{BLOCK, QuerySeeds, Random};
pub use story::{Listing, Sentence, Story};
pub use study::{Inputs, Study, gen_line};
pub use workload::{Axis, MAX_ELEMENTS, Shape, Variety, Workload, sizes_up_to};
#[cfg(feature = "problem")]
pub use {input::Numbers, problem::Contender, problem::Problem};

// A move of the workspace rebuilds this crate and all above it; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("COUNTOUT_WORKSPACE");
