//! Turns tallies into run files.

use countout_results::{Method, Point, Provenance, Run, Settings, assign_styles};
use countout_study::{Kind, Outline};

use super::plan::Plan;
use super::tally::Tally;
use super::{oddities, skipping};

impl Plan {
    /// The settings of a run that has taken no round yet.
    pub(super) fn settings(&self) -> Settings {
        let options = &self.options;
        Settings {
            quick: options.quick,
            interrupted: true,
            filter: options.filter.clone(),
            sizes: options.sizes.clone(),
            ..Settings::default()
        }
    }

    /// One for each study that has a point, with the turns of the rounds that `settings` counts.
    pub(super) fn runs(
        &self,
        provenance: &Provenance,
        settings: &Settings,
        tallies: &[Tally<'_>],
    ) -> Vec<Run> {
        let outlines: Vec<Outline> = self.studies.iter().map(|s| s.outline.clone()).collect();
        let all_styles = assign_styles(&outlines);
        let run = |tallies: &[Tally<'_>]| {
            let study = self.studies[tallies[0].planned.case.study].clone();
            let to_point = |tally| point(tally, &study.outline, settings.rounds);
            let mut points = Vec::from_iter(tallies.iter().map(to_point));
            if let Some(calm_ns) = settings.calm_witness_ns {
                oddities::mark(&mut points, tallies, &study.outline, calm_ns);
            }
            let longest_call = skipping::limit(&study, self.options.quick);
            let mut styles = all_styles.clone();
            styles.retain(|name, _| study.outline.contender_index(name).is_some());
            Run {
                provenance: provenance.clone(),
                method: Method::Mean,
                settings: Settings {
                    longest_call_ns: Some(longest_call.as_nanos() as u64),
                    ..settings.clone()
                },
                styles,
                points,
                twins: Vec::new(),
                against: None,
                variants: Vec::new(),
                study: study.outline,
            }
        };
        tallies.chunk_by(|a, b| a.planned.case.study == b.planned.case.study).map(run).collect()
    }
}

fn point(tally: &Tally<'_>, outline: &Outline, rounds: u32) -> Point {
    let Tally { planned, facts, checked, .. } = tally;
    let is_floor = outline.contenders[planned.contender].kind == Kind::Floor;
    let is_repeated = tally.recipe().is_some_and(|recipe| recipe.is_repeated);
    let counted = if is_floor { None } else { *checked };
    Point {
        name: planned.name.clone(),
        shape: facts.survey.shape,
        pool: facts.inputs,
        handled: facts.survey.handled,
        counts: counted.map(|checked| checked.counts),
        first_counts: counted.filter(|c| c.first_counts != c.counts).map(|c| c.first_counts),
        digest: tally.digest,
        no_count: tally.no_count,
        hot_spots: tally.hot_spots.clone(),
        turns: tally.turns.iter().filter(|turn| turn.round < rounds).cloned().collect(),
        rounds: Vec::new(),
        is_repeated,
        early_answer: None,
        unchecked: tally.is_solver && checked.is_some() && !tally.is_compared,
        no_time: tally.no_time,
        first_call_ns: checked.and_then(|checked| checked.first_call_ns).map(|ns| ns as u64),
        prints: tally.prints,
        has_one_answer: is_repeated && facts.has_one_answer,
    }
}
