//! Checks the answers of a plan before anything is timed, and finds what must be skipped.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use countout_results::{NoTime, quantile};
use countout_study::{Kind, Variety};
use countout_system::Crashed;

use super::planned::Planned;
use super::progress::Progress;
use super::runner::{JobRunner, Workers};
use super::skipping::{History, too_slow};
use super::tally::{CaseFacts, Tally, only_digest};
use super::{Options, Plan};
use crate::benchmark::{Answers, Description};
use crate::worker::{CheckTask, CheckedCase, Event, FIRST_INPUTS, Job, Place, Step};

/// A call is stopped once it has taken this many times the longest allowed, and a second more.
const PATIENCE: u32 = 3;
/// The run's calmest is this quantile of the witness' times, so that one lucky time is not.
const CALMEST: f64 = 0.02;
/// A busy machine slows most code by about this power of what it does to the witness.
const SENSITIVITY: f64 = 0.75;

pub(crate) struct CheckedPlan<'a> {
    pub(crate) tallies: Vec<Tally<'a>>,
    pub(super) witnesses_ns: Vec<f64>,
    /// The branches that make this CPU forget.
    pub(crate) forgetting: u32,
    /// What it takes to start a worker.
    pub(super) start: Duration,
}

/// What a worker that checked a case has shown.
struct Report {
    case: CheckedCase,
    /// The contenders whose last call printed.
    printing: HashSet<Step>,
    start: Duration,
}

pub(super) fn calmest(witnesses_ns: &[f64]) -> Option<f64> {
    quantile(witnesses_ns, CALMEST)
}

impl Plan {
    /// Checks every answer without timing. Returns how many points were checked: neither floors
    /// nor skipped points are, nor a point with nothing to be compared with.
    pub(crate) fn check_only(
        &self,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<usize> {
        let tallies = self.check(&Workers::of_this_executable(stop), progress)?.tallies;
        Ok(tallies.iter().filter(|tally| tally.is_compared).count())
    }

    pub(crate) fn check(
        &self,
        runner: &dyn JobRunner,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<CheckedPlan<'_>> {
        let mut tallies = Vec::new();
        let mut start = Duration::MAX;
        let forgetting = runner.clock().enough_forgetting();
        for sweep in self.points.chunk_by(|a, b| a.case.sweep() == b.case.sweep()) {
            let mut history = History::default();
            for points in sweep.chunk_by(|a, b| a.case == b.case) {
                progress(Progress::Checking { done: tallies.len(), total: self.points.len() });
                let report = self.check_case(runner, points, forgetting, &mut history)?;
                start = start.min(report.start);
                tallies.extend(self.tallies(points, report, &history));
            }
        }
        let all_checked = tallies.iter().filter_map(|tally| tally.checked);
        let witnesses_ns = Vec::from_iter(all_checked.map(|checked| checked.witness_ns as f64));
        // A point's recipe goes by its pace, and should be the same after a busy check.
        let calm_ns = calmest(&witnesses_ns).unwrap_or(1.0);
        for checked in tallies.iter_mut().filter_map(|tally| tally.checked.as_mut()) {
            let slowdown = (checked.witness_ns as f64 / calm_ns).max(1.0);
            checked.pace.call_ns /= slowdown.powf(SENSITIVITY);
        }
        // A busy moment makes too little forgetting seem enough, so it is tried at a second one.
        let forgetting = forgetting.max(runner.clock().enough_forgetting());
        Ok(CheckedPlan { tallies, witnesses_ns, forgetting, start })
    }

    fn tallies<'a>(
        &self,
        points: &'a [Planned],
        report: Report,
        history: &History,
    ) -> Vec<Tally<'a>> {
        let first = &points[0];
        let study = &self.studies[points[0].case.study];
        let facts = Rc::new(facts(study, first, &report.case));
        let has_other_answer = study.answers != Answers::Empty && report.case.contenders.len() > 1;
        let is_build = study.workload(first.case.workload).is_build();
        // The answers of any other study may print differently in every process, as a hash map does.
        let digest = match study.answers {
            Answers::Known => facts.digest(FIRST_INPUTS as usize),
            _ => None,
        };
        let tally = |planned: &'a Planned| {
            let no_time = history.reason_to_skip(planned);
            let checked = match no_time {
                Some(_) => None,
                None => report.case.of(planned.contender),
            };
            let is_solver =
                study.outline.contenders[planned.contender].kind != Kind::Floor && !is_build;
            Tally {
                planned,
                facts: facts.clone(),
                checked,
                is_solver,
                is_compared: checked.is_some() && is_solver && has_other_answer,
                no_time,
                prints: report.printing.contains(&Step::Solve(planned.contender)),
                digest,
                no_count: None,
                hot_spots: Vec::new(),
                turns: Vec::new(),
            }
        };
        points.iter().map(tally).collect()
    }

    /// Checks the points of one case, and starts again without any that proves too much work.
    fn check_case(
        &self,
        runner: &dyn JobRunner,
        points: &[Planned],
        forgetting: u32,
        history: &mut History,
    ) -> Result<Report> {
        let first = &points[0];
        let case = points[0].case;
        let study = &self.studies[case.study];
        let reference = reference(study, first);
        loop {
            let is_kept = |point: &&Planned| history.reason_to_skip(point).is_none();
            let mut kept = Vec::from_iter(points.iter().filter(is_kept));
            if !kept.is_empty() {
                kept.splice(..0, reference.iter().filter(is_kept));
            } else if first.estimate_ns.is_none() {
                // Its input may be too large to make.
                let case = CheckedCase::of_nothing(case.size);
                return Ok(Report { case, printing: HashSet::new(), start: Duration::MAX });
            }
            let may_be_skipped = |step| {
                let mut waiting =
                    kept.iter().filter(|p| [Step::Make, Step::Solve(p.contender)].contains(&step));
                waiting.all(|point| point.longest_call.is_some())
            };
            let task = CheckTask {
                case,
                variety: study.varieties[case.workload],
                has_queries: study.has_queries(first.case.workload),
                forgetting,
                contenders: kept.iter().map(|point| (point.contender, point.estimate_ns)).collect(),
            };
            match self.run_check(runner, task, &may_be_skipped)? {
                Err((step, cause)) => history.give_up(step, cause),
                Ok(report) => {
                    history.add(first, Step::Make, report.case.making_ns);
                    for (point, (_, checked)) in kept.iter().zip(&report.case.contenders) {
                        history.add(point, Step::Solve(point.contender), checked.pace.call_ns);
                    }
                    return Ok(report);
                }
            }
        }
    }

    /// The inner error is a step that must be skipped, and why.
    fn run_check(
        &self,
        runner: &dyn JobRunner,
        task: CheckTask,
        may_be_skipped: &dyn Fn(Step) -> bool,
    ) -> Result<Result<Report, (Step, NoTime)>> {
        let case = task.case;
        let began = runner.clock().wall();
        // Not a quick run's shorter limit, since a first call may have something to build.
        let longest_call = self.studies[case.study].longest_call;
        let patience = longest_call.saturating_mul(PATIENCE).saturating_add(Duration::from_secs(1));
        // Only the first inputs decide a skip; the others may be somewhat harder.
        let decides = |place: Place| place.input.is_some_and(|input| input < FIRST_INPUTS);

        let mut checked = None;
        let mut printing = HashSet::new();
        let mut start = None;
        let mut step = Step::Make;
        let ended = runner.trace(0, &Job::Check(task), &mut |event, has_printed| {
            start.get_or_insert_with(|| runner.clock().wall() - began);
            match event {
                Event::Begins(place) => {
                    step = place.step;
                    let factor = if decides(place) { 1 } else { PATIENCE };
                    if may_be_skipped(step) {
                        return Some(patience.saturating_mul(factor));
                    }
                }
                Event::Returned if has_printed => _ = printing.insert(step),
                Event::Returned => _ = printing.remove(&step),
                Event::Checked(case) => checked = Some(case),
                _ => {}
            }
            None
        });
        let Err((error, place)) = ended else {
            let case = checked.context("the checking process reported nothing")?;
            return Ok(Ok(Report { case, printing, start: start.unwrap_or_default() }));
        };
        let may_skip = place.is_some_and(decides) && may_be_skipped(step);
        match error.downcast_ref() {
            Some(Crashed::TooSlow(_)) if may_skip => Ok(Err((step, too_slow(step)))),
            Some(Crashed::OutOfMemory | Crashed::Killed) if may_skip => {
                Ok(Err((step, NoTime::OutOfMemory)))
            }
            _ => Err(self.blame(runner, case, None, (error, place))),
        }
    }
}

