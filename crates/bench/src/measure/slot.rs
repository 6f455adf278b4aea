//! One point, on every side that measures it.

use countout_results::{Shift, sort_with};

use super::schedule::{Effort, Schedule};
use super::side::Side;

pub(super) struct Slot {
    /// A side's position, and that of its tally.
    pub(super) members: Vec<(usize, usize)>,
    schedule: Schedule,
    /// What one round spends on all of them.
    pub(super) seconds: f64,
}

/// A point on one side.
struct Member<'a> {
    /// Its study, workload and size. Each side numbers those for itself, so these are names.
    case: (&'a str, &'a str, u64),
    contender: &'a str,
    positions: (usize, usize),
    seconds: f64,
}

pub(super) fn slots_by_case(sides: &[Side<'_>], effort: Effort) -> Vec<Vec<Slot>> {
    let mut members = Vec::new();
    for (position, side) in sides.iter().enumerate() {
        for (index, (tally, turn)) in side.tallies.iter().zip(&side.turns).enumerate() {
            let &Some((task, seconds)) = turn else { continue };
            let study = &side.entrant.plan.studies[task.case.study].outline.name;
            let name = &tally.planned.name;
            let case = (&**study, &*name.workload, name.size);
            members.push(Member {
                case,
                contender: &name.contender,
                positions: (position, index),
                seconds,
            });
        }
    }
    sort_with(&mut members, |a, b| (a.case, a.contender).cmp(&(b.case, b.contender)));

    let mut cases = Vec::new();
    for (number, of_a_case) in members.chunk_by(|a, b| a.case == b.case).enumerate() {
        let points = of_a_case.chunk_by(|a, b| a.contender == b.contender);
        cases.push(points.map(|members| Slot::new(members, effort, number)).collect());
    }
    cases
}

impl Slot {
    fn new(members: &[Member<'_>], effort: Effort, case_number: usize) -> Self {
        let seconds = || members.iter().map(|member| member.seconds);
        Self {
            members: members.iter().map(|member| member.positions).collect(),
            schedule: Schedule::new(effort, seconds().fold(0.0, f64::max), case_number),
            seconds: seconds().sum(),
        }
    }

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
