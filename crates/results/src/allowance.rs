//! What every band of a run must allow for: another build, and a machine whose speed drifts.

use crate::estimate::quantile;
use crate::{FEWEST_CITABLE_ROUNDS, Point, Round, Run};

/// After an unrelated change, nineteen times in twenty move by less than this factor: if each is
/// the best of several code layouts, and if it is that of one. docs/method.md has the trial.
pub(crate) const WITH_LAYOUTS: f64 = 1.028;
pub(crate) const WITH_ONE_LAYOUT: f64 = 1.06;

impl Run {
    /// The least factor of its bands. Older files keep the bands that were cited from them.
    #[doc(hidden)]
    pub fn allowance(&self) -> f64 {
        match self.settings.layouts {
            None => 1.0,
            Some(..=1) => WITH_ONE_LAYOUT.max(self.drift()),
            Some(_) => WITH_LAYOUTS.max(self.drift()),
        }
    }

    /// The run's two halves stand for two runs. The factor covers nine in ten of their differences,
    /// and twice the usual one, as a steady drift would add by the next run.
    pub(crate) fn drift(&self) -> f64 {
        let gap = |point: &Point| {
            let best = |is_early: bool| {
                let half = point
                    .rounds
                    .iter()
                    .filter(|r| (r.round < self.settings.rounds / 2) == is_early);
                half.filter_map(Round::best_pass_ns).reduce(f64::min)
            };
            Some((best(true)? / best(false)?).ln().abs())
        };
        let often_timed = self.points.iter().filter(|point| {
            point.rounds.len() >= FEWEST_CITABLE_ROUNDS as usize && point.no_time.is_none()
        });
        let gaps: Vec<f64> = often_timed.filter_map(gap).collect();
        let [usual, large] = [0.5, 0.9].map(|share| quantile(&gaps, share).unwrap_or(0.0));
        large.max(2.0 * usual).exp()
    }
}
