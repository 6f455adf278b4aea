//! The processes that do the measuring: this executable, run again with a job.

mod check;
mod protocol;
pub(crate) mod sampler;
mod time;

use std::process::ExitCode;

use countout_study::{Benchmark, Study, benchmarks};
use countout_system::os;

pub(crate) use protocol::{
    Case, CheckTask, Checked, CheckedPool, Event, Job, Step, TimeTask, WORKER,
};
pub(crate) use time::seconds_for;
#[cfg(test)]
pub(crate) use {check::check, time::time};

use crate::clock::SystemClock;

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
        os::settle_allocator();
        match job {
            Job::Check(task) => check::check(studies, &task, &SystemClock, send),
            Job::Time(tasks) => {
                time::time(studies, &tasks, &SystemClock, sampler::of_this_build(), send)
            }
        }
        Ok(())
    })
}
