//! Warms short work up, and chooses how many passes make a sample of it.

use std::time::Duration;

/// The fewest that criterion takes.
pub(crate) const SAMPLES: usize = 10;
pub(super) const WARM_UP: Duration = Duration::from_micros(300);
/// Short samples, because more of them fall between a shared machine's disturbances.
pub(super) const MEASURING: Duration = Duration::from_micros(1000);

/// Calls for samples of so many passes: first to warm up, then [`SAMPLES`] times with one count.
pub(crate) type Sampler<'a> = Box<dyn FnMut(&mut dyn FnMut(u64)) + 'a>;

#[cfg(feature = "criterion")]
pub(super) fn of_this_build() -> Sampler<'static> {
    use criterion::{Criterion, SamplingMode};

    // It would look for gnuplot, and run it.
    let criterion = countout_system::os::without_search_path(Criterion::default);
    let mut criterion =
        criterion.sample_size(SAMPLES).warm_up_time(WARM_UP).measurement_time(MEASURING);
    let mut points = 0;
    Box::new(move |sample| {
        points += 1;
        let mut group = criterion.benchmark_group(format!("{points}"));
        // criterion sizes samples by its own clock, and analyses none that is said to take no time.
        // Its analysis is not used, and starts threads if another crate turns on its `rayon`.
        let mut unanalysed = |count| {
            sample(count);
            Duration::ZERO
        };
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function("point", |bencher| bencher.iter_custom(&mut unanalysed));
    })
}

#[cfg(not(feature = "criterion"))]
pub(super) fn of_this_build() -> Sampler<'static> {
    on(&crate::clock::SystemClock)
}

/// The same calls without criterion, which makes a user's first build a third longer.
#[cfg(any(test, not(feature = "criterion")))]
pub(crate) fn on(clock: &dyn crate::clock::Clock) -> Sampler<'_> {
    Box::new(|sample| {
        let (start, mut passes) = (clock.wall(), 0);
        while passes == 0 || clock.wall() - start <= WARM_UP {
            sample(passes + 1);
            passes = 2 * passes + 1;
        }
        let count = MEASURING.div_duration_f64(clock.wall() - start) * passes as f64;
        (0..SAMPLES).for_each(|_| sample((count / SAMPLES as f64).ceil() as u64));
    })
}
