//! A problem as a [`Benchmark`] with extras: limits, claims, a story, estimates and a text form.

use std::time::Duration;

use crate::{Answers, Benchmark, Called, Description, Inputs, MAX_ELEMENTS, Passes, Pool, Shape};
use crate::{Facets, Study, Watch, Wording, WorkloadInfo};

const LONGEST_CALL: Duration = Duration::from_millis(500);
/// Where K is drawn at random, one draw would stand for the whole range.
const FEWEST_DRAWS: u64 = 4;

/// The problems as measuring takes them.
pub fn benchmarks<'a>(studies: &'a [&dyn Study]) -> Vec<&'a dyn Benchmark> {
    studies.iter().map(|study| study as &dyn Benchmark).collect()
}

impl Benchmark for &dyn Study {
    fn description(&self) -> Description {
        let outline = self.outline();
        let fewest = |(workload, info): (usize, &WorkloadInfo)| {
            let size = info.sizes.first().filter(|_| info.random);
            let inputs = size.map(|&size| first_inputs(*self, workload, size, 1, 16));
            let draws_k = inputs.as_deref().is_some_and(|inputs| {
                (1..inputs.count()).any(|input| inputs.shape(input).k != inputs.shape(0).k)
            });
            if draws_k { FEWEST_DRAWS } else { 1 }
        };
        let sizes = outline.workloads.iter().flat_map(|workload| workload.sizes.iter().copied());
        Description {
            story: self.story(),
            wording: Wording::of_an_article(),
            facets: Facets { bytes_per_size: self.bytes_per_element(), ..Facets::default() },
            size_name: None,
            largest_size: sizes.fold(MAX_ELEMENTS, u64::max).min(u32::MAX.into()),
            longest_call: LONGEST_CALL,
            fewest_inputs: outline.workloads.iter().enumerate().map(fewest).collect(),
            has_fixed_pools: true,
            is_exact: true,
            answers: Answers::Known,
            has_text_form: true,
            outline,
        }
    }

    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Pool + '_> {
        Box::new(first_inputs(*self, workload, size, seed, count))
    }

    fn estimates_ns(&self, workload: usize, size: u64, seed: u64, count: u64) -> Vec<f64> {
        let inputs = first_inputs(*self, workload, size, seed, count);
        (0..self.outline().contenders.len()).map(|contender| inputs.rough_ns(contender)).collect()
    }
}

fn first_inputs(of: &dyn Study, workload: usize, size: u64, seed: u64, n: u64) -> Box<dyn Inputs> {
    of.generate(workload, size as u32, seed, &Vec::from_iter(0..n))
}

impl Pool for Box<dyn Inputs> {
    fn shape(&self) -> Shape {
        let (inputs, count) = (&**self, self.count() as u128);
        let total: Option<u128> =
            (0..self.count()).map(|i| inputs.shape(i).k.map(u128::from)).sum();
        Shape { k: total.map(|total| ((total + count / 2) / count) as u64), ..inputs.shape(0) }
    }

    fn call(&self, contender: usize, input: usize, counted: bool, watch: Watch<'_>) -> Called {
        let trial = self.try_out(contender, input, counted, watch);
        if trial.right { Ok(trial.steps) } else { Err("gave a wrong answer".into()) }
    }

    fn passes(&self, contender: usize) -> Passes<'_> {
        let mut passes = (**self).passes(contender);
        Box::new(move |count, watch| watch(&mut || passes(count)))
    }
}
