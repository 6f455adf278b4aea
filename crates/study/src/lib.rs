//! What a study is made of: a [`Problem`] with its contenders, workloads, limits and claims.
//! Every problem is also a [`Study`], the form in which the rest of countout handles it.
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
mod input;
mod message;
mod outline;
mod output;
mod problem;
mod random;
mod story;
mod study;
mod workload;

pub use claim::{Check, Claim, Figure, JudgedCheck, Metric, Outcome, PointName, Threshold};
pub use complexity::Complexity;
pub use contender::{About, Floor, Kind, StepCount, Steps, Uncounted};
pub use input::{InputError, Numbers};
pub use message::Message;
pub use outline::{Change, ContenderInfo, Limit, Outline, WorkloadInfo};
pub use output::write_list;
pub use problem::{Contender, MAX_ELEMENTS, Problem, Shape};
pub use random::Random;
pub use story::{Listing, Sentence, Story};
pub use study::{Inputs, Study, Trial, Watch};
#[doc(hidden)]
pub use study::{Own, Passes};
pub use workload::{Axis, Workload, sizes_up_to};

// A move of the workspace rebuilds this crate and all above it; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("COUNTOUT_WORKSPACE");
