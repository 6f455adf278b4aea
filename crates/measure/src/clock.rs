//! The one place where measuring reads the time, so that tests can supply their own.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use countout_study::Passes;

pub(crate) trait Clock {
    /// Wall-clock time since some fixed moment.
    fn wall(&self) -> Duration;
    /// This thread's CPU time and its count of voluntary waits, where the system tells.
    fn cpu(&self) -> Option<(Duration, u64)>;

    fn time(&self, work: &mut dyn FnMut()) -> Elapsed {
        // The slower clock is read outside the other, so it adds nothing to the wall time.
        let (cpu_before, start) = (self.cpu(), self.wall());
        work();
        let wall = self.wall() - start;
        let both = cpu_before.zip(self.cpu());
        Elapsed {
            wall,
            cpu: both.map(|(before, after)| after.0.saturating_sub(before.0)),
            waited: both.is_some_and(|(before, after)| after.1 > before.1),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Elapsed {
    pub(crate) wall: Duration,
    pub(crate) cpu: Option<Duration>,
    /// Whether the work gave up the CPU by itself.
    pub(crate) waited: bool,
}

impl Elapsed {
    /// Without any preemption, which would make a point seem too slow for its share of rounds.
    pub(crate) fn cost_ns(self) -> f64 {
        let cpu = self.cpu.filter(|_| !self.waited);
        cpu.map_or(self.wall, |cpu| cpu.min(self.wall)).as_nanos() as f64
    }
}

impl dyn Clock + '_ {
    /// The stretches of some passes that count, as one sample.
    pub(crate) fn time_passes(&self, passes: &mut Passes<'_>, count: u64) -> Elapsed {
        let mut sum = Elapsed { wall: Duration::ZERO, cpu: Some(Duration::ZERO), waited: false };
        passes(count, &mut |stretch| {
            let Elapsed { wall, cpu, waited } = self.time(stretch);
            let cpu = sum.cpu.zip(cpu).map(|(before, more)| before + more);
            sum = Elapsed { wall: sum.wall + wall, cpu, waited: sum.waited || waited };
        });
        sum
    }
}

pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn wall(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn cpu(&self) -> Option<(Duration, u64)> {
        countout_system::os::cpu_use()
    }
}