impl CheckedPlan<'_> {
    /// The points that are not skipped.
    pub(super) fn measurable(&self) -> usize {
        self.tallies.iter().filter(|tally| tally.checked.is_some()).count()
    }

    /// For a plan that has none of those.
    pub(super) fn nothing_to_measure(&self, options: &Options) -> Error {
        anyhow!(
            "nothing can be measured: even at the smallest size, {}; choose smaller sizes, or \
             allow more with .longest_call(…){}",
            match self.tallies[0].no_time {
                Some(NoTime::SlowInput) => "making the input takes too long",
                Some(NoTime::OutOfMemory) => "memory runs out",
                _ => "a call takes too long",
            },
            if options.quick { " and without --quick" } else { "" }
        )
    }
}

/// The study's reference, as a point beside `like`.
fn reference(study: &Description, like: &Planned) -> Option<Planned> {
    let longest_call = match study.answers {
        _ if study.workload(like.case.workload).is_build() => return None,
        Answers::Known => None,
        Answers::Reference => like.longest_call,
        Answers::EachOther | Answers::Empty => return None,
    };
    let contender = study.outline.contenders.len();
    Some(Planned { contender, longest_call, estimate_ns: None, ..like.clone() })
}

fn facts(study: &Description, point: &Planned, checked: &CheckedCase) -> CaseFacts {
    let stated = study.varieties[point.case.workload];
    let survey = checked.survey;
    let has_queries = study.has_queries(point.case.workload);
    let may_ignore_the_seed = stated == Variety::Endless && !has_queries && checked.inputs > 1;
    // Inputs that cannot be compared can still be told apart by their answers.
    let has_one_answer = may_ignore_the_seed
        && survey.differ.is_none()
        && study.answers != Answers::Empty
        && only_digest(&checked.digests).is_some();
    let ignores_the_seed = has_one_answer || (may_ignore_the_seed && survey.differ == Some(false));
    CaseFacts {
        inputs: checked.inputs,
        survey,
        has_queries,
        variety: if ignores_the_seed { Variety::One } else { stated },
        has_one_answer,
        digests: checked.digests.clone(),
        first_answer: checked.first_answer.clone(),
    }
}
