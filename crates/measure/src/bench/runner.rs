//! Where a run's jobs are done.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Error, Result};
use countout_system::Crashed;

use crate::clock::{Clock, SystemClock};
use crate::worker::{Event, Job, Place, WORKER};

/// Takes an event and whether anything was printed before it. Returns how long the next may take.
pub(crate) type OnEvent<'a> = &'a mut dyn FnMut(Event, bool) -> Option<Duration>;

pub(crate) trait JobRunner {
    fn run(&self, executable: Option<&Path>, job: &Job, on_event: OnEvent<'_>) -> Result<()>;
    fn clock(&self) -> &dyn Clock;
    fn wait_until(&self, moment: Duration);
}

impl dyn JobRunner + '_ {
    /// A failure comes with what the worker was running, if it had begun.
    pub(super) fn trace(
        &self,
        executable: Option<&Path>,
        job: &Job,
        on_event: OnEvent<'_>,
    ) -> Result<(), (Error, Option<Place>)> {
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

    /// Busy, as in a full run: an idle CPU would lower its clock before the next round.
    fn wait_until(&self, moment: Duration) {
        while SystemClock.wall() < moment && !self.0.load(Ordering::Relaxed) {
            std::hint::spin_loop();
        }
    }
}
