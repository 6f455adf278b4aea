//! Warms short work up, and chooses how many stretches make a sample of it.

use std::time::Duration;

use crate::timing::clock::Clock;

/// criterion refuses fewer than ten samples.
pub(crate) const SAMPLES: usize = 10;

/// What a sampler asks for.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    /// Comes once, when the sampler has set itself up. After a pause a CPU may have put its vector
    /// units to sleep, so no pause may follow.
    Ready,
    Stretches(u64),
}

/// Given the times to warm up and to measure, asks for samples: first to warm up, and then
/// [`SAMPLES`] times with one count.
pub(crate) type Sampler = fn(&dyn Clock, [Duration; 2], &mut dyn FnMut(Request));

#[cfg(feature = "criterion")]
pub(super) fn of_this_build(_: &dyn Clock, times: [Duration; 2], sample: &mut dyn FnMut(Request)) {
    use criterion::{Criterion, SamplingMode};

    // It would look for gnuplot, and run it.
    let criterion = countout_system::os::without_search_path(Criterion::default);
    let mut criterion =
        criterion.sample_size(SAMPLES).warm_up_time(times[0]).measurement_time(times[1]);
    let mut group = criterion.benchmark_group("turn");
    // criterion sizes samples by its own clock, and analyses none that is said to take no time.
    // Its analysis is not used, and starts threads if another crate turns on its `rayon`.
    group.sampling_mode(SamplingMode::Flat);
    let mut ready = Some(Request::Ready);
    group.bench_function("point", |bencher| {
        ready.take().into_iter().for_each(&mut *sample);
        bencher.iter_custom(|count| {
            sample(Request::Stretches(count));
            Duration::ZERO
        });
    });
}

#[cfg(not(feature = "criterion"))]
pub(super) use without_criterion as of_this_build;

/// The same calls without criterion, which makes a user's first build a third longer.
#[cfg(any(test, not(feature = "criterion")))]
pub(crate) fn without_criterion(
    clock: &dyn Clock,
    [warm_up, measuring]: [Duration; 2],
    sample: &mut dyn FnMut(Request),
) {
    sample(Request::Ready);
    let start = clock.wall();
    let mut stretches = 0;
    while stretches == 0 || clock.wall() - start <= warm_up {
        sample(Request::Stretches(stretches + 1));
        stretches = 2 * stretches + 1;
    }
    let count = measuring.div_duration_f64(clock.wall() - start) * stretches as f64;
    for _ in 0..SAMPLES {
        sample(Request::Stretches((count / SAMPLES as f64).ceil() as u64));
    }
}
