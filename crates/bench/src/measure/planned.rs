//! One point of a plan.

use std::time::Duration;

use countout_study::PointName;
use serde::{Deserialize, Serialize};

use crate::worker::Case;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Planned {
    pub(crate) case: Case,
    pub(crate) contender: usize,
    pub(crate) name: PointName,
    /// `None` if it is measured however slow it is.
    pub(crate) longest_call: Option<Duration>,
    pub(crate) estimate_ns: Option<f64>,
}

impl Planned {
    pub(crate) fn is_estimated_too_slow(&self) -> bool {
        self.estimate_ns.is_some_and(|ns| self.is_too_slow(ns))
    }

    /// Whether it would be skipped if a call took this long.
    pub(super) fn is_too_slow(&self, ns: f64) -> bool {
        self.longest_call.is_some_and(|longest| ns > longest.as_nanos() as f64)
    }
}
