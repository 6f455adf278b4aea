//! Finds the points whose samples give no right time, or no right throughput.

use std::collections::HashMap;

use countout_results::{
    BARE_LOOP_NS, FEWEST_READINGS, NoTime, Point, Turn, counted_turns, quantile, sort_by_number,
};
use countout_study::Outline;

use super::tally::{Tally, only_digest};

/// A turn slows down if each third of its samples takes this many times as long as the one before.
const SLOWING: f64 = 1.05;
/// Noise does that to a turn now and then, but not to this share of at least so many.
const SLOWING_TURNS: (f64, usize) = (0.75, 3);
/// A time grows with the bytes if it rises by at least this power of their factor, once that is
/// large enough to tell.
const LEAST_GROWTH: f64 = 0.25;
const TELLING_FACTOR: f64 = 4.0;
/// No core gets through more bytes or items than this, so one size alone can show that none did.
const MOST_PER_NS: f64 = 1000.0;

/// What a point's turns show.
#[derive(Clone, Copy)]
struct Seen {
    call_ns: f64,
    is_too_short: bool,
    /// `None` if its turns have too few samples to tell.
    is_slowing: Option<bool>,
}

/// The points are those of the tallies, which are of one study.
pub(super) fn mark(points: &mut [Point], tallies: &[Tally<'_>], outline: &Outline, calm_ns: u64) {
    // By contender and sweep. The inputs of a set are a sweep too.
    let mut all_series: HashMap<_, Vec<(usize, Seen)>> = HashMap::new();
    for (index, Tally { planned, .. }) in tallies.iter().enumerate() {
        let workload = &outline.workloads[planned.case.workload];
        let sweep = if workload.is_fixed() { workload.group() } else { &workload.name };
        if !points[index].turns.is_empty() {
            let seen = Seen::in_turns(&points[index].turns, calm_ns);
            all_series.entry((sweep, planned.contender)).or_default().push((index, seen));
        }
    }
    for series in all_series.into_values() {
        let shows_no_work = shows_no_work(&series, tallies);
        let slows_anywhere = series.iter().any(|(_, seen)| seen.is_slowing == Some(true));
        let stops_early = stops_early(&series, tallies);
        for (index, seen) in series {
            let point = &mut points[index];
            if seen.is_slowing.unwrap_or(slows_anywhere) {
                point.no_time = Some(NoTime::Slowing);
            } else if seen.is_too_short {
                point.no_time = Some(NoTime::ShortSamples);
            } else if shows_no_work {
                point.no_time = Some(NoTime::OptimizedAway);
            } else if stops_early {
                point.early_answer = tallies[index].facts.first_answer.clone();
            }
        }
    }
}

impl Seen {
    fn in_turns(all: &[Turn], calm_ns: u64) -> Self {
        let turns = counted_turns(all, calm_ns);
        let mean = |of: fn(&Turn) -> f64| {
            turns.iter().map(|turn| of(turn)).sum::<f64>() / turns.len() as f64
        };
        let call_ns = mean(Turn::call_ns);
        let gross_ns = mean(Turn::gross_call_ns);
        let verdicts = Vec::from_iter(all.iter().filter_map(slows_down));
        let slowing = verdicts.iter().filter(|&&slows| slows).count();
        let is_slowing = slowing as f64 >= SLOWING_TURNS.0 * verdicts.len() as f64;
        Self {
            call_ns,
            is_too_short: call_ns <= FEWEST_READINGS * (gross_ns - call_ns),
            is_slowing: if verdicts.len() < SLOWING_TURNS.1 { None } else { Some(is_slowing) },
        }
    }
}

/// It goes by medians, so that a rare slow call is no trend.
fn slows_down(turn: &Turn) -> Option<bool> {
    let times = Vec::from_iter(turn.elapsed_ns.iter().map(|&ns| ns as f64));
    let third = times.len() / 3;
    let (early, rest) = times.split_at(third);
    let (middle, late) = rest.split_at(rest.len() - third);
    let [early, middle, late] =
        [quantile(early, 0.5)?, quantile(middle, 0.5)?, quantile(late, 0.5)?];
    Some(middle > SLOWING * early && late > SLOWING * middle)
}

/// Whether a contender is as quick as an empty call at every size, with answers that say nothing or
/// never change. A query, or a change to the input, may well be that quick.
fn shows_no_work(series: &[(usize, Seen)], tallies: &[Tally<'_>]) -> bool {
    let digest_at = |index: usize| only_digest(&tallies[index].facts.digests);
    let Some(digest) = digest_at(series[0].0) else { return false };
    let is_empty = |&(index, seen): &(usize, Seen)| {
        let only_reads = tallies[index].checked.is_some_and(|checked| checked.pace.needs.may_reuse);
        only_reads && seen.call_ns < BARE_LOOP_NS && digest_at(index) == Some(digest)
    };
    (digest == 0 || series.len() > 1) && series.iter().all(is_empty)
}

/// Whether a contender cannot have gone through the bytes or items that it is said to handle.
fn stops_early(series: &[(usize, Seen)], tallies: &[Tally<'_>]) -> bool {
    let mut amounts = Vec::new();
    for &(index, seen) in series {
        let facts = &tallies[index].facts;
        if let Some(handled) = facts.survey.handled
            && !facts.has_queries
        {
            amounts.push((handled, seen.call_ns));
        }
    }
    sort_by_number(&mut amounts, |&(handled, _)| handled);
    let (Some(least), Some(most)) = (amounts.first(), amounts.last()) else { return false };
    let factor = most.0 / least.0;
    let is_flat = factor >= TELLING_FACTOR && most.1 < least.1 * factor.powf(LEAST_GROWTH);
    is_flat || most.0 > MOST_PER_NS * most.1
}
