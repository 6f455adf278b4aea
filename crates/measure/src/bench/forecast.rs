//! How long a run will take, from the contenders' own cost estimates and before any work is done.

use std::time::Duration;

use countout_study::Study;

use super::plan::Plan;
use super::schedule::Schedule;
use crate::worker::seconds_for;

/// A point's check makes a pass to compare the answers, and a call to count memory and steps.
const CHECKING_PASSES: f64 = 2.0;

impl Plan {
    /// Roughly how long checking will take, and then timing. `None` if a study has no estimates.
    pub fn forecast(&self, _studies: &[&dyn Study]) -> Option<[Duration; 2]> {
        let kept = self.points.iter().filter(|point| !point.is_estimated_too_slow());
        let passes_ns = kept.map(|point| Some(point.estimate_ns? * point.case.pool as f64));
        let passes_ns: Vec<f64> = passes_ns.collect::<Option<_>>()?;
        let effort = self.options.effort(passes_ns.len());
        let timing = passes_ns.iter().map(|&ns| {
            seconds_for(ns) * Schedule::new(effort, ns, 0).rounds_to_come(0, &[]) as f64
        });
        let least = (self.options.shortest_round() * effort.rounds).as_secs_f64();
        let checking = CHECKING_PASSES * passes_ns.iter().sum::<f64>() / 1e9;
        let duration = |seconds| Duration::try_from_secs_f64(seconds).ok();
        Some([duration(checking)?, duration(timing.sum::<f64>().max(least))?])
    }
}
