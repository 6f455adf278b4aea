//! A point while it is being measured, and the run files that the points end up in.

use std::cmp::Reverse;

use countout_results::{Point, Provenance, Round, Run, Settings, assign_styles};
use countout_study::{Kind, Outline, Shape};

use super::plan::{Plan, Planned};
use super::schedule::LONG_PASS_NS;
use crate::worker::{Case, Checked, TimeTask};

const LARGEST_GUESSED_SIZE: u64 = 1_000_000;
/// Making a pool counts as part of a pass once it takes longer than a round's samples.
const SLOW_MAKING_NS: f64 = 20e6;

/// A point, or a point's twin, and its samples so far.
#[derive(Clone)]
pub(crate) struct Tally<'a> {
    pub(crate) planned: &'a Planned,
    /// With as many inputs as could be afforded.
    pub(crate) case: Case,
    pub(crate) shape: Shape,
    pub(super) making_ns: f64,
    /// `None` for a skipped point.
    pub(crate) checked: Option<Checked>,
    /// Whether its answers were compared with any others.
    pub(super) is_compared: bool,
    pub(super) is_twin: bool,
    pub(super) rounds: Vec<Round>,
}

impl Tally<'_> {
    /// `None` for a skipped point.
    pub(super) fn task(&self, round: u32) -> Option<TimeTask> {
        let Checked { counts, pass_ns, .. } = self.checked?;
        // Where nothing was counted, as for a floor, this guesses one 32-bit number per element.
        let guess = 4 * self.shape.n.min(LARGEST_GUESSED_SIZE);
        let peak_bytes = counts.map_or(guess, |counts| counts.peak_bytes);
        Some(TimeTask {
            case: self.case,
            contender: self.planned.contender,
            pass_ns,
            peak_bytes,
            round,
        })
    }

    /// A pass, as the schedule must reckon with it. `None` for a skipped point.
    pub(super) fn cost_ns(&self) -> Option<f64> {
        let making = Some(self.making_ns).filter(|&ns| ns > SLOW_MAKING_NS);
        Some(self.checked?.pass_ns + making.unwrap_or_default())
    }

    fn to_point(&self, study: &Outline) -> Point {
        let is_solver = study.contenders[self.planned.contender].kind != Kind::Floor;
        Point {
            name: self.planned.name.clone(),
            shape: self.shape,
            pool: self.case.pool,
            counts: self.checked.and_then(|checked| checked.counts),
            rounds: self.rounds.clone(),
            unchecked: is_solver && self.checked.is_some() && !self.is_compared,
        }
    }
}

impl Plan {
    /// Per study, one contender is measured twice on one workload: the last baseline, if selected.
    pub(super) fn add_twins<'a>(&self, tallies: &mut Vec<Tally<'a>>) {
        for (index, study) in self.studies.iter().enumerate() {
            let affordable = tallies.iter().filter(|tally| {
                tally.case.study == index
                    && tally.checked.is_some_and(|c| c.pass_ns <= LONG_PASS_NS)
            });
            let series = |tally: &Tally<'_>| (tally.case.workload, tally.planned.contender);
            let chosen = affordable.clone().map(series).min_by_key(|&(workload, contender)| {
                let kind = study.outline.contenders[contender].kind;
                (kind == Kind::Floor, workload, kind != Kind::Baseline, Reverse(contender))
            });
            let twins: Vec<Tally<'a>> = (affordable.filter(|tally| Some(series(tally)) == chosen))
                .map(|tally| Tally { is_twin: true, ..tally.clone() })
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
        let outlines: Vec<Outline> = self.studies.iter().map(|s| s.outline.clone()).collect();
        let runs = self.studies.iter().cloned().enumerate().map(|(index, study)| {
            let points = |twins| {
                let of_study =
                    tallies.iter().filter(|t| t.case.study == index && t.is_twin == twins);
                of_study.map(|tally| tally.to_point(&study.outline)).collect()
            };
            let mut styles = assign_styles(&outlines);
            styles.retain(|name, _| study.outline.contender_index(name).is_some());
            Run {
                provenance: provenance.clone(),
                settings: settings.clone(),
                styles,
                points: points(false),
                twins: points(true),
                study: study.outline,
                size_name: study.size_name,
                story: study.story,
                wording: study.wording,
                hashes_names: false,
            }
        });
        runs.filter(|run| !run.points.is_empty()).collect()
    }
}
