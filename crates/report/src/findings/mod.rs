//! What a run shows, as data: found in one place, and put into words in another.

mod answer;
mod answer_words;
mod find;
mod finding;
mod rival;
mod sentence;
mod topic;

pub(crate) use finding::{Finding, Gist};
pub(crate) use rival::{Rival, fastest, leaders};
pub(crate) use sentence::{compared, takes};
pub(crate) use topic::{Topic, key, of_program, opening};
