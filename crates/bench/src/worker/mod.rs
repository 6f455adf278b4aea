//! The processes that do the measuring: this executable, run again with a job.

mod check;
mod counting;
mod observed;
mod protocol;
mod retrace;
pub(crate) mod sampler;
mod turn;

use std::process::ExitCode;
use std::time::Duration;

pub(crate) use check::FIRST_INPUTS;
use countout_system::os;
pub(crate) use observed::MARKERS;
pub(crate) use protocol::Repeated;
pub(crate) use protocol::{
    Case, CheckTask, Checked, CheckedCase, Event, Job, Place, RetraceTask, Sampling, Step,
    TurnTask, WORKER,
};
use sampler::Sampler;
pub(crate) use turn::first_inputs;

use crate::benchmark::{Benchmark, Fixture};
use crate::timing::clock::{Clock, SystemClock};

/// A worker that only watches reports the mean of this many readings, which is about as sure as
/// the mean of a turn's.
const READINGS_PER_REPORT: u64 = 200;

/// If this process was started as a worker, does its job and returns the status to exit with.
pub(crate) fn serve_if_worker(studies: &[&dyn Benchmark]) -> Option<ExitCode> {
    WORKER.serve(|job, send| {
        os::die_with_parent();
        Worker { studies, clock: &SystemClock, send }.work(&job, sampler::of_this_build);
        Ok(())
    })
}

/// Runs a study's code, and says beforehand which, so that a crash or a hang can be traced to it.
pub(crate) struct Worker<'a> {
    pub(crate) studies: &'a [&'a dyn Benchmark],
    pub(crate) clock: &'a dyn Clock,
    pub(crate) send: &'a mut dyn FnMut(Event),
}

impl<'a> Worker<'a> {
    pub(crate) fn work(&mut self, job: &Job, sampler: Sampler) {
        let result = match job {
            Job::Check(task) => self.check(task).map(Event::Checked),
            Job::Time(task) => self.take_turn(task, sampler).map(Event::Timed),
            Job::Retrace(task) => self.retrace(task).map(|()| Event::Retraced),
            &Job::Execute(case, contender, calls) => {
                self.execute(case, contender, calls).map(|()| Event::Executed)
            }
            Job::Repeat(task) => self.repeat(task).map(Event::Repeated),
            Job::Watch(time) => Ok(Event::Watched(self.watch(*time))),
        };
        (self.send)(result.unwrap_or_else(Event::WrongAnswer));
    }

    fn begin(&mut self, step: Step, input: Option<u64>) {
        (self.send)(Event::Begins(Place { step, input }));
    }

    /// Each process reads a file for itself, so it must find the one that the run describes.
    fn fixture(&mut self, case: Case, queried: u64) -> Result<Box<dyn Fixture + 'a>, String> {
        let study = self.studies[case.study];
        if case.checksum.is_some() && study.checksum(case.workload) != case.checksum {
            self.begin(Step::Make, None);
            return Err("found other bytes than the run began with; leave the input as it is \
                while it is measured"
                .into());
        }
        Ok(study.fixture(case.workload, case.size, case.seed, queried))
    }

    fn watch(&self, time: Duration) -> Vec<u64> {
        let until = self.clock.wall() + time;
        let mut means = Vec::new();
        while self.clock.wall() < until {
            let total: u64 = (0..READINGS_PER_REPORT).map(|_| self.clock.witness_ns()).sum();
            means.push(total / READINGS_PER_REPORT);
        }
        means
    }
}
