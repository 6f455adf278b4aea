//! The one function that makes a `Bench` of a judge's problem.

use std::time::Duration;

use countout_study::Problem;

use super::stated::{Bench, StatedWorkload};
use crate::benchmark::Benchmark;

const LONGEST_CALL: Duration = Duration::from_millis(300);
/// About what a floor takes per element.
const FLOOR_NS: f64 = 20.0;

/// A problem as measuring takes it.
pub fn bench_of<P: Problem>(problem: &'static P) -> Box<dyn Benchmark> {
    let mut bench = Bench::new(P::NAME).longest_call(LONGEST_CALL).reference(P::reference);
    for workload in P::workloads() {
        let make = move |size, random: &mut _| (workload.make)(size as u32, random);
        let stated = StatedWorkload {
            variety: workload.variety,
            ..StatedWorkload::new(workload.name, make)
        };
        bench.setup.workloads.push(stated);
    }
    for contender in P::CONTENDERS {
        bench = bench.contender(contender.about.name, contender.solve);
        if let Some(steps) = contender.about.steps {
            bench = bench.steps(steps, contender.count);
        }
        bench.estimate_last(|input| contender.rough_ns(input));
    }
    if let Some(floor) = P::FLOOR {
        bench = bench.add("floor", floor);
        bench.estimate_last(|input| FLOOR_NS * P::shape(input).n as f64);
    }
    bench.setup.bytes_per_size = P::BYTES_PER_ELEMENT;
    bench.setup.shape_of = Some(P::shape);
    bench.setup.problem = Some(problem);
    Box::new(bench)
}

impl<'a, I, A> Bench<'a, I, A> {
    fn estimate_last(&mut self, rough_ns: impl Fn(&I) -> f64 + 'a) {
        if let Some(last) = self.contenders.last_mut() {
            last.rough_ns = Some(Box::new(rough_ns));
        }
    }
}
