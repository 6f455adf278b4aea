//! A point's samples from one process, and whether the machine was calm while they were taken.

use serde::{Deserialize, Serialize};

use crate::sort_with;

/// A calm turn is slowed by at most this factor. A virtual machine's clock wanders by about as much,
/// and a busy sibling thread doubles the witness' time.
const CALM_SLOWDOWN: f64 = 1.12;
/// The fewest turns that give a band. A point with fewer calm ones has its calmest count.
const FEWEST_TURNS: usize = 3;

/// A stretch of calls must take this many times as long as a reading of the clock to give a time.
pub const FEWEST_READINGS: f64 = 3.0;

/// A point's samples from one process.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Counted from 0.
    pub round: u32,
    /// The calls in each sample.
    pub calls: u64,
    /// Each sample's time on the clock.
    pub elapsed_ns: Vec<u64>,
    /// How much of all that time went into reading the clock.
    pub clock_ns: u64,
    /// The mean time of the witness: some fixed work that ran between the samples.
    pub witness_ns: u64,
    /// The share of the time in which it was ready to run, but had no CPU. Only Linux tells.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub preempted: f64,
    /// Those of all its calls.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub page_faults: u64,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

impl Turn {
    /// The mean time of a call.
    pub fn call_ns(&self) -> f64 {
        self.gross_call_ns() - self.clock_ns as f64 / self.all_calls()
    }

    /// Likewise, but with the readings of the clock.
    pub fn gross_call_ns(&self) -> f64 {
        self.elapsed_ns.iter().map(|&ns| ns as f64).sum::<f64>() / self.all_calls()
    }

    pub(crate) fn all_calls(&self) -> f64 {
        self.calls as f64 * self.elapsed_ns.len() as f64
    }

    /// Whether nothing disturbed it, given the witness' time at the run's calmest. The contender's
    /// own time has no say, so its own slow calls are never taken for noise.
    pub fn is_calm(&self, calm_ns: u64) -> bool {
        self.slowdown(calm_ns) <= CALM_SLOWDOWN
    }

    /// By what share its time may be too long. It is 0 for a calm turn.
    pub(crate) fn disturbance(&self, calm_ns: u64) -> f64 {
        if self.is_calm(calm_ns) { 0.0 } else { self.slowdown(calm_ns) - 1.0 }
    }

    pub(crate) fn slowdown(&self, calm_ns: u64) -> f64 {
        (self.witness_ns as f64 / calm_ns as f64).max(1.0) / (1.0 - self.preempted)
    }
}

/// The largest disturbance of a turn that counts.
fn tolerated(turns: &[Turn], calm_ns: u64) -> f64 {
    let mut disturbances = Vec::from_iter(turns.iter().map(|turn| turn.disturbance(calm_ns)));
    sort_with(&mut disturbances, f64::total_cmp);
    disturbances.truncate(FEWEST_TURNS);
    disturbances.pop().unwrap_or(0.0)
}

/// The turns that a point's time comes from: the calm ones, or else the calmest few.
pub fn counted_turns(turns: &[Turn], calm_ns: u64) -> Vec<&Turn> {
    let most = tolerated(turns, calm_ns);
    turns.iter().filter(|turn| turn.disturbance(calm_ns) <= most).collect()
}
