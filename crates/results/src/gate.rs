//! What a change may cost, and whether a time's shift is within that.

use serde::{Deserialize, Serialize};

use crate::mean::ONE_LAYOUT;
use crate::{CountKind, Footing, Shift};

/// A time within the limit passes if its band ends at most this far past it. Without such a margin,
/// no number of rounds would decide a time that lies at the limit.
const MARGIN: f64 = 0.02;
/// A busy sibling thread can double a time.
const WORST_NOISE: f64 = 2.0;

/// The limits of `--fail-if-slower` and `--fail-if-more`. Each is a share, such as 0.05.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// By how much a time may grow.
    pub slower: Option<f64>,
    /// By how much each of these counts may.
    pub more: Vec<(CountKind, f64)>,
    /// Whether a point may have been removed or renamed.
    pub allows_missing: bool,
}

/// What a gate says, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    /// It is within the limit.
    Passed,
    /// The run is too noisy to tell.
    Undecided,
    /// It is surely past the limit.
    Failed,
}

impl Gate {
    /// Whether it has any limit.
    pub fn is_set(&self) -> bool {
        self.slower.is_some() || !self.more.is_empty()
    }

    /// By what share a count may grow, if that is limited.
    pub fn limit_of(&self, kind: CountKind) -> Option<f64> {
        self.more.iter().rfind(|(limited, _)| *limited == kind).map(|&(_, share)| share)
    }
}

impl Shift {
    /// Whether the new time is longer by more than this share.
    pub fn ruling(&self, allowed: f64) -> Ruling {
        let ratio = self.ratio;
        let limit = 1.0 + allowed;
        let (lo, hi) = match self.footing {
            Footing::Firm => (ratio.lo, ratio.hi),
            // A pass is true of these two executables, but a failure may be only their layouts'.
            Footing::OneLayout => (ratio.lo / (1.0 + ONE_LAYOUT), ratio.hi),
            Footing::Weak => (ratio.lo / WORST_NOISE, ratio.hi * WORST_NOISE),
        };
        if lo > limit {
            Ruling::Failed
        } else if ratio.value <= limit && hi <= limit + MARGIN {
            Ruling::Passed
        } else {
            Ruling::Undecided
        }
    }
}
