//! All that measuring asks of the machine, so that tests can supply their own.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use countout_system::os::{self, Counters};

use super::{forgetting, witness};

pub(crate) trait Clock {
    /// Wall-clock time since some fixed moment.
    fn wall(&self) -> Duration;
    fn counters(&self) -> Counters;
    /// What some fixed work takes now, which shows whether the machine is calm.
    fn witness_ns(&self) -> u64;
    /// Runs that many random branches, so that the CPU forgets those that it has learned.
    fn forget(&self, branches: u32);
    /// How many that takes on this CPU.
    fn enough_forgetting(&self) -> u32;

    fn time(&self, work: &mut dyn FnMut()) -> Elapsed {
        // The slower clock is read outside the other, so it adds nothing to the wall time.
        let before = self.counters();
        let start = self.wall();
        work();
        let wall = self.wall() - start;
        let after = self.counters();
        let both = before.cpu.zip(after.cpu);
        Elapsed {
            wall,
            cpu: both.map(|(before, after)| after.0.saturating_sub(before.0)),
            waited: both.is_some_and(|(before, after)| after.1 > before.1),
            page_faults: after.page_faults.saturating_sub(before.page_faults),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Elapsed {
    pub(crate) wall: Duration,
    cpu: Option<Duration>,
    /// Whether the work gave up the CPU by itself, as to sleep or to join a thread.
    pub(crate) waited: bool,
    pub(crate) page_faults: u64,
}

impl Elapsed {
    /// How long the work was ready to run, but had no CPU. That cannot be told of work that waits.
    pub(crate) fn preempted(self) -> Duration {
        match self.cpu {
            Some(cpu) if !self.waited => self.wall.saturating_sub(cpu),
            _ => Duration::ZERO,
        }
    }

    /// Without any preemption, which would make a point seem too slow for its share of rounds.
    pub(crate) fn cost_ns(self) -> f64 {
        (self.wall - self.preempted()).as_nanos() as f64
    }
}

pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn wall(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn counters(&self) -> Counters {
        os::counters()
    }

    fn witness_ns(&self) -> u64 {
        witness::read_ns()
    }

    fn forget(&self, branches: u32) {
        forgetting::run_branches(branches);
    }

    fn enough_forgetting(&self) -> u32 {
        forgetting::enough_branches()
    }
}
