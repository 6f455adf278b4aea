//! A problem in the list of studies.

use countout_bench::bench_of;
use countout_study::{Benchmark, Problem, Study};

/// A problem's text form, and its benchmark.
pub trait Listed: Study {
    /// It, as measuring takes it.
    fn bench(&'static self) -> Box<dyn Benchmark>;
}

impl<P: Problem> Listed for P {
    fn bench(&'static self) -> Box<dyn Benchmark> {
        bench_of(self)
    }
}

pub(crate) fn with_benchmarks<T>(
    studies: &[&'static dyn Listed],
    work: impl FnOnce(&[&dyn Benchmark]) -> T,
) -> T {
    let benchmarks = Vec::from_iter(studies.iter().map(|study| study.bench()));
    work(&Vec::from_iter(benchmarks.iter().map(|benchmark| &**benchmark)))
}
