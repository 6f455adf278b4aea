//! What a point's samples come to, whichever method took them.

use crate::mean::{self, Mean};
use crate::{Estimate, JudgedPoint, Method, NoTime, Point, Run, best_sample, busy_host, quantile};

/// A call this short is mostly the cost of the loop that times it.
pub const BARE_LOOP_NS: f64 = 1.2;
/// A time on the same input repeated is too short by less than this. A call that shows half of it
/// has its input forgotten instead, since a busy machine can hide the other half.
pub const LEARNED_NS: f64 = 4000.0;

/// A time, and what is known of how it came about.
#[derive(Debug, Clone)]
pub struct Timing {
    /// Nanoseconds per call, or of a whole process.
    pub time: Estimate,
    /// The rounds or runs that it comes from.
    pub rounds: usize,
    /// Those of a call. Only a mean has this figure.
    pub page_faults: Option<f64>,
    /// Whether its calls usually wait for fresh pages.
    pub has_page_faults: bool,
    /// Whether it had too few calm turns, so that others had to count too.
    pub is_disturbed: bool,
    /// The turns of a mean, and the date of their run.
    turns: Option<(Mean, String)>,
}

impl Timing {
    /// How many times faster this is. Two points that took turns in the same rounds get the band of
    /// their pairs of turns. So do two builds under `--against`, which share their date.
    pub fn speedup_over(&self, other: &Self) -> Estimate {
        match (&self.turns, &other.turns) {
            (Some((ours, date)), Some((theirs, other_date))) if date == other_date => {
                ours.speedup_over(theirs)
            }
            _ => self.time.speedup_over(other.time),
        }
    }

    fn of_bests(time: Estimate, rounds: usize, has_page_faults: bool) -> Self {
        Self { time, rounds, page_faults: None, has_page_faults, is_disturbed: false, turns: None }
    }
}

impl Run {
    /// One for each of its points, or `None` where that has no time.
    pub fn timings(&self) -> Vec<Option<Timing>> {
        let allowance = best_sample::allowance(self);
        let calm_share = self.calm_share();
        let timing = |point: &Point| match self.method {
            _ if point.no_time.is_some() => None,
            Method::Mean => self.mean_timing(point, calm_share?),
            Method::BestSample => Some(Timing::of_bests(
                best_sample::time(point)?.widened(allowance),
                point.rounds.len(),
                best_sample::includes_page_faults(point),
            )),
        };
        self.points.iter().map(timing).collect()
    }

    fn mean_timing(&self, point: &Point, calm_share: f64) -> Option<Timing> {
        let busy = busy_host::allowance(self, point, calm_share);
        let mean = Mean::of(&point.turns, &self.settings, busy)?;
        Some(Timing {
            time: mean.time(),
            rounds: mean.turns.len(),
            page_faults: Some(mean.page_faults),
            has_page_faults: mean.faults_in_every_call,
            is_disturbed: mean.is_disturbed,
            turns: Some((mean, self.provenance.date.clone())),
        })
    }

    /// What a point's call takes at most, where the clock cannot tell more.
    pub fn upper_bound_ns(&self, point: &Point) -> Option<f64> {
        if point.no_time != Some(NoTime::ShortSamples) {
            return None;
        }
        match self.method {
            Method::Mean => mean::upper_bound_ns(&point.turns, &self.settings),
            Method::BestSample => best_sample::upper_bound_ns(point, self.settings.tick_ns?),
        }
    }

    /// The median half-width of its times' bands.
    pub fn median_half_width(&self) -> Option<f64> {
        let timings = self.timings().into_iter().flatten();
        quantile(&Vec::from_iter(timings.map(|timing| timing.time.half_width())), 0.5)
    }
}

impl JudgedPoint {
    /// `None` if no run ended with the right answer.
    pub fn timing(&self) -> Option<Timing> {
        Some(Timing::of_bests(self.time()?, self.elapsed_ns.len(), false))
    }
}
