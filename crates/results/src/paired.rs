//! The change between two builds that took turns in the same rounds.
//!
//! Each time's own band must allow for the machine's slow phases. Those hit both builds alike, so
//! the ratio of two turns that are side by side is far surer than that of the two best times.

use countout_study::PointName;

use crate::allowance::{WITH_LAYOUTS, WITH_ONE_LAYOUT};
use crate::estimate::quantile;
use crate::{Estimate, FEWEST_CITABLE_ROUNDS, Round, Summary};

const FEWEST_ROUNDS: usize = 5;

impl Summary<'_> {
    /// A point's time divided by that in another run. If the two took turns, it is the median of the
    /// rounds' ratios with their quartiles as its band, unless the best times give a narrower one.
    #[doc(hidden)]
    pub fn change_from(&self, old: &Summary<'_>, name: &PointName) -> Option<Estimate> {
        let (before, after) = (old.point(name)?, self.point(name)?);
        let of_bests = before.time.speedup_over(after.time);
        let of_round = |new: &Round| {
            let old = before.point.rounds.iter().find(|old| old.round == new.round)?;
            let turns =
                new.turns_ps.iter().zip(&old.turns_ps).map(|(&new, &old)| new as f64 / old as f64);
            quantile(&Vec::from_iter(turns), 0.5)
        };
        let ratios = Vec::from_iter(after.point.rounds.iter().filter_map(of_round));
        if ratios.len() < FEWEST_ROUNDS || old.run.provenance.date != self.run.provenance.date {
            return Some(of_bests);
        }
        let share = if ratios.len() < FEWEST_CITABLE_ROUNDS as usize { 0.0 } else { 0.25 };
        let [lo, value, hi] = [share, 0.5, 1.0 - share].map(|share| quantile(&ratios, share));
        let has_layouts = [old, self].iter().all(|side| side.run.settings.layouts > Some(1));
        // Noise can side with one build in most rounds, so the best times must agree.
        let (lo, hi) = (lo?.min(of_bests.value), hi?.max(of_bests.value));
        let rebuild = if has_layouts { WITH_LAYOUTS } else { WITH_ONE_LAYOUT };
        let paired = Estimate { value: value?, lo, hi }.widened(rebuild);
        Some(if paired.hi / paired.lo < of_bests.hi / of_bests.lo { paired } else { of_bests })
    }
}
