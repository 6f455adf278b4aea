//! A point while it is being measured, and the run files that the points end up in.

use countout_results::{Point, Provenance, Round, Run, Settings, assign_styles};
use countout_study::Kind;

use super::plan::{Plan, Planned};
use super::schedule::LONG_PASS_NS;
use crate::worker::{Checked, TimeTask};

const LARGEST_GUESSED_SIZE: u64 = 1_000_000;
/// Making a pool counts as part of a pass once it takes longer than a round's samples.
const SLOW_MAKING_NS: f64 = 20e6;

/// A point, or a point's twin, and its samples so far.
pub(super) struct Tally<'a> {
    pub(super) planned: &'a Planned,
    pub(super) checked: Checked,
    pub(super) is_twin: bool,
    pub(super) rounds: Vec<Round>,
}

impl Tally<'_> {
    /// `None` for a skipped point.
    pub(super) fn task(&self, round: u32) -> Option<TimeTask> {
        let Planned { case, contender, .. } = *self.planned;
        // Where nothing was counted, as for a floor, this guesses one 32-bit number per element.
        let guess = 4 * self.checked.shape.n.min(LARGEST_GUESSED_SIZE);
        let peak_bytes = self.checked.counts.map_or(guess, |counts| counts.peak_bytes);
        Some(TimeTask { case, contender, pass_ns: self.checked.pass_ns?, peak_bytes, round })
    }

    /// A pass, as the schedule must reckon with it. `None` for a skipped point.
    pub(super) fn cost_ns(&self) -> Option<f64> {
        let making = Some(self.checked.making_ns).filter(|&ns| ns > SLOW_MAKING_NS);
        Some(self.checked.pass_ns? + making.unwrap_or_default())
    }

    fn to_point(&self, is_own: bool) -> Point {
        Point {
            name: self.planned.name.clone(),
            shape: self.checked.shape,
            pool: self.planned.case.pool,
            counts: self.checked.counts,
            rounds: self.rounds.clone(),
            unchecked: is_own && self.checked.pass_ns.is_some() && !self.checked.is_compared,
        }
    }
}

impl Plan {
    /// Per study, one contender is measured twice on one workload: the last baseline, if selected.
    pub(super) fn add_twins<'a>(&self, tallies: &mut Vec<Tally<'a>>) {
        for (study, outline) in self.outlines.iter().enumerate() {
            let affordable = tallies.iter().filter(|tally| {
                tally.planned.case.study == study
                    && tally.checked.pass_ns.is_some_and(|ns| ns <= LONG_PASS_NS)
            });
            let series = |tally: &Tally<'_>| (tally.planned.case.workload, tally.planned.contender);
            let chosen = affordable.clone().map(series).min_by_key(|&(workload, contender)| {
                let kind = outline.contenders[contender].kind;
                (
                    kind == Kind::Floor,
                    workload,
                    kind != Kind::Baseline,
                    std::cmp::Reverse(contender),
                )
            });
            let twins: Vec<Tally<'a>> = (affordable.filter(|tally| Some(series(tally)) == chosen))
                .map(|tally| Tally { is_twin: true, rounds: Vec::new(), ..*tally })
                .collect();
            tallies.extend(twins);
        }
    }

    pub(super) fn runs(
        &self,
        provenance: &Provenance,
        rounds: u32,
        tallies: &[Tally<'_>],
    ) -> Vec<Run> {
        let options = &self.options;
        let settings = Settings {
            rounds,
            quick: options.quick,
            interrupted: rounds < options.rounds(),
            filter: options.filter.clone(),
            sizes: options.sizes.clone(),
        };
        let runs = self.outlines.iter().enumerate().map(|(index, study)| {
            let points = |twins| {
                let own =
                    tallies.iter().filter(|e| e.planned.case.study == index && e.is_twin == twins);
                own.map(|tally| tally.to_point(self.own[index].is_some())).collect()
            };
            let mut styles = assign_styles(&self.outlines);
            styles.retain(|name, _| study.contender_index(name).is_some());
            let (provenance, settings, study) =
                (provenance.clone(), settings.clone(), study.clone());
            let size_name = self.own[index].as_ref().map(|own| own.size_name.clone());
            let (points, twins) = (points(false), points(true));
            let story = self.stories[index].clone();
            Run { provenance, settings, study, styles, points, twins, size_name, story }
        });
        runs.filter(|run| !run.points.is_empty()).collect()
    }
}
