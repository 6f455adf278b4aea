//! How long a run will take, from the contenders' own cost estimates and before any work is done.

use std::time::Duration;

use countout_study::Variety;

use super::Plan;
use super::planned::Planned;
use super::schedule::{Effort, LONGEST_RUN, Schedule};
use crate::timing::forgetting::USUAL_BRANCHES;
use crate::timing::recipe::{Pace, Recipe};
use crate::worker::Checked;

/// What it usually takes to start a worker and to see it end.
const START: Duration = Duration::from_millis(2);
/// A point's check makes about this many calls. A quick point's has more inputs, and takes this long.
const CHECKING_CALLS: f64 = 2.0;
const CHECKING_SECONDS: f64 = 0.03;

/// Roughly how long the parts of a run will take.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Forecast {
    /// Checking the answers.
    pub(crate) checking: Duration,
    /// Timing, on a calm machine.
    pub(crate) timing: Duration,
    /// Timing, if the run has to go on for as long as it may.
    pub(crate) longest_timing: Duration,
}

impl Plan {
    /// `None` if a study has no estimates.
    pub(crate) fn forecast(&self) -> Option<Forecast> {
        let kept = Vec::from_iter(self.points.iter().filter(|p| !p.is_estimated_too_slow()));
        let effort = Effort::new(&self.options, kept.len(), START, USUAL_BRANCHES);
        let mut checking = 0.0;
        let mut timing = 0.0;
        for point in kept {
            let call_ns = point.estimate_ns?;
            checking += CHECKING_SECONDS + CHECKING_CALLS * call_ns / 1e9;
            timing += timing_seconds(point, call_ns, self.variety(point), effort);
        }
        let duration = |seconds| Duration::try_from_secs_f64(seconds).ok();
        let timing = duration(timing)?.max(self.options.shortest_round() * effort.rounds);
        let longest_timing = timing.saturating_mul(if effort.goes_on { LONGEST_RUN } else { 1 });
        Some(Forecast { checking: duration(checking)?, timing, longest_timing })
    }

    fn variety(&self, point: &Planned) -> Variety {
        self.studies[point.case.study].varieties[point.case.workload]
    }
}

fn timing_seconds(point: &Planned, call_ns: f64, variety: Variety, effort: Effort) -> f64 {
    let pace = Pace { call_ns, ..Pace::default() };
    let recipe = Recipe::new(pace, variety, point.case.size);
    let (_, seconds) = effort.turn(point, &Checked { pace, ..Checked::default() }, recipe, false);
    seconds * Schedule::new(effort, seconds, 0).turns_to_come(0, &[], 0) as f64
}
