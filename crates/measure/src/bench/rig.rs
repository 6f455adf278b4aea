//! Where a run's jobs are done.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;

use crate::clock::{Clock, SystemClock};
use crate::worker::{self, Event, Job};

pub(crate) trait Rig {
    /// Does a job and hands over its events.
    fn run(&self, job: &Job, on_event: &mut dyn FnMut(Event)) -> Result<()>;
    fn now(&self) -> Duration;
    fn wait_until(&self, moment: Duration);
}

/// A fresh process for each job, until the flag is set.
pub(crate) struct Workers<'a>(pub(crate) &'a AtomicBool);

impl Rig for Workers<'_> {
    fn run(&self, job: &Job, on_event: &mut dyn FnMut(Event)) -> Result<()> {
        worker::run(job, self.0, on_event)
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
