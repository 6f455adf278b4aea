//! What the user asked of a run.

use std::time::Duration;

use countout_results::{FEWEST_CITABLE_ROUNDS, sort_with};
use countout_study::WorkloadInfo;
use serde::{Deserialize, Serialize};

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
/// One for each layout.
pub(crate) const DEFAULT_ROUNDS: u32 = 16;
const QUICK_ROUNDS: u32 = 5;
/// A machine's slow phases last seconds, so a run of a few points must not fit inside one.
const SHORTEST_ROUND: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Options {
    /// A regex over `study/workload/contender/size`.
    pub(crate) filter: Option<String>,
    /// Fewer rounds, and no slow calls.
    pub(crate) quick: bool,
    /// In place of each workload's own.
    pub(crate) sizes: Option<Vec<u64>>,
    /// In place of the default.
    pub(crate) rounds: Option<u32>,
    /// In place of [`DEFAULT_SEED`].
    pub(crate) seed: Option<u64>,
    /// Whether valgrind counts what each call executes.
    pub(crate) instructions: bool,
    /// Whether each contender's hot loop is found.
    pub(crate) asm: bool,
}

impl Options {
    /// The rounds that are planned.
    pub(crate) fn rounds(&self) -> u32 {
        self.rounds.unwrap_or(if self.quick { QUICK_ROUNDS } else { DEFAULT_ROUNDS })
    }

    /// The seed to use.
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub(crate) fn needs_tools(&self) -> bool {
        self.instructions || self.asm
    }

    /// Whether neither `quick` nor `rounds` keeps the run from being fit to cite.
    pub(crate) fn is_long_enough_to_cite(&self) -> bool {
        !self.quick && self.rounds() >= FEWEST_CITABLE_ROUNDS
    }

    /// A run that is too short to cite anyway keeps no one waiting.
    pub(super) fn shortest_round(&self) -> Duration {
        if self.is_long_enough_to_cite() { SHORTEST_ROUND } else { Duration::ZERO }
    }

    pub(super) fn sizes(&self, workload: &WorkloadInfo) -> Vec<u64> {
        let mut sizes = match &self.sizes {
            Some(chosen) if !workload.is_fixed() => chosen.clone(),
            _ => workload.sizes.clone(),
        };
        sizes.retain(|&size| size >= workload.min_size);
        sort_with(&mut sizes, u64::cmp);
        sizes.dedup();
        sizes
    }
}
