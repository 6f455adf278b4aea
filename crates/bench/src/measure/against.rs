//! Measures a revision in the same rounds as the working tree, on the same inputs.

use anyhow::Result;
use countout_results::{Against, Age, Gate, Run};

use super::entrant::Entrant;
use super::lineup::{Lineup, Observer};
use super::matching;
use super::side::Side;

/// Returns the working tree's runs, which hold the revision's.
pub(crate) fn measure_against(
    mut ours: Entrant<'_>,
    revision: &Entrant<'_>,
    gate: &Gate,
    observer: Observer<'_>,
) -> Result<Vec<Run>> {
    let mut old = revision.check(observer.progress)?;
    matching::allow_as_long(&mut ours.plan, (&revision.plan, &old.tallies));
    let mut new = ours.check(observer.progress)?;
    matching::share_recipes((&ours.plan, &new.tallies), &revision.plan, &mut old.tallies);

    let disagreement =
        ours.disagreement(&new.tallies, (&revision.plan, &old.tallies), observer.progress)?;
    for [new_at, old_at] in disagreement.sure {
        let both = [&mut new.tallies[new_at], &mut old.tallies[old_at]];
        let shared = both[0].facts.digests.len().min(both[1].facts.digests.len());
        for tally in both {
            tally.digest = tally.facts.digest(shared);
        }
    }

    let mut lineup = Lineup::new(vec![(&ours, new), (revision, old)], gate.slower)?;
    for (side, age) in lineup.sides.iter_mut().zip([Age::New, Age::Old]) {
        side.settings.age = Some(age);
    }
    lineup.sides[0].settings.unsure_answers = disagreement.unsure;
    let about = || Against {
        revision: revision.name.clone().unwrap_or_default(),
        commit: revision.provenance.build.commit.clone(),
        gate: gate.clone(),
        runs: Vec::new(),
    };
    lineup.time(&|sides| joined(sides, &about), observer)
}

fn joined(sides: &[Side<'_>], about: &dyn Fn() -> Against) -> Vec<Run> {
    let mut runs = sides[0].runs();
    for old in sides[1].runs() {
        let holder = runs.iter().position(|run| run.study.name == old.study.name).unwrap_or(0);
        runs[holder].against.get_or_insert_with(about).runs.push(old);
    }
    for run in &mut runs {
        run.against.get_or_insert_with(about);
    }
    runs
}
