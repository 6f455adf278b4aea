//! Measures other builds of the same source in the same rounds, as further contenders.

use anyhow::{Result, bail, ensure};
use countout_results::{Point, Run, Variant, assign_styles};
use countout_study::{ContenderInfo, InputError, Kind, Outline, Rebuilt};

use super::entrant::Entrant;
use super::lineup::{Lineup, Observer};
use super::matching;
use super::side::Side;

/// Returns a run for each study. It is an error if a variant gives other answers.
pub(crate) fn measure_variants(
    ours: &Entrant<'_>,
    variants: &[Entrant<'_>],
    observer: Observer<'_>,
) -> Result<Vec<Run>> {
    variants.iter().try_for_each(|variant| expect_same_studies(ours, variant))?;
    let usual = ours.check(observer.progress)?;
    let mut others = Vec::new();
    let mut unsure = None;
    for variant in variants {
        let mut checked = variant.check(observer.progress)?;
        matching::share_recipes((&ours.plan, &usual.tallies), &variant.plan, &mut checked.tallies);
        let disagreement = ours.disagreement(
            &usual.tallies,
            (&variant.plan, &checked.tallies),
            observer.progress,
        )?;
        if let Some(&[position, _]) = disagreement.sure.first() {
            let place = ours.plan.place(usual.tallies[position].planned);
            bail!(
                "the variant {} gives other answers than the usual build {place}",
                name_of(variant)
            );
        }
        unsure = unsure.or(disagreement.unsure);
        others.push((variant, checked));
    }
    others.insert(0, (ours, usual));
    let mut lineup = Lineup::new(others, None)?;
    lineup.sides[0].settings.unsure_answers = unsure;
    lineup.time(&merged, observer)
}

fn name_of<'a>(variant: &'a Entrant<'_>) -> &'a str {
    variant.name.as_deref().unwrap_or_default()
}

fn name_in(variant: &str, contender: &str) -> String {
    format!("{contender}@{variant}")
}

/// A feature may add a contender, but the inputs must be the same.
fn expect_same_studies(ours: &Entrant<'_>, variant: &Entrant<'_>) -> Result<()> {
    let name = name_of(variant);
    for theirs in variant.plan.studies.iter().map(|study| &study.outline) {
        let mut outlines = ours.plan.studies.iter().map(|study| &study.outline);
        let usual =
            outlines.find(|usual| usual.name == theirs.name && usual.workloads == theirs.workloads);
        let Some(usual) = usual else {
            bail!(InputError::new(format!(
                "the variant {name} has other studies, workloads or sizes than the usual build"
            )));
        };
        for contender in theirs.contenders.iter().map(|contender| name_in(name, &contender.name)) {
            let taken =
                format!("the contender name {contender:?} is taken; give the variant another name");
            ensure!(usual.contender_index(&contender).is_none(), InputError::new(taken));
        }
    }
    Ok(())
}

fn merged(sides: &[Side<'_>]) -> Vec<Run> {
    let mut runs = sides[0].runs();
    for side in &sides[1..] {
        for other in side.runs() {
            if let Some(run) = runs.iter_mut().find(|run| run.study.name == other.study.name) {
                add(run, other, name_of(side.entrant));
            }
        }
    }
    let styles = assign_styles(&Vec::from_iter(runs.iter().map(|run| run.study.clone())));
    for run in &mut runs {
        run.styles = styles.clone();
        run.styles.retain(|name, _| run.study.contender_index(name).is_some());
    }
    runs
}

fn add(run: &mut Run, other: Run, variant: &str) {
    add_contenders(&mut run.study, &other.study, variant);
    // Another build's witness is other code, so its times are brought to this one's scale.
    let calm = run.settings.calm_witness_ns.zip(other.settings.calm_witness_ns);
    let scale = calm.map_or(1.0, |(ours, theirs)| ours as f64 / theirs as f64);
    let is_of_a_solver =
        |point: &Point| other.study.solvers().any(|c| c.name == point.name.contender);
    for mut point in other.points.into_iter().filter(is_of_a_solver) {
        point.name.contender = name_in(variant, &point.name.contender);
        for turn in &mut point.turns {
            turn.witness_ns = (turn.witness_ns as f64 * scale).round() as u64;
        }
        run.points.push(point);
    }
    run.settings.layouts = run.settings.layouts.min(other.settings.layouts);
    run.variants.push(Variant { name: variant.into(), build: other.provenance.build });
}

/// Any floor stays the last.
fn add_contenders(study: &mut Outline, other: &Outline, variant: &str) {
    for solver in other.solvers() {
        let rebuilt = ContenderInfo {
            name: name_in(variant, &solver.name),
            kind: Kind::Challenger,
            source: String::new(),
            rebuilt: Some(Rebuilt { contender: solver.name.clone(), variant: variant.into() }),
            ..solver.clone()
        };
        study.contenders.insert(study.solvers().count(), rebuilt);
    }
}
