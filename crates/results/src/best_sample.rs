//! Times that are the best of their samples: those of judged programs, and of run files up to
//! format 3, which keep the figures and the mark that were cited from them.

use crate::estimate::quantile;
use crate::{Estimate, FEWEST_CITABLE_ROUNDS, Point, Round, Run};

/// By this factor at most, a band reaches below the best sample.
const FURTHEST_BELOW: f64 = 1.2;

impl Round {
    fn best_pass_ns(&self) -> f64 {
        self.elapsed_ns.iter().min().map_or(f64::INFINITY, |&ns| ns as f64 / self.passes as f64)
    }
}

impl Estimate {
    /// The best of some times. The band reaches up to a quantile of them: the fewer they are, the
    /// higher. It reaches down by the same factor, but not far, since slow times are no evidence of
    /// one that none came near.
    pub fn from_bests(times: &[f64]) -> Option<Self> {
        let (share, narrowest) = match times.len() {
            13.. => (0.25, 1.02),
            5.. => (0.5, 1.05),
            3.. => (1.0, 1.1),
            _ => (1.0, 1.5),
        };
        let best = quantile(times, 0.0)?;
        Some(Self::exact(best).widened((quantile(times, share)? / best).max(narrowest)))
    }

    /// With a band that reaches at least this factor to either side.
    pub(crate) fn widened(self, factor: f64) -> Self {
        let lo = self.lo.min(self.value / factor.min(FURTHEST_BELOW));
        Self { lo, hi: self.hi.max(self.value * factor), ..self }
    }
}

pub(crate) fn time(point: &Point) -> Option<Estimate> {
    let bests = point.rounds.iter().map(|round| round.best_pass_ns() / point.pool as f64);
    Estimate::from_bests(&Vec::from_iter(bests))
}

pub(crate) fn upper_bound_ns(point: &Point, tick_ns: u64) -> Option<f64> {
    let per_pass = |round: &Round| round.best_pass_ns() + tick_ns as f64 / round.passes as f64;
    Some(point.rounds.iter().map(per_pass).reduce(f64::min)? / point.pool as f64)
}

/// The least factor of a run's bands: for a rebuild, and for the drift between its two halves.
pub(crate) fn allowance(run: &Run) -> f64 {
    let rebuild: f64 = match run.settings.layouts {
        None => return 1.0,
        Some(..=1) => 1.06,
        Some(_) => 1.028,
    };
    let gaps = gaps(run, |_, round| round.round < run.settings.rounds / 2);
    let [usual, large] = [0.5, 0.9].map(|share| quantile(&gaps, share).unwrap_or(0.0));
    rebuild.max(large.max(2.0 * usual).exp())
}

/// Whether page faults, at 1 µs each, take over 3% of the best sample.
pub(crate) fn includes_page_faults(point: &Point) -> bool {
    let best = point.rounds.iter().min_by(|a, b| a.best_pass_ns().total_cmp(&b.best_pass_ns()));
    best.is_some_and(|round| {
        let faults = round.page_faults.map_or(0, u64::from) as f64 / round.passes as f64;
        faults * 1000.0 > 0.03 * round.best_pass_ns()
    })
}

pub(crate) fn was_noisy(run: &Run, median_half_width: Option<f64>) -> bool {
    let odd_and_even = quantile(&gaps(run, |place, _| place % 2 == 0), 0.9).unwrap_or(0.0).exp();
    let twin_gap = |twin: &Point| {
        let point = run.points.iter().find(|p| p.name == twin.name && p.no_time.is_none())?;
        Some(time(twin)?.gap(time(point)?))
    };
    let twin_gaps = Vec::from_iter(run.twins.iter().filter_map(twin_gap));
    (run.settings.layouts.is_some() && odd_and_even > 1.03)
        || quantile(&twin_gaps, 0.9) > Some(0.1)
        || median_half_width > Some(0.1)
        || run.points.iter().any(|point| preempted_share(point) > 0.05)
}

/// For each point, the log of the factor between the bests of two sets of its rounds.
fn gaps(run: &Run, set_of: impl Fn(usize, &Round) -> bool) -> Vec<f64> {
    let gap = |point: &Point| {
        let best = |set: bool| {
            let rounds = point.rounds.iter().enumerate();
            let rounds = rounds.filter(|&(place, round)| set_of(place, round) == set);
            rounds.map(|(_, round)| round.best_pass_ns()).reduce(f64::min)
        };
        Some((best(true)? / best(false)?).ln().abs())
    };
    let often_timed = run.points.iter().filter(|point| {
        point.rounds.len() >= FEWEST_CITABLE_ROUNDS as usize && point.no_time.is_none()
    });
    often_timed.filter_map(gap).collect()
}

/// The share of its best sample that it was ready to run, but had no CPU.
fn preempted_share(point: &Point) -> f64 {
    let samples = point.rounds.iter().flat_map(|round| {
        (round.elapsed_ns.iter().zip(&round.cpu_ns)).map(move |(&wall, &cpu)| {
            let share = if round.waited { 0.0 } else { 1.0 - cpu as f64 / wall as f64 };
            (wall as f64 / round.passes as f64, share)
        })
    });
    samples.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, share)| share)
}
