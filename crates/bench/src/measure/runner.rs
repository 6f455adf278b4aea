//! Where a run's jobs are done.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Error, Result};
use countout_system::Crashed;

use crate::timing::clock::{Clock, SystemClock};
use crate::worker::{Event, Job, Place, WORKER};

/// Takes an event and whether anything was printed before it. Returns how long the next may take.
pub(crate) type OnEvent<'a> = &'a mut dyn FnMut(Event, bool) -> Option<Duration>;

/// Why a job failed, and what the worker was running, if it had begun.
pub(super) type Breakdown = (Error, Option<Place>);

pub(crate) trait JobRunner {
    fn run(&self, executable: Option<&Path>, job: &Job, on_event: OnEvent<'_>) -> Result<()>;
    fn clock(&self) -> &dyn Clock;
}

impl dyn JobRunner + '_ {
    pub(super) fn trace(
        &self,
        executable: Option<&Path>,
        job: &Job,
        on_event: OnEvent<'_>,
    ) -> Result<(), Breakdown> {
        let (mut place, mut wrong) = (None, None);
        let ended = self.run(executable, job, &mut |event, has_printed| {
            match &event {
                Event::Begins(next) => place = Some(*next),
                Event::WrongAnswer(how) => wrong = Some(Crashed::Fault(how.clone())),
                _ => {}
            }
            on_event(event, has_printed)
        });
        wrong.map_or(ended, |fault| Err(fault.into())).map_err(|error| (error, place))
    }
}

/// A fresh process for each job, until the flag is set.
pub(crate) struct Workers<'a>(pub(crate) &'a AtomicBool);

impl JobRunner for Workers<'_> {
    fn run(&self, executable: Option<&Path>, job: &Job, on_event: OnEvent<'_>) -> Result<()> {
        WORKER.run(executable, job, self.0, on_event)
    }

    fn clock(&self) -> &dyn Clock {
        &SystemClock
    }
}
