//! Times the sides' points in shuffled rounds.

use std::time::Duration;

use anyhow::Result;
use countout_results::{Estimate, Ruling, Shift};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::progress::Progress;
use super::schedule::{Effort, LONGEST_RUN};
use super::side::Side;
use super::slot::{Slot, slots_by_case};

/// A gate goes on with its undecided points for twice as long as its planned rounds took, and at
/// least this long.
const DECIDING: Duration = Duration::from_secs(120);
const QUICK_DECIDING: Duration = Duration::from_secs(15);
const MOST_ROUNDS: u32 = 2000;
/// Pairs of turns scatter mostly by their processes, so many short ones decide sooner.
const DECIDING_TURN: Duration = Duration::from_millis(8);
/// Each look at a band is a chance to fail by bad luck. So a gate stops for a failure only once that
/// would stand with a band this many times as wide.
const SURE_FAILURE: f64 = 1.5;
/// Those rounds are short, and need not each be kept.
const KEEP_EVERY: Duration = Duration::from_secs(2);

pub(super) struct Rounds<'r, 'a> {
    sides: &'r mut [Side<'a>],
    /// The points of a case take their turns one after another, and so do the sides of a point. What
    /// is compared then meets the same state of the machine.
    cases: Vec<Vec<Slot>>,
    effort: Effort,
    random: Pcg64,
    progress: &'r mut dyn FnMut(Progress),
    keep: &'r mut dyn FnMut(&[Side<'_>]),
}

impl<'r, 'a> Rounds<'r, 'a> {
    /// `keep` gets the sides after a round.
    pub(super) fn new(
        sides: &'r mut [Side<'a>],
        effort: Effort,
        progress: &'r mut dyn FnMut(Progress),
        keep: &'r mut dyn FnMut(&[Side<'_>]),
    ) -> Self {
        let random = Pcg64::seed_from_u64(sides[0].entrant.plan.options.seed());
        Self { cases: slots_by_case(sides, effort), sides, effort, random, progress, keep }
    }

    /// With the slowdown that a gate allows, it goes on until that is decided.
    pub(super) fn take(mut self, allowed: Option<f64>) -> Result<()> {
        let began = self.now();
        let options = &self.sides[0].entrant.plan.options;
        self.take_planned()?;
        if let (Some(allowed), None) = (allowed, options.rounds) {
            let least = if options.quick { QUICK_DECIDING } else { DECIDING };
            self.decide(allowed, least.max(2 * (self.now() - began)))?;
        }
        for side in self.sides {
            side.settings.interrupted = false;
        }
        Ok(())
    }

    /// With any that follow for lack of calm turns.
    fn take_planned(&mut self) -> Result<()> {
        let effort = self.effort;
        let shortest = self.sides[0].entrant.plan.options.shortest_round();
        let mut done = 0.0;
        for round in 0..effort.rounds * if effort.goes_on { LONGEST_RUN } else { 1 } {
            let slots = self.cases.iter().flatten();
            let to_come: f64 = slots.map(|slot| slot.seconds_to_come(round, self.sides)).sum();
            if to_come == 0.0 && round >= effort.rounds {
                break;
            }
            let least = shortest * effort.rounds.saturating_sub(round);
            let began = self.now();
            let total = done + to_come.max(least.as_secs_f64());
            let progress = |seconds| Progress::Timing { round, done: done + seconds, total };
            let seconds =
                self.take_turns(round, &|slot, sides| slot.is_due(round, sides), &progress)?;

            let rest = (began + shortest).saturating_sub(self.now());
            if !rest.is_zero() {
                self.sides[round as usize % self.sides.len()].watch(rest, round)?;
            }
            done += seconds.max(shortest.as_secs_f64());
            self.sides.iter_mut().for_each(Side::finish_round);
            (self.keep)(self.sides);
        }
        Ok(())
    }

    fn decide(&mut self, allowed: f64, time: Duration) -> Result<()> {
        self.sides.iter_mut().for_each(|side| side.shorten_turns(DECIDING_TURN));
        let is_open = |shift: &Shift| shift.ruling(allowed) != Ruling::Passed;
        let until = self.now() + time;
        let mut kept_at = self.now();
        for round in self.sides[0].settings.rounds..MOST_ROUNDS {
            let shifts = self.cases.iter().flatten().filter_map(|slot| slot.shift(self.sides));
            let open = Vec::from_iter(shifts.filter(is_open));
            let has_failed =
                open.iter().any(|shift| widened(shift).ruling(allowed) == Ruling::Failed);
            if open.is_empty() || has_failed || self.now() > until {
                break;
            }
            let is_due =
                |slot: &Slot, sides: &[Side<'_>]| slot.shift(sides).as_ref().is_some_and(is_open);
            let left = until.saturating_sub(self.now());
            self.take_turns(round, &is_due, &|_| Progress::Deciding { points: open.len(), left })?;
            self.sides.iter_mut().for_each(Side::finish_round);
            if self.now() > kept_at + KEEP_EVERY {
                (self.keep)(self.sides);
                kept_at = self.now();
            }
        }
        Ok(())
    }

    /// Returns the seconds that they should have taken, which `progress` gets as they add up.
    fn take_turns(
        &mut self,
        round: u32,
        is_due: &dyn Fn(&Slot, &[Side<'_>]) -> bool,
        progress: &dyn Fn(f64) -> Progress,
    ) -> Result<f64> {
        let mut seconds = 0.0;
        (self.progress)(progress(seconds));
        // A layout is linked here, and not between the two turns of a pair.
        self.sides.iter().try_for_each(|side| side.entrant.runner.prepare(round))?;
        self.cases.shuffle(&mut self.random);
        for slots in &mut self.cases {
            slots.shuffle(&mut self.random);
            for slot in slots {
                if !is_due(slot, self.sides) {
                    continue;
                }
                slot.members.shuffle(&mut self.random);
                for &(side, tally) in &slot.members {
                    self.sides[side].take_turn(tally, round)?;
                }
                seconds += slot.seconds;
                (self.progress)(progress(seconds));
            }
        }
        Ok(seconds)
    }

    fn now(&self) -> Duration {
        self.sides[0].entrant.runner.clock().wall()
    }
}

fn widened(shift: &Shift) -> Shift {
    let Estimate { value, lo, .. } = shift.ratio;
    let lo = value * (lo / value).powf(SURE_FAILURE);
    Shift { ratio: Estimate { lo, ..shift.ratio }, ..*shift }
}
