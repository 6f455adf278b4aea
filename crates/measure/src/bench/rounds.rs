//! Times a plan's points in shuffled rounds.

use std::fmt;
use std::sync::atomic::AtomicBool;

use anyhow::{Error, Result, ensure};
use countout_results::{Provenance, Run};
use countout_system::Interrupted;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::plan::Plan;
use super::progress::Progress;
use super::runner::{JobRunner, Workers};
use super::schedule::Schedule;
use super::tally::Tally;
use crate::worker::{Event, Job, Step, TimeTask, seconds_for};

/// A round failed after others had been finished.
#[derive(Debug)]
pub struct Unfinished {
    /// The finished rounds, marked as interrupted.
    pub runs: Vec<Run>,
    /// Why the next one failed.
    pub cause: Error,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.cause)
    }
}

impl std::error::Error for Unfinished {}

impl Plan {
    /// Checks and times; returns one run per study. Once `stop` is set, it returns the finished
    /// rounds, marked as interrupted, or [`Interrupted`] if there are none.
    pub fn measure(
        &self,
        provenance: &Provenance,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Run>> {
        self.measure_on(&Workers(stop), provenance, progress)
    }

    pub(super) fn measure_on(
        &self,
        runner: &dyn JobRunner,
        provenance: &Provenance,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Run>> {
        let mut tallies = self.check(runner, progress)?;
        self.add_twins(&mut tallies);
        let measured = tallies.iter().filter(|tally| tally.checked.is_some());
        let (effort, shortest) =
            (self.options.effort(measured.count()), self.options.shortest_round());
        let timed: Vec<(usize, f64, Schedule)> = (tallies.iter().enumerate())
            .filter_map(|(index, tally)| {
                let pass_ns = tally.cost_ns()?;
                Some((index, seconds_for(pass_ns), Schedule::new(effort, pass_ns, index)))
            })
            .collect();
        ensure!(
            !timed.is_empty() || self.skips_everything(&[]),
            "nothing can be measured: even at the smallest size, every call took too long or ran out \
             of memory; choose smaller sizes, or allow more with .longest_call(…){}",
            if self.options.quick { " and without --quick" } else { "" }
        );
        let (mut finished, mut done) = (0, 0.0);
        while finished < effort.rounds {
            let (round, began, done_before) = (finished, runner.now(), done);
            let to_come = timed.iter().map(|(index, seconds, schedule)| {
                seconds * schedule.rounds_to_come(round, &tallies[*index].rounds) as f64
            });
            let least = (shortest * (effort.rounds - round)).as_secs_f64();
            let total = done + to_come.sum::<f64>().max(least);
            let due = (timed.iter())
                .filter(|(index, _, schedule)| schedule.is_due(round, &tallies[*index].rounds))
                .filter_map(|&(index, ..)| Some((index, tallies[index].task(round)?)))
                .collect();
            let mut advance = |seconds| {
                done += seconds;
                progress(Progress::Timing { round, done, total });
            };
            match self.time_round(runner, round, due, &mut tallies, &mut advance) {
                Err(error) if error.is::<Interrupted>() && finished > 0 => break,
                Err(cause) if finished > 0 => {
                    let runs = self.runs(provenance, finished, &tallies);
                    return Err(Unfinished { runs, cause }.into());
                }
                other => other?,
            }
            finished += 1;
            runner.wait_until(began + shortest);
            done = done.max(done_before + shortest.as_secs_f64());
        }
        Ok(self.runs(provenance, finished, &tallies))
    }

    /// Adds a round to each tally that is due, or to none if the round is not finished.
    fn time_round(
        &self,
        runner: &dyn JobRunner,
        round: u32,
        mut order: Vec<(usize, TimeTask)>,
        tallies: &mut [Tally<'_>],
        advance: &mut dyn FnMut(f64),
    ) -> Result<()> {
        order.shuffle(&mut Pcg64::seed_from_u64(self.options.seed() ^ u64::from(round) << 32));
        advance(0.0);
        let mut timed = Vec::new();
        let job = Job::Time(order.iter().map(|&(_, task)| task).collect());
        let ended = runner.run(&job, &mut |event| {
            if let Event::Timed(samples) = event {
                advance(tallies[order[timed.len()].0].cost_ns().map_or(0.0, seconds_for));
                timed.push(samples);
            }
            None
        });
        let culprit = order.get(timed.len()).map(|&(index, _)| tallies[index].planned);
        ended.map_err(|error| match culprit {
            Some(point) => self.blame(error, point.case, Step::Solve(point.contender), 0),
            None => error,
        })?;
        ensure!(timed.len() == order.len(), "the process of round {} ended early", round + 1);
        for ((index, _), samples) in order.into_iter().zip(timed) {
            tallies[index].rounds.push(samples);
        }
        Ok(())
    }
}
