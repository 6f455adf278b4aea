//! Where a side's jobs are done.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Error, Result};
use countout_system::{Crashed, this_executable};

use crate::timing::clock::{Clock, SystemClock};
use crate::worker::{Event, Job, Place, WORKER};

/// Takes an event and whether anything was printed before it. Returns how long the next may take.
pub(crate) type OnEvent<'a> = &'a mut dyn FnMut(Event, bool) -> Option<Duration>;

/// Why a job failed, and what the worker was running, if it had begun.
pub(super) type Breakdown = (Error, Option<Place>);

/// One build's code, in one or more layouts, which take turns at the rounds.
pub(crate) trait Executables {
    fn command(&self, round: u32) -> Result<Command>;
    fn layouts(&self) -> u32;
}

pub(crate) struct ThisExecutable;

impl Executables for ThisExecutable {
    fn command(&self, _: u32) -> Result<Command> {
        this_executable()
    }

    fn layouts(&self) -> u32 {
        1
    }
}

pub(crate) trait JobRunner {
    /// Readies the layout of a round.
    fn prepare(&self, _round: u32) -> Result<()> {
        Ok(())
    }
    /// Does a job in that layout.
    fn run(&self, round: u32, job: &Job, on_event: OnEvent<'_>) -> Result<()>;
    fn layouts(&self) -> u32;
    fn clock(&self) -> &dyn Clock;
}

impl dyn JobRunner + '_ {
    pub(super) fn trace(
        &self,
        round: u32,
        job: &Job,
        on_event: OnEvent<'_>,
    ) -> Result<(), Breakdown> {
        let mut place = None;
        let mut wrong = None;
        let ended = self.run(round, job, &mut |event, has_printed| {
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
pub(crate) struct Workers<'a> {
    pub(crate) executables: &'a dyn Executables,
    pub(crate) stop: &'a AtomicBool,
}

impl<'a> Workers<'a> {
    pub(crate) fn of_this_executable(stop: &'a AtomicBool) -> Self {
        Self { executables: &ThisExecutable, stop }
    }
}

impl JobRunner for Workers<'_> {
    fn prepare(&self, round: u32) -> Result<()> {
        self.executables.command(round).map(drop)
    }

    fn run(&self, round: u32, job: &Job, on_event: OnEvent<'_>) -> Result<()> {
        WORKER.run(self.executables.command(round)?, job, self.stop, on_event)
    }

    fn layouts(&self) -> u32 {
        self.executables.layouts()
    }

    fn clock(&self) -> &dyn Clock {
        &SystemClock
    }
}
