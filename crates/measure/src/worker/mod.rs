//! The processes that do the measuring: this executable, run again with a job.

mod check;
mod protocol;
pub(crate) mod sampler;
mod time;

use std::process::ExitCode;

use countout_study::{Benchmark, Called, Pool, Study, Watch, benchmarks};
use countout_system::os;

pub(crate) use protocol::{Case, CheckTask, Checked, CheckedPool, Event, Job, Place};
pub(crate) use protocol::{Names, RoundTask, Step, TimeTask, VERSION, WORKER};
pub(crate) use time::{TICKS, seconds_for};

use crate::clock::{Clock, SystemClock};
use sampler::Sampler;

/// If this process was started as a worker, does its job and returns the status to exit with.
pub fn serve_if_worker(studies: &[&dyn Study]) -> Option<ExitCode> {
    let status = serve_benchmarks(&benchmarks(studies));
    #[cfg(feature = "judge")]
    let status = status.or_else(countout_judge::serve_if_supervisor);
    status
}

/// As [`serve_if_worker`], for studies of any origin.
pub fn serve_benchmarks(studies: &[&dyn Benchmark]) -> Option<ExitCode> {
    WORKER.serve(|job, send| {
        os::die_with_parent();
        os::settle_heap();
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

/// A pool, and the case that it was made from.
type Made<'a> = (Case, Box<dyn Pool + 'a>);

impl<'a> Worker<'a> {
    pub(crate) fn work<'s>(&mut self, job: &Job, sampler: impl FnOnce() -> Sampler<'s>) {
        let done = match job {
            Job::Names => {
                return (self.send)(Event::Names(self.studies.iter().map(names).collect()));
            }
            Job::Check(task) => self.check(task).map(|pool| (self.send)(Event::Checked(pool))),
            Job::Time(task) => self.time_round(task, sampler()),
        };
        done.unwrap_or_else(|wrong| (self.send)(Event::WrongAnswer(wrong)));
    }

    fn begin(&mut self, case: Case, step: Step, input: Option<u64>) {
        let input = input.or((case.pool == 1).then_some(0));
        (self.send)(Event::Begins(Place { case, step, input }));
    }

    /// Also returns how long it took.
    fn make(&mut self, case: Case) -> (Made<'a>, f64) {
        self.begin(case, Step::Make, None);
        let mut pool = None;
        let took = self.clock.time(&mut || pool = Some(case.make(self.studies)));
        ((case, pool.expect("the clock makes the call")), took.cost_ns())
    }

    fn call(
        &mut self,
        (case, pool): &Made<'_>,
        contender: usize,
        input: u64,
        counted: bool,
        watch: Watch<'_>,
    ) -> Called {
        self.begin(*case, Step::Solve(contender), Some(input));
        pool.call(contender, input as usize, counted, &mut |call| {
            watch(call);
            (self.send)(Event::Returned);
        })
    }

    /// Checks the answers to some inputs. Returns how long the calls took.
    fn time_calls(
        &mut self,
        made: &Made<'_>,
        contender: usize,
        inputs: std::ops::Range<u64>,
    ) -> Result<f64, String> {
        let (clock, mut ns) = (self.clock, 0.0);
        for input in inputs {
            self.call(made, contender, input, false, &mut |call| ns += clock.time(call).cost_ns())?;
        }
        Ok(ns)
    }
}

fn names(study: &&dyn Benchmark) -> Names {
    let outline = study.description().outline;
    let workloads = outline.workloads.into_iter().map(|workload| workload.name).collect();
    (outline.name, workloads, outline.contenders.into_iter().map(|c| c.name).collect())
}
