//! Checks a plan's points, then times them in shuffled rounds.

use std::sync::atomic::AtomicBool;

use anyhow::{Error, Result, anyhow, ensure};
use countout_results::{Provenance, Run};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::entry::Entry;
use super::machine::{Machine, Workers};
use super::plan::{Plan, Planned, id};
use super::schedule::Schedule;
use crate::worker::{CheckGroup, Crashed, Event, Job, TimeTask, seconds_for};
use crate::{Interrupted, gen_line};

/// How far a run has come.
#[derive(Debug, Clone, Copy)]
pub enum Progress {
    /// Answers are being checked.
    Checking {
        /// The points checked so far.
        done: usize,
        /// All points.
        total: usize,
    },
    /// Points are being timed.
    Timing {
        /// Counted from 0.
        round: u32,
        /// The predicted seconds of the work done so far.
        done: f64,
        /// The predicted seconds of all rounds.
        total: f64,
    },
}

impl Plan {
    /// Checks every answer without timing. Returns how many points were checked: neither floors
    /// nor skipped points are.
    pub fn check_only(
        &self,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<usize> {
        let entries = self.check(&Workers(stop), progress)?;
        Ok(entries.iter().filter(|entry| entry.checked.counts.is_some()).count())
    }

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
        machine: &dyn Machine,
        provenance: &Provenance,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Run>> {
        let mut entries = self.check(machine, progress)?;
        self.add_twins(&mut entries);
        let measured = entries.iter().filter(|entry| entry.checked.pass_ns.is_some());
        let (effort, shortest) =
            (self.options.effort(measured.count()), self.options.shortest_round());
        let timed: Vec<(usize, f64, Schedule)> = (entries.iter().enumerate())
            .filter_map(|(index, entry)| {
                let pass_ns = entry.checked.pass_ns?;
                Some((index, seconds_for(pass_ns), Schedule::new(effort, pass_ns, index)))
            })
            .collect();
        let (mut finished, mut done) = (0, 0.0);
        while finished < effort.rounds {
            let (round, began, done_before) = (finished, machine.now(), done);
            let to_come = timed.iter().map(|(index, seconds, schedule)| {
                seconds * schedule.rounds_to_come(round, &entries[*index].rounds) as f64
            });
            let least = (shortest * (effort.rounds - round)).as_secs_f64();
            let total = done + to_come.sum::<f64>().max(least);
            let due = (timed.iter())
                .filter(|(index, _, schedule)| schedule.is_due(round, &entries[*index].rounds))
                .filter_map(|&(index, ..)| Some((index, entries[index].task(round)?)))
                .collect();
            let mut advance = |seconds| {
                done += seconds;
                progress(Progress::Timing { round, done, total });
            };
            match self.time_round(machine, round, due, &mut entries, &mut advance) {
                Err(error) if error.is::<Interrupted>() && finished > 0 => break,
                other => other?,
            }
            finished += 1;
            machine.wait_until(began + shortest);
            done = done.max(done_before + shortest.as_secs_f64());
        }
        Ok(self.runs(provenance, finished, &entries))
    }

    fn check(
        &self,
        machine: &dyn Machine,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Entry<'_>>> {
        let groups = self.points.chunk_by(|a, b| a.case == b.case).map(|points| CheckGroup {
            case: points[0].case,
            contenders: points.iter().map(|point| (point.contender, point.budget)).collect(),
        });
        let (mut entries, mut current_input) = (Vec::new(), 0);
        progress(Progress::Checking { done: 0, total: self.points.len() });
        let ended = machine.run(&Job::Check(groups.collect()), &mut |event| match event {
            Event::Trying { input } => current_input = input,
            Event::Checked(checked) => {
                let planned = &self.points[entries.len()];
                entries.push(Entry { planned, checked, is_twin: false, rounds: Vec::new() });
                current_input = 0;
                progress(Progress::Checking { done: entries.len(), total: self.points.len() });
            }
            _ => {}
        });
        ended.map_err(|error| self.blame(error, self.points.get(entries.len()), current_input))?;
        ensure!(entries.len() == self.points.len(), "the checking process ended early");
        Ok(entries)
    }

    /// Adds a round to each entry that is due, or to none if the round is not finished.
    fn time_round(
        &self,
        machine: &dyn Machine,
        round: u32,
        mut order: Vec<(usize, TimeTask)>,
        entries: &mut [Entry<'_>],
        advance: &mut dyn FnMut(f64),
    ) -> Result<()> {
        order.shuffle(&mut Pcg64::seed_from_u64(self.options.seed() ^ u64::from(round) << 32));
        advance(0.0);
        let mut timed = Vec::new();
        let job = Job::Time(order.iter().map(|&(_, task)| task).collect());
        let ended = machine.run(&job, &mut |event| {
            if let Event::Timed(samples) = event {
                advance(seconds_for(order[timed.len()].1.pass_ns));
                timed.push(samples);
            }
        });
        let culprit = order.get(timed.len()).map(|&(index, _)| entries[index].planned);
        ended.map_err(|error| self.blame(error, culprit, 0))?;
        ensure!(timed.len() == order.len(), "the process of round {} ended early", round + 1);
        for ((index, _), samples) in order.into_iter().zip(timed) {
            entries[index].rounds.push(samples);
        }
        Ok(())
    }

    fn blame(&self, error: Error, point: Option<&Planned>, input: u64) -> Error {
        let Some(point) = point.filter(|_| error.is::<Crashed>()) else { return error };
        let (name, study) = (&point.name, &self.outlines[point.case.study].name);
        anyhow!(
            "{} {error}\n  on input {input} of {}\n  which this prints: {}",
            name.contender,
            id(&self.outlines, point),
            gen_line(study, &name.workload, name.size, point.case.seed, input),
        )
    }
}
