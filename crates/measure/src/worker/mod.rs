//! The processes that do the measuring: this executable, run again with a job.

mod check;
mod process;
mod protocol;
#[cfg(unix)]
mod supervisor;
mod survey;
mod time;

use std::io::BufRead;
use std::process::ExitCode;

use anyhow::{Context, Result};
use countout_study::Study;

#[cfg(test)]
pub(crate) use check::check;
pub use process::Interrupted;
pub(crate) use process::{Crashed, run};
pub(crate) use protocol::{
    Budget, Case, CheckGroup, Checked, Ending, Event, Job, RunTask, Step, SurveyTask, TimeTask,
    Usage,
};
#[cfg(test)]
pub(crate) use survey::survey;
pub(crate) use time::seconds_for;
#[cfg(test)]
pub(crate) use time::{SAMPLES, time};

use crate::clock::SystemClock;
use protocol::VARIABLE;

/// If this process was started as a worker, does its job and returns the status to exit with.
pub fn serve_if_worker(studies: &[&dyn Study]) -> Option<ExitCode> {
    std::env::var_os(VARIABLE)?;
    std::panic::set_hook(Box::new(|panic| protocol::send(&Event::Panicked(panic.to_string()))));
    Some(match serve(studies) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    })
}

fn serve(studies: &[&dyn Study]) -> Result<()> {
    let mut line = String::new();
    std::io::stdin().lock().read_line(&mut line)?;
    let job = serde_json::from_str(&line)
        .with_context(|| format!("{VARIABLE} is set, but no job came"))?;
    if !matches!(job, Job::Supervise(_)) {
        crate::os::die_with_parent();
        crate::os::settle_allocator();
    }
    let send = &mut |event| protocol::send(&event);
    match job {
        Job::Survey(task) => survey::survey(studies, &task, &SystemClock, send),
        Job::Check(groups) => check::check(studies, &groups, &SystemClock, send),
        Job::Time(tasks) => time::time(studies, &tasks, &SystemClock, &mut time::criterion(), send),
        #[cfg(unix)]
        Job::Supervise(task) => send(Event::Ended(supervisor::supervise(&task)?)),
        #[cfg(not(unix))]
        Job::Supervise(_) => {
            let why = "judging needs a Unix system, such as Linux, macOS or WSL";
            send(Event::Ended(Ending::NotStarted(why.into())));
        }
    }
    Ok(())
}
