//! The inputs of one size, for contenders that are called once on each.

use std::fmt::Debug;
use std::slice;

use countout_study::{Called, Passes, Pool, Shape, Watch};

use super::Bench;
use super::answers::Ledger;
use super::contender::Solver;

/// What every kind of pool is made from.
pub(super) struct Seeded<'b, 'a, I, A, Q> {
    pub(super) bench: &'b Bench<'a, I, A, Q>,
    pub(super) workload: usize,
    pub(super) size: u64,
    pub(super) seeds: Vec<u64>,
}

impl<I, A, Q> Seeded<'_, '_, I, A, Q> {
    pub(super) fn make(&self, seed: u64) -> I {
        (self.bench.settings.workloads[self.workload].make)(self.size, seed)
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = I> {
        self.seeds.iter().map(|&seed| self.make(seed))
    }

    pub(super) fn shape(&self) -> Shape {
        Shape { n: self.size, k: None }
    }
}

pub(super) struct InputPool<'b, 'a, I, A, Q> {
    of: Seeded<'b, 'a, I, A, Q>,
    no_query: &'b Q,
    inputs: Vec<I>,
    answers: Ledger<'b, 'a, I, A, Q>,
}

impl<'b, 'a, I, A: Debug + PartialEq, Q> InputPool<'b, 'a, I, A, Q> {
    pub(super) fn new(of: Seeded<'b, 'a, I, A, Q>, no_query: &'b Q) -> Self {
        let (inputs, answers) = (of.inputs().collect(), Ledger::new(of.bench, of.seeds.len()));
        Self { of, no_query, inputs, answers }
    }
}

impl<I, A: Debug + PartialEq, Q> Pool for InputPool<'_, '_, I, A, Q> {
    fn shape(&self) -> Shape {
        self.of.shape()
    }

    fn call(&self, contender: usize, index: usize, counted: bool, watch: Watch<'_>) -> Called {
        let (input, mut answers) = (&self.inputs[index], Vec::with_capacity(1));
        match &mut *self.of.bench.at(contender).code() {
            Solver::Borrowing(solve) => {
                watch(&mut || solve(slice::from_ref(input), 1, Some(&mut answers)))
            }
            Solver::Spending(solve) => {
                let mut input = vec![self.of.make(self.of.seeds[index])];
                watch(&mut || solve(&mut input, Some(&mut answers)));
            }
            Solver::Asking(_) => unreachable!("the study has no queries"),
        }
        self.answers.enter(contender, index, answers, counted.then_some((input, self.no_query)))
    }

    fn is_remade_for(&self, contender: usize) -> bool {
        matches!(*self.of.bench.at(contender).code(), Solver::Spending(_))
    }

    fn passes(&self, contender: usize) -> Passes<'_> {
        let (mut code, mut fresh, mut answers) =
            (self.of.bench.at(contender).code(), Vec::new(), Vec::new());
        let keeps = self.of.bench.settings.keeps_answers;
        Box::new(move |passes, watch| {
            answers.reserve(if keeps { passes as usize * self.inputs.len() } else { 0 });
            match &mut *code {
                Solver::Borrowing(solve) => {
                    watch(&mut || solve(&self.inputs, passes, keeps.then_some(&mut answers)))
                }
                Solver::Spending(solve) => {
                    (0..passes).for_each(|_| fresh.extend(self.of.inputs()));
                    watch(&mut || solve(&mut fresh, keeps.then_some(&mut answers)));
                }
                Solver::Asking(_) => unreachable!("the study has no queries"),
            }
            fresh.clear();
            answers.clear();
        })
    }

    fn handled(&self) -> Result<Option<f64>, String> {
        let Some(count) = &self.of.bench.settings.count else { return Ok(None) };
        match self.inputs.iter().map(|input| count(input) as f64).sum::<f64>() {
            0.0 => {
                Err("gave one that .bytes or .items counts as 0, so it has no throughput".into())
            }
            total => Ok(Some(total / self.inputs.len() as f64)),
        }
    }

    fn digests(&self) -> Vec<u64> {
        self.answers.digests(self.of.size)
    }
}
