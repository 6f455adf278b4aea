//! Makes the same point on two sides comparable, once both are checked.

use std::collections::HashMap;

use anyhow::Result;

use super::entrant::Entrant;
use super::plan::Plan;
use super::progress::Progress;
use super::tally::Tally;

/// Two paces within this factor may be those of the same code.
const ALIKE: f64 = 3.0;
/// A point that the other side measures may take this many times the usual limit.
const LEEWAY: u32 = 2;

/// A side's plan, and its points as they were checked.
pub(super) type CheckedSide<'t, 'p> = (&'t Plan, &'t [Tally<'p>]);

fn positions_by_name((plan, tallies): CheckedSide<'_, '_>) -> HashMap<String, usize> {
    tallies.iter().map(|tally| plan.full_name(tally.planned)).zip(0..).collect()
}

/// The positions of the same point on two sides.
fn partners((ours, tallies): CheckedSide<'_, '_>, theirs: CheckedSide<'_, '_>) -> Vec<[usize; 2]> {
    let positions = positions_by_name(theirs);
    let each = tallies.iter().enumerate();
    each.filter_map(|(at, tally)| Some([at, *positions.get(&ours.full_name(tally.planned))?]))
        .collect()
}

/// Otherwise a call near the limit could be skipped on one side by chance, and seem to be lost.
pub(super) fn allow_as_long(plan: &mut Plan, other: CheckedSide<'_, '_>) {
    let positions = positions_by_name(other);
    let ids = Vec::from_iter(plan.ids());
    for (point, id) in plan.points.iter_mut().zip(ids) {
        if positions.get(&id).is_some_and(|&position| other.1[position].checked.is_some()) {
            point.longest_call = point.longest_call.map(|time| time.saturating_mul(LEEWAY));
        }
    }
}

/// Two sides whose paces are alike get one recipe. Otherwise noise could put them on either side of
/// a threshold, and the change of recipe would pass for one of the code.
pub(super) fn share_recipes(
    leading: CheckedSide<'_, '_>,
    plan: &Plan,
    following: &mut [Tally<'_>],
) {
    for [ours, theirs] in partners(leading, (plan, following)) {
        let (Some(leader), Some(checked)) =
            (leading.1[ours].checked, &mut following[theirs].checked)
        else {
            continue;
        };
        let factor = checked.pace.call_ns / leader.pace.call_ns;
        if (1.0 / ALIKE..=ALIKE).contains(&factor) && checked.pace.needs == leader.pace.needs {
            checked.pace = leader.pace;
        }
    }
}

/// The points whose answers to the same inputs print differently on two sides.
#[derive(Default)]
pub(super) struct Disagreement {
    /// Their positions, where the answers must then be different ones.
    pub(super) sure: Vec<[usize; 2]>,
    /// The place of another, if there is one.
    pub(super) unsure: Option<String>,
}

impl Entrant<'_> {
    pub(super) fn disagreement(
        &self,
        tallies: &[Tally<'_>],
        other: CheckedSide<'_, '_>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Disagreement> {
        let mut differing = partners((&self.plan, tallies), other);
        differing.retain(|&[ours, theirs]| differ(&tallies[ours], &other.1[theirs]));
        let mut found = Disagreement::default();
        if differing.is_empty() {
            return Ok(found);
        }
        // A hash map, for one, prints differently in every process.
        let again = self.check(progress)?.tallies;
        for [ours, theirs] in differing {
            let tally = &tallies[ours];
            if self.plan.studies[tally.planned.case.study].is_exact && !differ(tally, &again[ours])
            {
                found.sure.push([ours, theirs]);
            } else {
                found.unsure.get_or_insert_with(|| self.plan.place(tally.planned));
            }
        }
        Ok(found)
    }
}

fn differ(ours: &Tally<'_>, theirs: &Tally<'_>) -> bool {
    ours.facts.digests.iter().zip(&theirs.facts.digests).any(|(a, b)| a != b)
}
