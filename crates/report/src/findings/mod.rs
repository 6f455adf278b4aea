//! What a run shows, as data: found in one place, and put into words in another.

mod find;
mod finding;
mod rival;
mod sentence;

pub(crate) use find::{Topic, key, of_program};
pub(crate) use finding::{Finding, Kind};
pub(crate) use rival::{Rival, fastest, leaders};
pub(crate) use sentence::{compared, takes};
