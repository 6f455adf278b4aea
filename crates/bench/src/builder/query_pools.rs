//! The two pools of a study with queries: one to query a structure, and one to build it.

use std::cell::RefCell;
use std::fmt::Debug;
use std::slice;
use std::time::{Duration, Instant};

use countout_study::{Called, Passes, Pool, Shape, Watch};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::MakeQuery;
use super::answers::Ledger;
use super::contender::{Solver, Structure};
use super::pool::Seeded;

/// Before timing, a structure is queried as many times as its size, or for this long. The caches
/// then hold what they would in a long run of queries, and not what was built last.
const LONGEST_WARM_UP: Duration = Duration::from_millis(30);
/// A profiler would see the making of fresh queries, so it gets this many passes' worth in a loop.
const PROFILED_PASSES: u64 = 128;
/// A smaller input may well have only one query.
const SMALLEST_VARIED_SIZE: u64 = 16;

impl<'a, I, A, Q> Seeded<'_, 'a, I, A, Q> {
    fn build(&self, contender: usize, input: &I) -> Structure<'a, I, A, Q> {
        match &mut *self.bench.at(contender).code() {
            Solver::Asking(build) => build(input),
            _ => unreachable!("the study has queries"),
        }
    }
}

/// A contender, and its structure.
type Built<'a, I, A, Q> = (usize, Structure<'a, I, A, Q>);

/// One input. Each seed gives a query that is checked, and every timed query is a new one.
pub(super) struct QueryPool<'b, 'a, I, A, Q> {
    of: Seeded<'b, 'a, I, A, Q>,
    make: &'b MakeQuery<'a, I, Q>,
    input: I,
    /// Only the last contender's, so that none runs out of memory for another's sake.
    built: RefCell<Option<Built<'a, I, A, Q>>>,
    answers: Ledger<'b, 'a, I, A, Q>,
}

impl<'b, 'a, I, A: Debug + PartialEq, Q> QueryPool<'b, 'a, I, A, Q> {
    pub(super) fn new(of: Seeded<'b, 'a, I, A, Q>, make: &'b MakeQuery<'a, I, Q>) -> Self {
        let (input, answers) = (of.make(of.seeds[0]), Ledger::new(of.bench, of.seeds.len()));
        Self { of, make, input, built: RefCell::default(), answers }
    }

    /// A new structure, and the queries for so many passes. Every contender gets the same ones.
    fn prepare(&self, contender: usize) -> (Structure<'a, I, A, Q>, impl FnMut(u64) -> Vec<Q>) {
        self.built.take();
        let mut seeds = Pcg64::seed_from_u64(self.of.seeds[0]);
        let fresh = move |passes| {
            let count = passes * self.of.seeds.len() as u64;
            (0..count).map(|_| (self.make)(&self.input, seeds.next_u64())).collect()
        };
        (self.of.build(contender, &self.input), fresh)
    }
}

impl<I, A: Debug + PartialEq, Q: Debug + PartialEq> Pool for QueryPool<'_, '_, I, A, Q> {
    fn shape(&self) -> Shape {
        self.of.shape()
    }

    fn call(&self, contender: usize, index: usize, counted: bool, watch: Watch<'_>) -> Called {
        let mut built = self.built.borrow_mut();
        built.take_if(|(whose, _)| *whose != contender);
        let (_, structure) =
            built.get_or_insert_with(|| (contender, self.of.build(contender, &self.input)));
        let [query, again] = [(); 2].map(|()| (self.make)(&self.input, self.of.seeds[index]));
        if query != again {
            return Err(format!(
                "would not get the same queries as the others: one seed gave {query:?} and then \
                 {again:?}. Make each query from its seed alone"
            ));
        }
        let mut answers = Vec::with_capacity(1);
        watch(&mut || structure(&self.input, slice::from_ref(&query), Some(&mut answers)));
        let entered =
            self.answers.enter(contender, index, answers, counted.then_some((&self.input, &query)));
        entered.map_err(|wrong| format!("{wrong}\n  for {query:?}"))
    }

    fn passes(&self, contender: usize) -> Passes<'_> {
        let (structure, mut fresh) = self.prepare(contender);
        let (began, keeps) = (Instant::now(), self.of.bench.settings.keeps_answers);
        let warm_ups = 0..self.of.size.div_ceil(self.of.seeds.len() as u64);
        for _ in warm_ups.take_while(|_| began.elapsed() < LONGEST_WARM_UP) {
            structure(&self.input, &fresh(1), None);
        }
        Box::new(move |passes, watch| {
            let queries = fresh(passes);
            let mut answers = Vec::with_capacity(if keeps { queries.len() } else { 0 });
            watch(&mut || structure(&self.input, &queries, keeps.then_some(&mut answers)));
        })
    }

    fn passes_to_profile(&self, contender: usize) -> Passes<'_> {
        let (structure, mut fresh) = self.prepare(contender);
        let (all, mut next) = (Vec::from_iter((0..PROFILED_PASSES).map(|_| fresh(1))), 0);
        Box::new(move |passes, watch| {
            watch(&mut || {
                for _ in 0..passes {
                    next = (next + 1) % all.len();
                    structure(&self.input, &all[next], None);
                }
            })
        })
    }

    fn handled(&self) -> Result<Option<f64>, String> {
        let mut queries = self.of.seeds.iter().map(|&seed| (self.make)(&self.input, seed));
        let first = queries.next();
        let could_vary = self.of.size.min(self.of.seeds.len() as u64) >= SMALLEST_VARIED_SIZE;
        match could_vary && queries.all(|query| Some(query) == first) {
            true => Err("gave the same query for every seed, which the CPU would learn".into()),
            false => Ok(Some(1.0)),
        }
    }

    fn digests(&self) -> Vec<u64> {
        self.answers.digests(self.of.size)
    }
}

/// A call builds a structure, which is dropped off the clock.
pub(super) struct BuildPool<'b, 'a, I, A, Q> {
    of: Seeded<'b, 'a, I, A, Q>,
    inputs: Vec<I>,
}

impl<'b, 'a, I, A, Q> BuildPool<'b, 'a, I, A, Q> {
    pub(super) fn new(of: Seeded<'b, 'a, I, A, Q>) -> Self {
        Self { inputs: of.inputs().collect(), of }
    }
}

impl<I, A, Q> Pool for BuildPool<'_, '_, I, A, Q> {
    fn shape(&self) -> Shape {
        self.of.shape()
    }

    fn call(&self, contender: usize, index: usize, _: bool, watch: Watch<'_>) -> Called {
        let mut built = Vec::with_capacity(1);
        watch(&mut || built.push(self.of.build(contender, &self.inputs[index])));
        Ok(0)
    }

    fn passes(&self, contender: usize) -> Passes<'_> {
        Box::new(move |passes, watch| {
            let mut built = Vec::with_capacity(passes as usize * self.inputs.len());
            let inputs = || (0..passes).flat_map(|_| &self.inputs);
            watch(&mut || built.extend(inputs().map(|input| self.of.build(contender, input))));
        })
    }
}
