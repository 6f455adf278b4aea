//! Where a run's jobs are done.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use countout_system::Crashed;

use crate::clock::{Clock, SystemClock};
use crate::worker::{Event, Job, WORKER};

/// Takes an event, and returns how long the job may now stay silent.
pub(crate) type OnEvent<'a> = &'a mut dyn FnMut(Event) -> Option<Duration>;

pub(crate) trait JobRunner {
    fn run(&self, job: &Job, on_event: OnEvent<'_>) -> Result<()>;
    fn now(&self) -> Duration;
    fn wait_until(&self, moment: Duration);
}

/// A fresh process for each job, until the flag is set.
pub(crate) struct Workers<'a>(pub(crate) &'a AtomicBool);

impl JobRunner for Workers<'_> {
    fn run(&self, job: &Job, on_event: OnEvent<'_>) -> Result<()> {
        let mut wrong = None;
        WORKER.run(job, self.0, &mut |event| {
            if let Event::WrongAnswer(how) = &event {
                wrong = Some(Crashed::Fault(how.clone()));
            }
            on_event(event)
        })?;
        wrong.map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn now(&self) -> Duration {
        SystemClock.wall()
    }

    /// Busy, as in a full run: an idle CPU would lower its clock before the next round.
    fn wait_until(&self, moment: Duration) {
        while self.now() < moment && !self.0.load(Ordering::Relaxed) {
            std::hint::spin_loop();
        }
    }
}
