//! Finds how far each contender of a study without cost estimates can go, by trying its sizes in
//! order and predicting each from the two before it.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use countout_study::Own;

use super::plan::{Plan, Planned};
use super::rig::Rig;
use crate::worker::{Budget, Case, Crashed, Event, Job, Step, SurveyTask};

const LONGEST_CALL: Duration = Duration::from_secs(1);
const QUICK_LONGEST_CALL: Duration = Duration::from_millis(50);
/// A call is stopped once it has taken this many times the longest, and a second more.
const PATIENCE: u32 = 3;
/// Shorter times are mostly fixed costs and noise, which say nothing of growth.
const SHORTEST_TELLING_NS: f64 = 10e3;
/// By this factor, two timings of one call may differ.
const NOISE: f64 = 1.2;
/// An input that is made this fast is a few numbers, whatever its size, so a pool can hold many.
const TINY_INPUT_NS: f64 = 5e3;
const TINY_INPUTS: u64 = 256;
/// The slowest contender's pass over a pool takes no longer, unless one call does.
const LONGEST_PASS_NS: f64 = 50e6;

/// What one step took at each size so far; `None` once it has been given up.
type History = Option<Vec<(u64, f64)>>;

impl Plan {
    /// The plan with every skip and every pool decided. `progress` gets the points done.
    pub(crate) fn surveyed(
        &self,
        machine: &dyn Rig,
        progress: &mut dyn FnMut(usize),
    ) -> Result<Self> {
        let mut plan = self.clone();
        let mut histories = BTreeMap::new();
        let mut done = 0;
        for points in plan.points.chunk_by_mut(|a, b| a.case == b.case) {
            let Case { study, workload, .. } = points[0].case;
            if let Some(own) = &self.own[study] {
                self.survey(machine, own, points, histories.entry((study, workload)).or_default())?;
                done += points.len();
                progress(done);
            }
        }
        Ok(plan)
    }

    fn longest_call(&self, own: &Own) -> Duration {
        let longest = own.longest_call.unwrap_or(LONGEST_CALL);
        if self.options.quick { longest.min(QUICK_LONGEST_CALL) } else { longest }
    }

    /// How long a worker may stay silent in one call.
    pub(super) fn patience(&self, own: &Own) -> Duration {
        self.longest_call(own).saturating_mul(PATIENCE).saturating_add(Duration::from_secs(1))
    }

    /// Of the points of one case.
    fn survey(
        &self,
        machine: &dyn Rig,
        own: &Own,
        points: &mut [Planned],
        histories: &mut BTreeMap<Step, History>,
    ) -> Result<()> {
        let case = Case { pool: 1, ..points[0].case };
        let reference = own.has_reference.then_some(self.outlines[case.study].contenders.len());
        let solvers = reference
            .into_iter()
            .chain(points.iter().map(|point| point.contender))
            .map(Step::Solve);
        let mut steps: Vec<Step> = [Step::Make].into_iter().chain(solvers).collect();
        let longest_ns = self.longest_call(own).as_nanos() as f64;
        steps.retain(|&step| {
            let history = histories.entry(step).or_insert(Some(Vec::new()));
            history.take_if(|times| predict(times, case.size) > longest_ns);
            history.is_some()
        });

        let mut took = BTreeMap::new();
        while steps.len() > 1 && steps[0] == Step::Make {
            let task = SurveyTask { case, steps: steps.clone(), patience: self.patience(own) };
            let mut finished = 0;
            let ended = machine.run(&Job::Survey(task), &mut |event| {
                if let Event::Took(ns) = event {
                    took.insert(steps[finished], ns);
                    finished += 1;
                }
            });
            let (Err(error), Some(&culprit)) = (ended, steps.get(finished)) else { break };
            if !error.downcast_ref().is_some_and(Crashed::is_too_much_work) {
                return Err(self.blame(error, case, culprit, 0));
            }
            histories.insert(culprit, None);
            took.remove(&culprit);
            steps.drain(finished.min(1)..=finished);
        }
        for (step, &ns) in &took {
            histories.get_mut(step).into_iter().flatten().for_each(|h| h.push((case.size, ns)));
        }

        let making = took.remove(&Step::Make).unwrap_or_default();
        let affordable = LONGEST_PASS_NS / (making + took.values().copied().fold(1.0, f64::max));
        // A power of two, so that a rerun seldom gets other inputs.
        let pool =
            match points[0].case.pool.max(if making < TINY_INPUT_NS { TINY_INPUTS } else { 1 }) {
                whole if whole as f64 <= affordable => whole,
                _ => 1 << (affordable as u64).max(1).ilog2(),
            };
        for point in points {
            point.case.pool = pool;
            point.reference = reference.filter(|&index| took.contains_key(&Step::Solve(index)));
            if !took.contains_key(&Step::Solve(point.contender)) {
                point.budget = Budget::Skip;
            }
        }
        Ok(())
    }
}

/// Extends the line through the last two times on a log-log plot. A guess that is too low only
/// costs the wait until the call is stopped, so where little is known it guesses low.
fn predict(times: &[(u64, f64)], size: u64) -> f64 {
    match *times {
        [.., (before, earlier), (last, latest)] if latest >= SHORTEST_TELLING_NS => {
            // Sizes that lie close together would turn noise into a steep line.
            let apart = (last as f64 / before as f64).ln().max(f64::EPSILON);
            let growth = ((latest / earlier.max(1.0)).ln() - NOISE.ln()).max(0.0);
            latest * (size as f64 / last as f64).powf(growth / apart)
        }
        [.., (_, latest)] => latest,
        [] => 0.0,
    }
}

#[test]
fn growth_is_extended_but_noise_is_not() {
    let quadratic = predict(&[(1000, 1e6), (10_000, 1e8)], 100_000);
    assert!((8e9..=1e10).contains(&quadratic), "{quadratic}");
    assert!(predict(&[(10, 20.0), (100, 200.0)], 10u64.pow(18)) < 1e3);
    assert!(predict(&[(1000, 1e6), (1001, 1.1e6)], 1_000_000) < 2e6);
    assert!(predict(&[(30, 3e6), (35, 33e6)], 45) > 1e9);
    assert_eq!([predict(&[], 5), predict(&[(1, 7e9)], 5)], [0.0, 7e9]);
}
