//! What a contender is given at one size: inputs or queries by index, and a ledger for its answers.

use std::cell::OnceCell;
use std::fmt::Debug;
use std::mem::needs_drop;

use countout_study::{QuerySeeds, Random, Shape};

use super::answers::Ledger;
use super::batch::{Calling, Work};
use crate::benchmark::Needs;

/// What a query is taken to hold, if it holds anything.
const QUERY_BYTES: u64 = 64;

pub(super) struct Supply<'s, I, A, Q> {
    pub(super) make_input: &'s dyn Fn(u64, &mut Random) -> I,
    pub(super) make_query: &'s dyn Fn(&I, u64) -> Q,
    pub(super) shape_of: Option<fn(&I) -> Shape>,
    pub(super) size: u64,
    pub(super) seed: u64,
    pub(super) query_seeds: QuerySeeds,
    /// What an input is taken to hold, if it holds anything. So is an answer.
    pub(super) held_bytes: u64,
    pub(super) keeps_answers: bool,
    /// Whether the calls are those that build the structures.
    pub(super) is_build: bool,
    /// The input that queries are asked of, and its index.
    pub(super) queried: (OnceCell<I>, u64),
    pub(super) ledger: Ledger<'s, A>,
}

impl<I, A, Q> Supply<'_, I, A, Q> {
    pub(super) fn input(&self, index: u64) -> I {
        (self.make_input)(self.size, &mut Random::new(self.seed, self.size, index))
    }

    pub(super) fn queried(&self) -> &I {
        self.queried.0.get_or_init(|| self.input(self.queried.1))
    }

    pub(super) fn query(&self, input: &I, index: u64) -> Q {
        (self.make_query)(input, self.query_seeds.get(index))
    }

    pub(super) fn shape(&self, input: &I) -> Shape {
        self.shape_of.map_or(Shape { n: self.size, k: None }, |shape_of| shape_of(input))
    }

    /// A structure has no answer to check, and is dropped off the clock.
    pub(super) fn building<'s, S>(&'s self, work: Work<'s, I, S>) -> Calling<'s, I, S> {
        Calling {
            make: Box::new(|index| self.input(index)),
            work,
            judge: Box::new(|_, _| Ok(())),
            only_reads: true,
            needs: Needs {
                may_reuse: true,
                input_bytes: bytes_of::<I>(self.held_bytes),
                answer_bytes: bytes_of::<S>(self.held_bytes),
                keeps_answers: needs_drop::<S>(),
            },
        }
    }
}

impl<I, A: Debug + PartialEq, Q> Supply<'_, I, A, Q> {
    pub(super) fn solving<'s>(
        &'s self,
        contender: usize,
        work: Work<'s, I, A>,
        only_reads: bool,
    ) -> Calling<'s, I, A> {
        Calling {
            make: Box::new(|index| self.input(index)),
            work,
            judge: Box::new(move |index, answer| self.ledger.enter(contender, index, answer)),
            only_reads,
            needs: Needs {
                may_reuse: only_reads,
                input_bytes: bytes_of::<I>(self.held_bytes),
                answer_bytes: bytes_of::<A>(self.held_bytes),
                keeps_answers: self.keeps_answers && needs_drop::<A>(),
            },
        }
    }

    pub(super) fn asking<'s>(&'s self, contender: usize, work: Work<'s, Q, A>) -> Calling<'s, Q, A>
    where
        Q: Debug,
    {
        let input = self.queried();
        let judge = move |index, answer| {
            let entered = self.ledger.enter(contender, index, answer);
            entered.map_err(|wrong| format!("{wrong}\n  for {:?}", self.query(input, index)))
        };
        Calling {
            make: Box::new(move |index| self.query(input, index)),
            work,
            judge: Box::new(judge),
            only_reads: true,
            needs: Needs {
                may_reuse: false,
                input_bytes: bytes_of::<Q>(QUERY_BYTES),
                answer_bytes: bytes_of::<A>(self.held_bytes),
                keeps_answers: self.keeps_answers && needs_drop::<A>(),
            },
        }
    }
}

fn bytes_of<T>(held_bytes: u64) -> u64 {
    let held_bytes = if needs_drop::<T>() { held_bytes } else { 0 };
    held_bytes.saturating_add(size_of::<T>() as u64)
}
