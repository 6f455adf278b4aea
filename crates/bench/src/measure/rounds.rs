//! Times a plan's points in shuffled rounds.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::AtomicBool;

use anyhow::{Error, Result};
use countout_results::{Provenance, Run};
use countout_system::Interrupted;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::plan::Plan;
use super::progress::Progress;
use super::runner::{JobRunner, Workers};
use super::schedule::{Effort, LONGEST_RUN, Schedule};
use super::side::Side;

/// A round failed after others had been finished.
#[derive(Debug)]
pub(crate) struct Unfinished {
    /// The finished rounds, marked as interrupted.
    pub(crate) runs: Vec<Run>,
    /// Why the next one failed.
    pub(crate) cause: Error,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.cause)
    }
}

impl std::error::Error for Unfinished {}

impl Plan {
    /// Checks and times; returns one run per study. Once `stop` is set, it returns the finished
    /// rounds, marked as interrupted, or [`Interrupted`] if there are none. Before the first round
    /// and after each, `keep` gets the runs so far.
    pub(crate) fn measure(
        &self,
        provenance: &Provenance,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
        keep: &mut dyn FnMut(Vec<Run>),
    ) -> Result<Vec<Run>> {
        self.measure_on(&Workers(stop), provenance, progress, keep)
    }

    pub(super) fn measure_on(
        &self,
        runner: &dyn JobRunner,
        provenance: &Provenance,
        progress: &mut dyn FnMut(Progress),
        keep: &mut dyn FnMut(Vec<Run>),
    ) -> Result<Vec<Run>> {
        let checked = self.check(runner, progress)?;
        let effort = checked.effort(self)?;
        let mut sides = [Side::new(self, checked, &effort)];
        keep(sides[0].runs(provenance));
        let after_round = &mut |side: &Side<'_>| keep(side.runs(provenance));
        match take_rounds(&mut sides, effort, runner, progress, after_round) {
            Err(cause) if sides[0].settings.rounds == 0 => Err(cause),
            Err(cause) if !cause.is::<Interrupted>() => {
                Err(Unfinished { runs: sides[0].runs(provenance), cause }.into())
            }
            _ => Ok(sides[0].runs(provenance)),
        }
    }
}

/// One point, on each side that measures it.
struct Slot {
    /// A side's position, and that of its tally.
    members: Vec<(usize, usize)>,
    schedule: Schedule,
    /// What one round spends on all of them.
    seconds: f64,
}

/// The points of a case take their turns one after another, and so do the sides of a point. What is
/// compared then meets the same state of the machine.
pub(super) fn take_rounds(
    sides: &mut [Side<'_>],
    effort: Effort,
    runner: &dyn JobRunner,
    progress: &mut dyn FnMut(Progress),
    after_round: &mut dyn FnMut(&Side<'_>),
) -> Result<()> {
    let options = &sides[0].plan.options;
    let (shortest, mut random) = (options.shortest_round(), Pcg64::seed_from_u64(options.seed()));
    let (mut cases, mut done) = (slots_by_case(sides, effort), 0.0);
    for round in 0..effort.rounds * if effort.goes_on { LONGEST_RUN } else { 1 } {
        let to_come: f64 = cases.iter().flatten().map(|s| s.seconds_to_come(round, sides)).sum();
        if to_come == 0.0 && round >= effort.rounds {
            break;
        }
        let (began, done_before) = (runner.clock().wall(), done);
        let least = shortest * effort.rounds.saturating_sub(round);
        let total = done + to_come.max(least.as_secs_f64());
        progress(Progress::Timing { round, done, total });

        cases.shuffle(&mut random);
        for slots in &mut cases {
            slots.shuffle(&mut random);
            for slot in slots {
                if !slot.is_due(round, sides) {
                    continue;
                }
                // Each time, the other side goes first.
                slot.members.reverse();
                for &(side, tally) in &slot.members {
                    sides[side].take_turn(tally, round, runner)?;
                }
                done += slot.seconds;
                progress(Progress::Timing { round, done, total });
            }
        }
        let rest = (began + shortest).saturating_sub(runner.clock().wall());
        if !rest.is_zero() {
            sides[round as usize % sides.len()].watch(rest, round, runner)?;
        }
        done = done.max(done_before + shortest.as_secs_f64());
        sides.iter_mut().for_each(Side::finish_round);
        after_round(&sides[0]);
    }
    for side in sides {
        side.settings.interrupted = false;
    }
    Ok(())
}

fn slots_by_case(sides: &[Side<'_>], effort: Effort) -> Vec<Vec<Slot>> {
    // By names, since each side numbers its studies, workloads and contenders for itself.
    let mut cases: BTreeMap<_, BTreeMap<&str, Vec<_>>> = BTreeMap::new();
    for (position, side) in sides.iter().enumerate() {
        for (index, (tally, turn)) in side.tallies.iter().zip(&side.turns).enumerate() {
            let Some((task, seconds)) = turn else { continue };
            let (study, name) =
                (&side.plan.studies[task.case.study].outline.name, &tally.planned.name);
            let case = cases.entry((study, &name.workload, name.size)).or_default();
            case.entry(&name.contender).or_default().push(((position, index), *seconds));
        }
    }
    let slot = |number: usize, members: Vec<((usize, usize), f64)>| {
        let (members, seconds): (Vec<_>, Vec<f64>) = members.into_iter().unzip();
        let slowest = seconds.iter().copied().fold(0.0, f64::max);
        Slot {
            members,
            schedule: Schedule::new(effort, slowest, number),
            seconds: seconds.iter().sum(),
        }
    };
    let numbered = cases.into_values().enumerate();
    numbered.map(|(number, case)| case.into_values().map(|m| slot(number, m)).collect()).collect()
}

impl Slot {
    fn is_due(&self, round: u32, sides: &[Side<'_>]) -> bool {
        self.members.iter().any(|&(side, tally)| {
            self.schedule.is_due(round, &sides[side].tallies[tally].turns, sides[side].calm_ns())
        })
    }

    fn seconds_to_come(&self, round: u32, sides: &[Side<'_>]) -> f64 {
        let each = self.members.iter().map(|&(side, tally)| {
            let taken = &sides[side].tallies[tally].turns;
            self.schedule.turns_to_come(round, taken, sides[side].calm_ns())
        });
        self.seconds * each.max().unwrap_or(0) as f64
    }
}
