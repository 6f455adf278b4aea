//! Checks every answer of a plan before anything is timed, and says who is to blame for a fault.

use std::sync::atomic::AtomicBool;

use anyhow::{Error, Result, anyhow, ensure};
use countout_study::Random;

use super::plan::Plan;
use super::progress::Progress;
use super::rig::{Rig, Workers};
use super::tally::Tally;
use crate::gen_line;
use crate::worker::{Case, CheckGroup, Crashed, Event, Job, Step};

/// Any input of a pool may take this many times as long as the first was allowed.
const MORE_PATIENCE: u32 = 3;

impl Plan {
    /// Checks every answer without timing. Returns how many points were checked: neither floors
    /// nor skipped points are, nor a point with nothing to be compared with.
    pub fn check_only(
        &self,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<usize> {
        let plan = self.prepared(&Workers(stop), progress)?;
        let tallies = plan.check(&Workers(stop), progress)?;
        Ok(tallies.iter().filter(|tally| tally.checked.is_compared).count())
    }

    /// As [`surveyed`](Self::surveyed). Every point of such a study counts twice in the progress.
    pub(super) fn prepared(
        &self,
        machine: &dyn Rig,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self> {
        progress(self.checking(0));
        self.surveyed(machine, &mut |done| progress(self.checking(done)))
    }

    fn surveyed_points(&self) -> usize {
        self.points.iter().filter(|point| self.own[point.case.study].is_some()).count()
    }

    fn checking(&self, done: usize) -> Progress {
        Progress::Checking { done, total: self.surveyed_points() + self.points.len() }
    }

    pub(super) fn check(
        &self,
        machine: &dyn Rig,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Tally<'_>>> {
        let groups = self.points.chunk_by(|a, b| a.case == b.case).map(|points| {
            let own = self.own[points[0].case.study].as_ref();
            CheckGroup {
                case: points[0].case,
                contenders: points.iter().map(|point| (point.contender, point.budget)).collect(),
                reference: points[0].reference,
                patience: own.map(|own| self.patience(own).saturating_mul(MORE_PATIENCE)),
            }
        });
        let (mut tallies, mut current) = (Vec::new(), (Step::Make, 0));
        let ended = machine.run(&Job::Check(groups.collect()), &mut |event| match event {
            Event::Trying { step, input } => current = (step, input),
            Event::Checked(checked) => {
                let planned = &self.points[tallies.len()];
                tallies.push(Tally { planned, checked, is_twin: false, rounds: Vec::new() });
                progress(self.checking(self.surveyed_points() + tallies.len()));
            }
            _ => {}
        });
        ended.map_err(|error| match self.points.get(tallies.len()) {
            Some(point) => self.blame(error, point.case, current.0, current.1),
            None => error,
        })?;
        ensure!(tallies.len() == self.points.len(), "the checking process ended early");
        Ok(tallies)
    }

    /// Names what a worker was running when it crashed, and how to get that input.
    pub(super) fn blame(&self, error: Error, case: Case, step: Step, input: u64) -> Error {
        let Some(crash) = error.downcast_ref::<Crashed>() else { return error };
        let (outline, Case { size, seed, .. }) = (&self.outlines[case.study], case);
        let (study, workload) = (&outline.name, &outline.workloads[case.workload].name);
        let name = match step {
            Step::Make => "making the input",
            Step::Solve(index) => {
                outline.contenders.get(index).map_or("the reference", |c| &c.name)
            }
        };
        let place = match (&self.own[case.study], step) {
            (Some(own), Step::Make) if case.pool > 1 => {
                format!("on {study}/{workload} at {} = {size}", own.size_name)
            }
            (Some(own), _) => format!(
                "on {study}/{workload} at {} = {size}, with the seed {}",
                own.size_name,
                Random::input_seed(seed, size, input)
            ),
            (None, _) => format!(
                "on input {input} of {study}/{workload}/{name}/{size}\n  which this prints: {}",
                gen_line(study, workload, size, seed, input)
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
