//! How long a run will take, from the contenders' own cost estimates and before any work is done.

use std::time::Duration;

use countout_study::Study;

use super::plan::Plan;
use super::schedule::Schedule;
use crate::worker::{Case, seconds_for};

/// Sizes this near share their estimates, since making a large input takes a while.
const NEAR: f64 = 1.1;
/// A point's check makes a pass to compare the answers, and a call to count memory and steps.
const CHECKING_PASSES: f64 = 2.0;

impl Plan {
    /// Roughly how long checking will take, and then timing. `None` if a study has no estimates.
    pub fn forecast(&self, studies: &[&dyn Study]) -> Option<[Duration; 2]> {
        if self.own.iter().any(Option::is_some) {
            return None;
        }
        let (mut passes_ns, mut known) = (Vec::new(), None::<(Case, Vec<f64>)>);
        for point in &self.points {
            let case = point.case;
            known.take_if(|(near, _)| {
                (near.study, near.workload) != (case.study, case.workload)
                    || case.size as f64 > near.size as f64 * NEAR
            });
            let (_, calls_ns) = known.get_or_insert_with(|| {
                let (inputs, outline) = (case.inputs(studies), &self.outlines[case.study]);
                (case, (0..outline.contenders.len()).map(|c| inputs.rough_ns(c)).collect())
            });
            let call_ns = calls_ns[point.contender];
            passes_ns.extend(point.budget.covers(call_ns).then_some(call_ns * case.pool as f64));
        }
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
