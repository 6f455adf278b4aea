//! How a point's time changed between two builds that took turns.
//!
//! The two turns of a round follow each other, with the same inputs and like layouts. So the band
//! comes from those pairs alone, and needs no allowance for the day or the machine's speed.

use crate::mean::rerun_share;
use crate::{Estimate, FEWEST_READINGS, Settings, Turn, sort_by_number};

/// A pair counts if the witness and preemption slowed its two turns alike, within this share. Pairs
/// that were busy alike scatter no more than calm ones do.
const ALIKE: f64 = 0.08;
/// With fewer such pairs, the most alike count too, and widen the band.
const FEWEST_PAIRS: usize = 3;
/// The spread of fewer layouts than this is too often small by chance.
const FEWEST_FOR_A_RULING: usize = 8;

/// A new time divided by the old.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shift {
    /// With its rerun band.
    pub ratio: Estimate,
    /// How far that band can be trusted.
    pub footing: Footing,
}

/// What a band rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    /// It covers noise and layouts.
    Firm,
    /// It covers noise, but each build had one layout.
    OneLayout,
    /// Few rounds, or a run that is not for citing.
    Weak,
}

/// A point's turns on one side, as far as pairing them needs.
#[derive(Debug, Clone)]
pub struct Readings {
    /// In the order of their rounds.
    turns: Vec<Reading>,
    layouts: u32,
}

#[derive(Debug, Clone, Copy)]
struct Reading {
    round: u32,
    call_ns: f64,
    /// With the readings of the clock.
    gross_ns: f64,
    slowdown: f64,
    preempted: f64,
}

struct Pair {
    /// The old one, and the new.
    sides: [Reading; 2],
    /// By what share noise may have slowed one more than the other.
    mismatch: f64,
}

impl Readings {
    /// `None` before the first round has ended.
    pub fn of(turns: &[Turn], settings: &Settings) -> Option<Self> {
        let calm_ns = settings.calm_witness_ns?;
        let reading = |turn: &Turn| Reading {
            round: turn.round,
            call_ns: turn.call_ns(),
            gross_ns: turn.gross_call_ns(),
            slowdown: turn.slowdown(calm_ns),
            preempted: turn.preempted,
        };
        Some(Self { turns: turns.iter().map(reading).collect(), layouts: settings.layouts? })
    }

    /// From these to the new ones. `None` if they share no round.
    pub fn shift_to(&self, new: &Self) -> Option<Shift> {
        let mut pairs = self.pairs_with(new);
        let mismatch = pairs.last()?.mismatch;
        let layouts = self.layouts.min(new.layouts);
        let are_mostly_clock = [0, 1].into_iter().any(|side| {
            let total =
                |of: fn(&Reading) -> f64| pairs.iter().map(|p| of(&p.sides[side])).sum::<f64>();
            total(|turn| turn.call_ns)
                <= FEWEST_READINGS * total(|turn| turn.gross_ns - turn.call_ns)
        });

        // Rounds in one layout share its luck, so together they are one sample.
        let layout_of = |pair: &Pair| {
            let round = pair.sides[0].round;
            if layouts > 1 { round % layouts } else { round }
        };
        sort_by_number(&mut pairs, |pair| layout_of(pair).into());
        let mut samples = Vec::new();
        for in_one_layout in pairs.chunk_by(|a, b| layout_of(a) == layout_of(b)) {
            let mut sums = [0.0; 2];
            for Pair { sides, .. } in in_one_layout {
                let slowdown = sides[0].slowdown.midpoint(sides[1].slowdown);
                for (sum, turn) in sums.iter_mut().zip(sides) {
                    *sum += if are_mostly_clock { turn.gross_ns } else { turn.call_ns } / slowdown;
                }
            }
            samples.push(sums);
        }
        let (ratio, error) = ratio_of_sums(&samples)?;
        let doubt = if mismatch > ALIKE { mismatch } else { 0.0 };
        let footing = if samples.len() < FEWEST_FOR_A_RULING {
            Footing::Weak
        } else if layouts > 1 {
            Footing::Firm
        } else {
            Footing::OneLayout
        };
        let share = rerun_share(error, samples.len()).hypot(doubt);
        Some(Shift { ratio: Estimate::within(ratio, share), footing })
    }

    /// Those that count, the most alike first. The contender's own time has no say.
    fn pairs_with(&self, new: &Self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for &old in &self.turns {
            let Ok(position) = new.turns.binary_search_by_key(&old.round, |turn| turn.round) else {
                continue;
            };
            let new = new.turns[position];
            let apart = (old.slowdown / new.slowdown).ln().abs();
            // Preemption may or may not have fallen where the clock ran.
            let mismatch = apart.max(old.preempted).max(new.preempted);
            pairs.push(Pair { sides: [old, new], mismatch });
        }
        sort_by_number(&mut pairs, |pair| pair.mismatch);
        pairs.truncate(pairs.partition_point(|pair| pair.mismatch <= ALIKE).max(FEWEST_PAIRS));
        pairs
    }
}

/// The second sum over the first, and its standard error as a share of it.
fn ratio_of_sums(samples: &[[f64; 2]]) -> Option<(f64, f64)> {
    let [old, new] = [0, 1].map(|side| samples.iter().map(|sample| sample[side]).sum::<f64>());
    if old <= 0.0 || new <= 0.0 {
        return None;
    }
    let squares: f64 =
        samples.iter().map(|sample| (sample[1] / new - sample[0] / old).powi(2)).sum();
    let count = samples.len() as f64;
    Some((new / old, (squares * count / (count - 1.0).max(1.0)).sqrt()))
}
