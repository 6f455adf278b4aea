//! The one function that makes a `Bench` of a judge's problem.

use std::time::Duration;

use countout_study::{Answers, Benchmark, Description, MAX_ELEMENTS, Problem, Study, Wording};

use super::Bench;
use super::workloads::Workload;

const LONGEST_CALL: Duration = Duration::from_millis(300);
/// About what a floor takes per element.
const FLOOR_NS: f64 = 20.0;

/// A problem as measuring takes it.
pub fn bench_of<P: Problem>(problem: &'static P) -> Box<dyn Benchmark> {
    let mut bench = Bench::new(P::NAME).longest_call(LONGEST_CALL).reference(P::reference);
    for workload in P::workloads() {
        let make = move |size, random: &mut _| (workload.make)(size as u32, random);
        let stated = Workload { variety: workload.variety, ..Workload::new(workload.name, make) };
        bench.settings.workloads.push(stated);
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
    bench.settings.facets.bytes_per_size = P::BYTES_PER_ELEMENT;
    bench.settings.shape_of = Some(P::shape);
    bench.settings.add_background = Some(Box::new(|plain| {
        let outline = problem.outline();
        let sizes = outline.workloads.iter().flat_map(|workload| workload.sizes.iter().copied());
        Description {
            story: problem.story(),
            wording: Wording::of_an_article(),
            size_name: None,
            largest_size: sizes.fold(MAX_ELEMENTS, u64::max).min(u32::MAX.into()),
            answers: Answers::Known,
            has_text_form: true,
            outline,
            ..plain
        }
    }));
    Box::new(bench)
}

impl<'a, I, A> Bench<'a, I, A> {
    fn estimate_last(&mut self, rough_ns: impl Fn(&I) -> f64 + 'a) {
        if let Some(last) = self.contenders.last_mut() {
            last.rough_ns = Some(Box::new(rough_ns));
        }
    }
}
