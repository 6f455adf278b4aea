//! A time and a speedup from the turns that count, each with its rerun band.
//!
//! Turns differ in their process, layout and inputs, so their spread says how far a rerun's mean
//! may lie from this one.

use crate::{Estimate, Settings, Turn, counted_turns};

/// What all turns of a run share, and so do not show in their spread: the machine's speed on that
/// day, and the build. `scripts/trial` tries these shares.
const SHARED_BY_TURNS: f64 = 0.025;
/// As `SHARED_BY_TURNS`, for a speedup, whose two sides share the machine's speed.
const SHARED_BY_PAIRS: f64 = 0.02;
/// Nineteen times in twenty, a rebuild moves a time in one layout by less than this share.
pub(crate) const ONE_LAYOUT: f64 = 0.055;
/// The band of one or two turns, whose spread says next to nothing.
const WITHOUT_SPREAD: f64 = 0.5;
/// A process touches a few pages for the first time in any turn.
const STRAY_FAULTS: f64 = 10.0;
/// Fewer pairs of turns would seem to move together by chance.
const FEWEST_PAIRS: usize = 5;

/// The mean of a point's turns, each with the same weight.
#[derive(Debug, Clone)]
pub(crate) struct Mean {
    /// The round and the time per call of each turn that counts.
    pub(crate) turns: Vec<(u32, f64)>,
    pub(crate) page_faults: f64,
    pub(crate) faults_in_every_call: bool,
    pub(crate) is_disturbed: bool,
    ns: f64,
    /// The standard error, as a share of the mean.
    error: f64,
    /// The share that a band must allow for where the turns were disturbed, or all had one layout.
    doubt: f64,
    /// The share that it must allow for because the whole run was busy.
    busy: f64,
}

impl Mean {
    /// `None` without a turn that took any time.
    pub(crate) fn of(all_turns: &[Turn], settings: &Settings, busy: f64) -> Option<Self> {
        let calm_ns = settings.calm_witness_ns?;
        let turns = counted_turns(all_turns, calm_ns);
        let mean_of = |figure: &dyn Fn(&Turn) -> f64| average(turns.iter().copied().map(figure));
        let ns = mean_of(&Turn::call_ns);
        if turns.is_empty() || ns <= 0.0 {
            return None;
        }
        let variance = mean_of(&|turn| (turn.call_ns() / ns - 1.0).powi(2));
        let disturbance = mean_of(&|turn| turn.disturbance(calm_ns));
        let page_faults = mean_of(&|turn| turn.page_faults as f64 / turn.all_calls());
        let faults_per_turn = mean_of(&|turn| turn.page_faults as f64);
        Some(Self {
            turns: turns.iter().map(|turn| (turn.round, turn.call_ns())).collect(),
            page_faults,
            faults_in_every_call: page_faults >= 1.0 && faults_per_turn > STRAY_FAULTS,
            is_disturbed: disturbance > 0.0,
            ns,
            error: (variance / (turns.len() - 1).max(1) as f64).sqrt(),
            doubt: disturbance.hypot(if settings.layouts > Some(1) { 0.0 } else { ONE_LAYOUT }),
            busy,
        })
    }

    pub(crate) fn time(&self) -> Estimate {
        let spread = rerun_share(self.error, self.turns.len());
        let shares = [spread, SHARED_BY_TURNS, self.busy, self.doubt];
        Estimate::within(self.ns, in_quadrature(shares))
    }

    /// What moved both sides of a round alike, such as a hard input, does not widen the band.
    pub(crate) fn speedup_over(&self, other: &Self) -> Estimate {
        let ours = self.turns.len();
        let theirs = other.turns.len();
        let pairs = self.pairs_with(other);
        let overlap = pairs.len() as f64 / ((ours * theirs) as f64).sqrt();
        let covariance = correlation(&pairs) * overlap * self.error * other.error;
        let variance = self.error.powi(2) + other.error.powi(2) - 2.0 * covariance;
        let spread = rerun_share(variance.max(0.0).sqrt(), ours.min(theirs));
        let shares = [spread, SHARED_BY_PAIRS, self.busy.max(other.busy), self.doubt, other.doubt];
        Estimate::within(other.ns / self.ns, in_quadrature(shares))
    }

    /// The two times of each round that counts on both sides.
    fn pairs_with(&self, other: &Self) -> Vec<[f64; 2]> {
        let mut pairs = Vec::new();
        for &(round, ours) in &self.turns {
            if let Ok(index) = other.turns.binary_search_by_key(&round, |turn| turn.0) {
                pairs.push([ours, other.turns[index].1]);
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
pub(crate) fn rerun_share(error: f64, count: usize) -> f64 {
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
