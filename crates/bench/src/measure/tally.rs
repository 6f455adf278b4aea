//! A point while it is being measured.

use std::rc::Rc;

use countout_results::{HotSpot, NoCount, NoTime, Turn};
use countout_study::Variety;

use super::planned::Planned;
use crate::benchmark::Survey;
use crate::timing::recipe::Recipe;
use crate::worker::Checked;

/// A point, and its samples so far.
pub(crate) struct Tally<'a> {
    pub(crate) planned: &'a Planned,
    pub(crate) facts: Rc<CaseFacts>,
    /// `None` for a skipped point.
    pub(crate) checked: Option<Checked>,
    /// False for a floor and for a build step, which have no answer to check.
    pub(super) is_solver: bool,
    /// Whether its answers were compared with any others.
    pub(super) is_compared: bool,
    /// Why it was skipped.
    pub(super) no_time: Option<NoTime>,
    pub(super) prints: bool,
    /// See `Point::digest`.
    pub(super) digest: Option<u32>,
    pub(super) no_count: Option<NoCount>,
    pub(super) hot_spots: Vec<HotSpot>,
    pub(super) turns: Vec<Turn>,
}

/// What checking found of the inputs of one workload at one size.
pub(crate) struct CaseFacts {
    /// How many were checked.
    pub(super) inputs: u64,
    pub(crate) survey: Survey,
    pub(crate) has_queries: bool,
    /// The study's, unless its inputs turned out to ignore the seed.
    pub(super) variety: Variety,
    /// Whether that was told from their answers alone.
    pub(super) has_one_answer: bool,
    /// Of the answers, by input.
    pub(super) digests: Vec<u64>,
    pub(super) first_answer: Option<String>,
}

impl Tally<'_> {
    /// `None` for a skipped point.
    pub(crate) fn recipe(&self) -> Option<Recipe> {
        Some(Recipe::new(self.checked?.pace, self.facts.variety, self.planned.case.size))
    }
}

impl CaseFacts {
    /// Of the first so many answers. `None` if there are none.
    pub(super) fn digest(&self, answers: usize) -> Option<u32> {
        let bytes = self.digests.iter().take(answers).flat_map(|digest| digest.to_le_bytes());
        if self.digests.is_empty() { None } else { Some(crc32fast::hash(&Vec::from_iter(bytes))) }
    }
}

/// That of every answer, if they are all the same.
pub(super) fn only_digest(digests: &[u64]) -> Option<u64> {
    let (&first, rest) = digests.split_first()?;
    if rest.iter().all(|&digest| digest == first) { Some(first) } else { None }
}
