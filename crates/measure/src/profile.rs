//! Runs points with next to nothing around them, for a profiler to watch.

use std::time::{Duration, Instant};

use countout_study::Benchmark;

use crate::bench::Plan;

/// Passes are made in parts of about this length, since fresh inputs are held until a part ends.
const PART: Duration = Duration::from_millis(1);

impl Plan {
    /// Calls each point for that long, in this process and unchecked. `done` gets its id, and the
    /// share of its time that was spent in the contender.
    #[doc(hidden)]
    pub fn profile(
        &self,
        studies: &[&dyn Benchmark],
        time: Duration,
        done: &mut dyn FnMut(String, f64),
    ) {
        countout_system::os::settle_heap();
        let points = self.points.iter().zip(self.ids());
        for (point, id) in points.filter(|(point, _)| !point.is_estimated_too_slow()) {
            let (began, pool) = (Instant::now(), point.case.make(studies));
            let mut passes = pool.passes_to_profile(point.contender);
            let (ready, mut count, mut inside) = (Instant::now(), 1, Duration::ZERO);
            while ready.elapsed() < time {
                let part = Instant::now();
                passes(count, &mut |work| {
                    let start = Instant::now();
                    work();
                    inside += start.elapsed();
                });
                count = if part.elapsed() < PART { count.saturating_mul(2) } else { count };
            }
            done(id, inside.div_duration_f64(began.elapsed()));
        }
    }
}
