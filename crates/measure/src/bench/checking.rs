//! Checks every answer of a plan before anything is timed, and finds what must be skipped.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use countout_results::NoTime;
use countout_study::{Answers, Kind};
use countout_system::Crashed;

use super::plan::{Plan, Planned};
use super::progress::Progress;
use super::runner::{JobRunner, Workers};
use super::skipping::{History, too_slow};
use super::tally::Tally;
use crate::worker::{Case, CheckTask, CheckedPool, Event, Job, Place, Step};

/// A call is stopped once it has taken this many times the longest allowed, and a second more.
const PATIENCE: u32 = 3;

/// Whether each step's last call printed.
type Printing = BTreeMap<Step, bool>;

impl Plan {
    /// Checks every answer without timing. Returns how many points were checked: neither floors
    /// nor skipped points are, nor a point with nothing to be compared with.
    pub fn check_only(
        &self,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<usize> {
        let tallies = self.check(&Workers(stop), progress)?;
        Ok(tallies.iter().filter(|tally| tally.is_compared).count())
    }

    pub(crate) fn check(
        &self,
        runner: &dyn JobRunner,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Tally<'_>>> {
        let mut tallies = Vec::new();
        for sweep in self.points.chunk_by(|a, b| a.case.sweep() == b.case.sweep()) {
            let mut history = History::default();
            for points in sweep.chunk_by(|a, b| a.case == b.case) {
                progress(Progress::Checking { done: tallies.len(), total: self.points.len() });
                let (pool, printing) = self.check_pool(runner, points, &mut history)?;
                let (study, digests) =
                    (&self.studies[points[0].case.study], Rc::<[u64]>::from(&*pool.digests));
                tallies.extend(points.iter().map(|planned| {
                    let no_time = history.reason_to_skip(planned);
                    let checked = pool.contenders.get(&planned.contender).copied();
                    let checked = checked.filter(|_| no_time.is_none());
                    let is_solver = study.outline.contenders[planned.contender].kind != Kind::Floor
                        && study.facets.built_for(&planned.name.workload).is_none();
                    let has_other_answer = match study.answers {
                        Answers::Known => true,
                        Answers::Reference | Answers::EachOther => pool.contenders.len() > 1,
                        Answers::Empty => false,
                    };
                    Tally {
                        planned,
                        case: Case { pool: pool.inputs, ..planned.case },
                        shape: pool.shape,
                        making_ns: pool.making_ns,
                        handled: pool.handled,
                        checked,
                        is_solver,
                        is_compared: checked.is_some() && is_solver && has_other_answer,
                        no_time,
                        prints: printing.get(&Step::Solve(planned.contender)) == Some(&true),
                        digests: digests.clone(),
                        is_twin: false,
                        rounds: Vec::new(),
                    }
                }));
            }
        }
        Ok(tallies)
    }

    /// Checks the points of one case, and starts again without any that proves too much work.
    fn check_pool(
        &self,
        runner: &dyn JobRunner,
        points: &[Planned],
        history: &mut History,
    ) -> Result<(CheckedPool, Printing)> {
        let (first, case) = (&points[0], points[0].case);
        let study = &self.studies[case.study];
        let workload = &first.name.workload;
        let reference = (study.answers == Answers::Reference
            && study.facets.built_for(workload).is_none())
        .then(|| Planned { contender: study.outline.contenders.len(), ..first.clone() });
        loop {
            let mut kept: Vec<&Planned> = reference.iter().chain(points).collect();
            kept.retain(|point| history.reason_to_skip(point).is_none());
            if kept.is_empty() && first.estimate_ns.is_none() {
                // Its input may be too large to make.
                return Ok((CheckedPool::of_nothing(case.size), Printing::new()));
            }
            let may_be_skipped = |step| {
                let mut waiting =
                    kept.iter().filter(|p| [Step::Make, Step::Solve(p.contender)].contains(&step));
                waiting.all(|point| point.longest_call.is_some())
            };
            // Not a quick run's shorter limit, since a first call may have something to build.
            let patience =
                study.longest_call.saturating_mul(PATIENCE).saturating_add(Duration::from_secs(1));
            let task = CheckTask {
                case,
                is_pool_fixed: study.has_fixed_pools,
                contenders: kept.iter().map(|p| p.contender).collect(),
            };
            let (mut result, mut printing, mut begun) = (None, Printing::new(), BTreeSet::new());
            let (mut step, mut is_first) = (Step::Make, true);
            let ended =
                runner.trace(self.layout(0), &Job::Check(task), &mut |event, has_printed| {
                    match event {
                        Event::Begins(place) => {
                            (step, is_first) = (place.step, begun.insert(place.step));
                            // Only the first call decides a skip; the others may be somewhat harder.
                            let patience =
                                patience.saturating_mul(if is_first { 1 } else { PATIENCE });
                            return may_be_skipped(step).then_some(patience);
                        }
                        Event::Returned => _ = printing.insert(step, has_printed),
                        Event::Checked(checked) => result = Some(checked),
                        _ => {}
                    }
                    None
                });
            if let Err((error, place)) = ended {
                let cause = match (error.downcast_ref(), place) {
                    (Some(Crashed::TooSlow(_)), _) if is_first => Some(too_slow(step)),
                    (
                        Some(Crashed::OutOfMemory | Crashed::Killed),
                        Some(Place { input: Some(0), .. }),
                    ) => Some(NoTime::OutOfMemory),
                    _ => None,
                };
                let cause = cause.filter(|_| may_be_skipped(step));
                history.give_up(step, cause.ok_or_else(|| self.blame(error, place))?);
                continue;
            }
            let pool = result.context("the checking process reported nothing")?;
            let inputs = if study.facets.has_queries(workload) { 1 } else { pool.inputs };
            history.add(first, Step::Make, pool.making_ns / inputs as f64);
            for point in kept {
                history.add(
                    point,
                    Step::Solve(point.contender),
                    pool.contenders[&point.contender].call_ns,
                );
            }
            return Ok((pool, printing));
        }
    }
}
