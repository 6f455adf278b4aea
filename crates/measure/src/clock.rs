//! The one place where measuring reads the time, so that tests can supply their own.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use countout_study::Passes;
use countout_system::os::{self, Counters};

pub(crate) trait Clock {
    /// Wall-clock time since some fixed moment.
    fn wall(&self) -> Duration;
    fn counters(&self) -> Counters;

    /// The smallest step between two readings: the clock's resolution, or what a reading takes.
    fn tick_ns(&self) -> u64 {
        let step = |_| {
            let start = self.wall();
            let mut steps = std::iter::repeat_with(|| self.wall() - start);
            steps.find(|step| !step.is_zero()).unwrap_or_default().as_nanos() as u64
        };
        // A CPU that has just woken reads the clock several times as slowly for a while.
        let until = self.wall() + Duration::from_millis(2);
        (0..).take_while(|&steps| steps < 100 || self.wall() < until).map(step).min().unwrap_or(1)
    }

    fn time(&self, work: &mut dyn FnMut()) -> Elapsed {
        // The slower clock is read outside the other, so it adds nothing to the wall time.
        let (before, start) = (self.counters(), self.wall());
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
    pub(crate) cpu: Option<Duration>,
    /// Whether the work gave up the CPU by itself.
    pub(crate) waited: bool,
    pub(crate) page_faults: u64,
}

impl Elapsed {
    /// Without any preemption, which would make a point seem too slow for its share of rounds.
    pub(crate) fn cost_ns(self) -> f64 {
        let cpu = self.cpu.filter(|_| !self.waited);
        cpu.map_or(self.wall, |cpu| cpu.min(self.wall)).as_nanos() as f64
    }
}

impl dyn Clock + '_ {
    /// The part of some passes that counts, as one sample.
    pub(crate) fn time_passes(&self, passes: &mut Passes<'_>, count: u64) -> Elapsed {
        let mut elapsed = None;
        passes(count, &mut |work| elapsed = Some(self.time(work)));
        elapsed.expect("passes hand their work to the watch")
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
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// A reading takes 120 ns for the first 50 µs, and then 30 ns.
    struct Waking(Cell<u64>);

    impl Clock for Waking {
        fn wall(&self) -> Duration {
            let now = self.0.get();
            self.0.set(now + if now < 50_000 { 120 } else { 30 });
            Duration::from_nanos(now)
        }

        fn counters(&self) -> Counters {
            os::counters()
        }
    }

    #[test]
    fn the_tick_is_that_of_a_cpu_that_is_awake() {
        assert_eq!(Waking(Cell::new(0)).tick_ns(), 30);
    }
}
