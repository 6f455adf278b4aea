//! One point, on every side that measures it.

use std::collections::BTreeMap;

use countout_results::Shift;

use super::schedule::{Effort, Schedule};
use super::side::Side;

pub(super) struct Slot {
    /// A side's position, and that of its tally.
    pub(super) members: Vec<(usize, usize)>,
    schedule: Schedule,
    /// What one round spends on all of them.
    pub(super) seconds: f64,
}

pub(super) fn slots_by_case(sides: &[Side<'_>], effort: Effort) -> Vec<Vec<Slot>> {
    // By names, since each side numbers its studies, workloads and contenders for itself.
    let mut cases: BTreeMap<_, BTreeMap<&str, Vec<_>>> = BTreeMap::new();
    for (position, side) in sides.iter().enumerate() {
        for (index, (tally, turn)) in side.tallies.iter().zip(&side.turns).enumerate() {
            let Some((task, seconds)) = turn else { continue };
            let (study, name) =
                (&side.entrant.plan.studies[task.case.study].outline.name, &tally.planned.name);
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
    pub(super) fn is_due(&self, round: u32, sides: &[Side<'_>]) -> bool {
        self.members.iter().any(|&(side, tally)| {
            self.schedule.is_due(round, &sides[side].tallies[tally].turns, sides[side].calm_ns())
        })
    }

    /// From the second side to the first, if both measure it.
    pub(super) fn shift(&self, sides: &[Side<'_>]) -> Option<Shift> {
        let [new, old] = [0, 1].map(|wanted| {
            let &(side, tally) = self.members.iter().find(|(side, _)| *side == wanted)?;
            sides[side].readings(tally)
        });
        old?.shift_to(&new?)
    }

    pub(super) fn seconds_to_come(&self, round: u32, sides: &[Side<'_>]) -> f64 {
        let each = self.members.iter().map(|&(side, tally)| {
            let taken = &sides[side].tallies[tally].turns;
            self.schedule.turns_to_come(round, taken, sides[side].calm_ns())
        });
        self.seconds * each.max().unwrap_or(0) as f64
    }
}
