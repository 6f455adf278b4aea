//! A time and a speedup from the turns that count, each with its rerun band.
//!
//! Turns differ in their process, layout and inputs, so their spread says how far a rerun's mean
//! may lie from this one.

use crate::turn::{counted_turns, tolerated};
use crate::{Estimate, Settings, Turn};

/// What all turns of a run share, and so do not show in their spread: the machine's speed on that
/// day, and the build. `scripts/trial` tries these shares.
const SHARED_BY_TURNS: f64 = 0.025;
/// A host that is busy also lowers its clock, even in the moments that look calm. Between runs that
/// were calm for a third and for two thirds of their turns, all times moved by 6%. So this share is
/// allowed for in a run that is never calm, and less of it the calmer the run is.
const BUSY_HOST: f64 = 0.08;
/// As `SHARED_BY_TURNS`, for a speedup, whose two sides share the machine's speed.
const SHARED_BY_PAIRS: f64 = 0.02;
/// Nineteen times in twenty, a rebuild moves a time in one layout by less than this share.
const ONE_LAYOUT: f64 = 0.055;
/// The band of one or two turns, whose spread says next to nothing.
const WITHOUT_SPREAD: f64 = 0.5;
/// A process touches a few pages for the first time in any turn.
const STRAY_FAULTS: f64 = 10.0;
/// Fewer pairs of turns would seem to move together by chance.
const FEWEST_PAIRS: usize = 5;

/// The mean of a point's turns, each with the same weight.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mean<'a> {
    all_turns: &'a [Turn],
    calm_ns: u64,
    /// The largest disturbance of a turn that counts.
    tolerated: f64,
    has_layouts: bool,
    /// The share of the whole run's turns that were not calm.
    busy_share: f64,
    count: usize,
    ns: f64,
    /// The standard error, as a share of the mean.
    error: f64,
    /// By what share the turns' disturbance may have raised it.
    disturbance: f64,
}

impl<'a> Mean<'a> {
    /// `None` without a turn that took any time.
    pub(crate) fn of(all_turns: &'a [Turn], settings: &Settings, calm_share: f64) -> Option<Self> {
        let calm_ns = settings.calm_witness_ns?;
        let turns = counted_turns(all_turns, calm_ns);
        let times = Vec::from_iter(turns.iter().map(|turn| turn.call_ns()));
        let (count, ns) = (turns.len(), average(times.iter().copied()));
        if count == 0 || ns <= 0.0 {
            return None;
        }
        let squares: f64 = times.iter().map(|time| (time / ns - 1.0).powi(2)).sum();
        Some(Self {
            all_turns,
            calm_ns,
            tolerated: tolerated(all_turns, calm_ns),
            has_layouts: settings.layouts > Some(1),
            busy_share: 1.0 - calm_share,
            count,
            ns,
            error: (squares / (count * (count - 1).max(1)) as f64).sqrt(),
            disturbance: average(turns.iter().map(|turn| turn.disturbance(calm_ns))),
        })
    }

    pub(crate) fn time(self) -> Estimate {
        let spread = rerun_share(self.error, self.count);
        let shares = [spread, SHARED_BY_TURNS, BUSY_HOST * self.busy_share, self.doubt()];
        Estimate::within(self.ns, in_quadrature(shares))
    }

    /// What moved both sides of a round alike, such as a hard input, does not widen the band.
    pub(crate) fn speedup_over(self, other: Self) -> Estimate {
        let pairs = self.pairs_with(other);
        let overlap = pairs.len() as f64 / ((self.count * other.count) as f64).sqrt();
        let covariance = correlation(&pairs) * overlap * self.error * other.error;
        let variance = self.error.powi(2) + other.error.powi(2) - 2.0 * covariance;
        let spread = rerun_share(variance.max(0.0).sqrt(), self.count.min(other.count));
        let shares = [spread, SHARED_BY_PAIRS, self.doubt(), other.doubt()];
        Estimate::within(other.ns / self.ns, in_quadrature(shares))
    }

    pub(crate) fn page_faults(self) -> f64 {
        average(self.turns().map(|turn| turn.page_faults as f64 / turn.all_calls()))
    }

    pub(crate) fn faults_in_every_call(self) -> bool {
        let per_turn = average(self.turns().map(|turn| turn.page_faults as f64));
        self.page_faults() >= 1.0 && per_turn > STRAY_FAULTS
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    pub(crate) fn is_disturbed(self) -> bool {
        self.disturbance > 0.0
    }

    /// What a band must allow for where the turns were disturbed, or all had one layout.
    fn doubt(self) -> f64 {
        self.disturbance.hypot(if self.has_layouts { 0.0 } else { ONE_LAYOUT })
    }

    fn turns(self) -> impl Iterator<Item = &'a Turn> {
        self.all_turns.iter().filter(move |turn| turn.disturbance(self.calm_ns) <= self.tolerated)
    }

    /// The two times of each round that counts on both sides.
    fn pairs_with(self, other: Self) -> Vec<[f64; 2]> {
        let (mut pairs, mut theirs) = (Vec::new(), other.turns().peekable());
        for ours in self.turns() {
            while theirs.next_if(|turn| turn.round < ours.round).is_some() {}
            if let Some(turn) = theirs.next_if(|turn| turn.round == ours.round) {
                pairs.push([ours.call_ns(), turn.call_ns()]);
            }
        }
        pairs
    }
}

/// A call with the readings of the clock around it takes no less than the call alone.
pub(crate) fn upper_bound_ns(turns: &[Turn], settings: &Settings) -> Option<f64> {
    let turns = counted_turns(turns, settings.calm_witness_ns?);
    Some(average(turns.into_iter().map(Turn::gross_call_ns))).filter(|&ns| ns > 0.0)
}

/// The 95% interval for the difference between two means, each of `count` turns and with this error.
fn rerun_share(error: f64, count: usize) -> f64 {
    let share = students_t(count.max(3) - 1) * std::f64::consts::SQRT_2 * error;
    if count < 3 { share.max(WITHOUT_SPREAD) } else { share }
}

/// The 97.5th percentile, by its series in 1/freedom. From 2 degrees up it is within 3.5%.
fn students_t(freedom: usize) -> f64 {
    let x = 1.0 / freedom as f64;
    1.96 + x * (2.372 + x * (2.823 + x * 2.556))
}

fn correlation(pairs: &[[f64; 2]]) -> f64 {
    let means = [0, 1].map(|side| average(pairs.iter().map(|pair| pair[side])));
    let moment = |a: usize, b: usize| {
        pairs.iter().map(|pair| (pair[a] - means[a]) * (pair[b] - means[b])).sum::<f64>()
    };
    let scale = (moment(0, 0) * moment(1, 1)).sqrt();
    if pairs.len() < FEWEST_PAIRS || scale == 0.0 { 0.0 } else { moment(0, 1) / scale }
}

fn average(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn in_quadrature(shares: impl IntoIterator<Item = f64>) -> f64 {
    shares.into_iter().map(|share| share * share).sum::<f64>().sqrt()
}

#[test]
fn the_series_is_near_the_table_of_students_t() {
    for (freedom, table) in [(2, 4.303), (4, 2.776), (15, 2.131), (100, 1.984)] {
        assert!((students_t(freedom) / table - 1.0).abs() < 0.035, "{freedom}");
    }
}
