//! Checks every answer of a plan before anything is timed, and finds what must be skipped.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use countout_study::{Answers, Kind, Random, Shape, gen_line};
use countout_system::Crashed;

use super::plan::{Plan, Planned};
use super::progress::Progress;
use super::runner::{JobRunner, Workers};
use super::skipping::{History, is_too_slow};
use super::tally::Tally;
use crate::worker::{Case, CheckTask, CheckedPool, Event, Job, Step};

/// A call is stopped once it has taken this many times the longest allowed, and a second more.
const PATIENCE: u32 = 3;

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
                let pool = self.check_pool(runner, points, &mut history)?;
                let study = &self.studies[points[0].case.study];
                tallies.extend(points.iter().map(|planned| {
                    let checked = pool.contenders.get(&planned.contender).copied();
                    let is_solver = study.outline.contenders[planned.contender].kind != Kind::Floor;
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
                        checked,
                        is_compared: checked.is_some() && is_solver && has_other_answer,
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
    ) -> Result<CheckedPool> {
        let (first, case) = (&points[0], points[0].case);
        let study = &self.studies[case.study];
        let reference = (study.answers == Answers::Reference)
            .then(|| Planned { contender: study.outline.contenders.len(), ..first.clone() });
        loop {
            let mut kept: Vec<&Planned> = reference.iter().chain(points).collect();
            kept.retain(|point| {
                let predicted_ns = history.predict(point.contender, case.size, point.estimate_ns);
                !is_too_slow(predicted_ns, point.longest_call)
            });
            if kept.is_empty() && first.estimate_ns.is_none() {
                // Its input may be too large to make.
                let shape = Shape { n: case.size, k: None };
                return Ok(CheckedPool { inputs: 1, shape, making_ns: 0.0, contenders: [].into() });
            }
            let patience = |step| {
                let waiting =
                    kept.iter().filter(|p| [Step::Make, Step::Solve(p.contender)].contains(&step));
                let longest = waiting.map(|point| point.longest_call).min()??;
                Some(longest.saturating_mul(PATIENCE).saturating_add(Duration::from_secs(1)))
            };
            let task = CheckTask { case, contenders: kept.iter().map(|p| p.contender).collect() };
            let (mut result, mut step, mut input) = (None, Step::Make, 0);
            let ended = runner.run(&Job::Check(task), &mut |event| match event {
                Event::Begins(next, on) => {
                    (step, input) = (next, on);
                    // Only the first input decides a skip; the others may be somewhat harder.
                    patience(step)
                        .map(|time| time.saturating_mul(if on > 0 { PATIENCE } else { 1 }))
                }
                Event::Checked(checked) => {
                    result = Some(checked);
                    None
                }
                _ => None,
            });
            if let Err(error) = ended {
                let may_be_skipped = input == 0 && patience(step).is_some();
                if !may_be_skipped || !error.downcast_ref().is_some_and(Crashed::is_too_much_work) {
                    return Err(self.blame(error, case, step, input));
                }
                history.give_up(step, case.size);
                continue;
            }
            let pool = result.context("the checking process ended early")?;
            history.add(Step::Make, case.size, pool.making_ns / pool.inputs as f64);
            for (&contender, checked) in &pool.contenders {
                history.add(Step::Solve(contender), case.size, checked.call_ns);
            }
            return Ok(pool);
        }
    }

    /// Names what a worker was running when it crashed, and how to get that input.
    pub(super) fn blame(&self, error: Error, case: Case, step: Step, input: u64) -> Error {
        let Some(crash) = error.downcast_ref::<Crashed>() else { return error };
        let (description, Case { size, seed, .. }) = (&self.studies[case.study], case);
        let outline = &description.outline;
        let (study, workload) = (&outline.name, &outline.workloads[case.workload].name);
        let name = match step {
            Step::Make => "making the input",
            Step::Solve(index) => {
                outline.contenders.get(index).map_or("the reference", |c| &c.name)
            }
        };
        let place = match description.has_text_form {
            true => format!(
                "on input {input} of {study}/{workload}/{name}/{size}\n  which this prints: {}",
                gen_line(study, workload, size, seed, input)
            ),
            false => format!(
                "on {study}/{workload} at {} = {size}{}",
                description.size_name.as_deref().unwrap_or("N"),
                // A pool is made all at once, so no one of its inputs is known to be the cause.
                match step == Step::Make && input > 0 {
                    true => String::new(),
                    false => format!(", with the seed {}", Random::input_seed(seed, size, input)),
                }
            ),
        };
        match crash {
            Crashed::Killed | Crashed::OutOfMemory => {
                anyhow!("the measuring process {crash}\n  It was at {name}, {place}")
            }
            _ => anyhow!("{name} {crash}\n  {place}"),
        }
    }
}
