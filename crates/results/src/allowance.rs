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
    fn drift(&self) -> f64 {
        let gaps = self.gaps(|_, round| round.round < self.settings.rounds / 2);
        let [usual, large] = [0.5, 0.9].map(|share| quantile(&gaps, share).unwrap_or(0.0));
        large.max(2.0 * usual).exp()
    }

    /// The factor that covers nine in ten differences between a point's odd and even rounds. A slow
    /// phase hits both alike, so it is large only where the best samples were lucky ones.
    pub(crate) fn scatter(&self) -> f64 {
        quantile(&self.gaps(|place, _| place % 2 == 0), 0.9).unwrap_or(0.0).exp()
    }

    /// For each point, the log of the factor between the bests of two sets of its rounds.
    fn gaps(&self, set_of: impl Fn(usize, &Round) -> bool) -> Vec<f64> {
        let gap = |point: &Point| {
            let best = |set: bool| {
                let rounds = point.rounds.iter().enumerate();
                let rounds = rounds.filter(|&(place, round)| set_of(place, round) == set);
                rounds.filter_map(|(_, round)| round.best_pass_ns()).reduce(f64::min)
            };
            Some((best(true)? / best(false)?).ln().abs())
        };
        let often_timed = self.points.iter().filter(|point| {
            point.rounds.len() >= FEWEST_CITABLE_ROUNDS as usize && point.no_time.is_none()
        });
        often_timed.filter_map(gap).collect()
    }
}
