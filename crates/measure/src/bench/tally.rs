//! A point while it is being measured, and the run files that the points end up in.

use std::cmp::Reverse;
use std::rc::Rc;

use countout_results::{
    BARE_LOOP_NS, NoTime, Point, Provenance, Round, Run, Settings, assign_styles,
};
use countout_study::{Answers, Description, Kind, Outline, Shape};

use super::plan::{Plan, Planned};
use super::skipping;
use crate::worker::{Case, Checked, TICKS, TimeTask};

/// No longer pass is measured twice.
const LONG_PASS_NS: f64 = 1e9;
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
    pub(crate) handled: Option<f64>,
    /// `None` for a skipped point.
    pub(crate) checked: Option<Checked>,
    /// Neither a floor nor the building of a structure is one, and they have no answers.
    pub(super) is_solver: bool,
    /// Whether its answers were compared with any others.
    pub(super) is_compared: bool,
    /// Why it was skipped.
    pub(super) no_time: Option<NoTime>,
    pub(super) prints: bool,
    /// Of the pool's answers, unless the right ones are known.
    pub(super) digests: Rc<[u64]>,
    pub(super) is_twin: bool,
    pub(super) rounds: Vec<Round>,
}

impl Tally<'_> {
    /// `None` for a skipped point.
    pub(super) fn task(&self) -> Option<TimeTask> {
        let checked = self.checked?;
        // Where nothing was counted, as for a floor, this guesses one 32-bit number per element.
        let guess = 4 * self.shape.n.min(LARGEST_GUESSED_SIZE);
        let peak_bytes = checked.counts.map_or(guess, |counts| counts.peak_bytes);
        Some(TimeTask { case: self.case, contender: self.planned.contender, checked, peak_bytes })
    }

    /// A pass, as the schedule must reckon with it. `None` for a skipped point.
    pub(super) fn cost_ns(&self) -> Option<f64> {
        let making =
            Some(self.making_ns + self.checked?.set_up_ns).filter(|&ns| ns > SLOW_MAKING_NS);
        Some(self.checked?.pass_ns + making.unwrap_or_default())
    }

    /// That of every answer in the pool, if they are all the same.
    fn only_digest(&self) -> Option<u64> {
        self.digests
            .first()
            .copied()
            .filter(|first| self.digests.iter().all(|digest| digest == first))
    }

    fn to_point(&self, study: &Description, all: &[Tally<'_>], tick_ns: u64) -> Point {
        let point = Point {
            name: self.planned.name.clone(),
            shape: self.shape,
            pool: self.case.pool,
            handled: self.handled,
            counts: self.checked.and_then(|checked| checked.counts),
            rounds: self.rounds.clone(),
            unchecked: self.is_solver && self.checked.is_some() && !self.is_compared,
            no_time: self.no_time,
            first_call_ns: self.checked.and_then(|checked| Some(checked.first_call_ns? as u64)),
            prints: self.prints,
            has_one_answer: self.only_digest().is_some()
                && self.case.pool > 1
                && study.answers != Answers::Empty
                && !study.facets.has_queries(&self.planned.name.workload),
        };
        let mut samples = self.rounds.iter().flat_map(|round| &round.elapsed_ns);
        let no_time = if samples.any(|&ns| ns < TICKS * tick_ns) {
            Some(NoTime::ShortSamples)
        } else if self.shows_no_work(all) {
            Some(NoTime::OptimizedAway)
        } else {
            self.no_time
        };
        Point { no_time, ..point }
    }

    /// Whether its contender is as quick as an empty call at every size, with answers that say
    /// nothing or never change.
    fn shows_no_work(&self, all: &[Tally<'_>]) -> bool {
        let series = Vec::from_iter(all.iter().filter(|other| {
            (other.case.sweep(), other.planned.contender)
                == (self.case.sweep(), self.planned.contender)
                && !other.rounds.is_empty()
        }));
        let is_bare = |tally: &Tally<'_>| {
            let mut bests = tally.rounds.iter().filter_map(Round::best_pass_ns);
            bests.any(|ns| ns < BARE_LOOP_NS * tally.case.pool as f64)
        };
        let has_other_sizes = series.iter().any(|other| other.case.size != self.case.size);
        self.only_digest().is_some_and(|digest| digest == 0 || has_other_sizes)
            && !self.rounds.is_empty()
            && series
                .iter()
                .all(|other| is_bare(other) && other.only_digest() == self.only_digest())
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
        tick_ns: u64,
        tallies: &[Tally<'_>],
    ) -> Vec<Run> {
        let options = &self.options;
        let settings = Settings {
            rounds,
            quick: options.quick,
            interrupted: rounds < options.rounds(),
            filter: options.filter.clone(),
            sizes: options.sizes.clone(),
            tick_ns: Some(tick_ns),
            longest_call_ns: None,
            layouts: Some(self.layouts.len().min(rounds as usize).max(1) as u32),
        };
        let outlines: Vec<Outline> = self.studies.iter().map(|s| s.outline.clone()).collect();
        let runs = self.studies.iter().cloned().enumerate().map(|(index, study)| {
            let points = |twins| {
                let of_study =
                    tallies.iter().filter(|t| t.case.study == index && t.is_twin == twins);
                of_study.map(|tally| tally.to_point(&study, tallies, tick_ns)).collect()
            };
            let longest_call = skipping::limit(&study, options.quick);
            let mut styles = assign_styles(&outlines);
            styles.retain(|name, _| study.outline.contender_index(name).is_some());
            Run {
                provenance: provenance.clone(),
                settings: Settings {
                    longest_call_ns: Some(longest_call.as_nanos() as u64),
                    ..settings.clone()
                },
                styles,
                points: points(false),
                twins: points(true),
                study: study.outline,
                size_name: study.size_name,
                story: study.story,
                wording: study.wording,
                facets: study.facets,
                hashes_names: false,
            }
        });
        runs.filter(|run| !run.points.is_empty()).collect()
    }
}
