//! The kinds of contender. Each one's loop over a batch is compiled with its closure, so that no
//! indirect call is timed per input.

use std::cell::RefCell;
use std::fmt::Debug;
use std::hint::black_box;
use std::marker::PhantomData;

use super::batch::{Calling, Work};
use super::supply::Supply;
use crate::benchmark::{Calls, Needs};

/// A contender's closure, with its type erased.
pub(super) trait Closure<I, A, Q> {
    fn calls<'s>(&'s self, supply: &'s Supply<'s, I, A, Q>, position: usize)
    -> Box<dyn Calls + 's>;
}

/// It only reads its input.
pub(super) struct Borrowing<F>(pub(super) RefCell<F>);
pub(super) struct Consuming<F>(pub(super) RefCell<F>);
pub(super) struct Changing<F>(pub(super) RefCell<F>);
/// It answers queries, from a structure of the type `S` that it builds of the input.
pub(super) struct Asking<S, B, F> {
    pub(super) build: RefCell<B>,
    pub(super) answer: F,
    pub(super) structure: PhantomData<S>,
}

impl<I, A: Debug + PartialEq, Q, F: FnMut(&I) -> A> Closure<I, A, Q> for Borrowing<F> {
    fn calls<'s>(
        &'s self,
        supply: &'s Supply<'s, I, A, Q>,
        position: usize,
    ) -> Box<dyn Calls + 's> {
        let mut solve = self.0.borrow_mut();
        supply.solving(position, reading(move |input| solve(input)), true).into_calls()
    }
}

impl<I, A: Debug + PartialEq, Q, F: FnMut(I) -> A> Closure<I, A, Q> for Consuming<F> {
    fn calls<'s>(
        &'s self,
        supply: &'s Supply<'s, I, A, Q>,
        position: usize,
    ) -> Box<dyn Calls + 's> {
        let mut solve = self.0.borrow_mut();
        let work: Work<'s, I, A> = Box::new(move |inputs, passes, kept| {
            if passes > 0 {
                finish(inputs.drain(..).map(|input| solve(black_box(input))), kept);
            }
        });
        supply.solving(position, work, false).into_calls()
    }
}

impl<I, A: Debug + PartialEq, Q, F: FnMut(&mut I) -> A> Closure<I, A, Q> for Changing<F> {
    fn calls<'s>(
        &'s self,
        supply: &'s Supply<'s, I, A, Q>,
        position: usize,
    ) -> Box<dyn Calls + 's> {
        let mut solve = self.0.borrow_mut();
        let work: Work<'s, I, A> = Box::new(move |inputs, passes, kept| {
            if passes > 0 {
                finish(inputs.iter_mut().map(|input| solve(black_box(input))), kept);
            }
        });
        supply.solving(position, work, false).into_calls()
    }
}

impl<I, A, Q, S, B, F> Closure<I, A, Q> for Asking<S, B, F>
where
    A: Debug + PartialEq,
    Q: Debug,
    B: FnMut(&I) -> S,
    F: Fn(&I, &S, &Q) -> A,
{
    fn calls<'s>(
        &'s self,
        supply: &'s Supply<'s, I, A, Q>,
        position: usize,
    ) -> Box<dyn Calls + 's> {
        let mut build = self.build.borrow_mut();
        let answer = &self.answer;
        if supply.is_build {
            return supply.building(reading(move |input| build(input))).into_calls();
        }
        let input = supply.queried();
        let structure = build(black_box(input));
        let work = reading(move |query| answer(input, &structure, query));
        supply.asking(position, work).into_calls()
    }
}

/// A floor's work needs no input, and gives no answer.
#[cfg(feature = "problem")]
impl<I, A, Q> Closure<I, A, Q> for countout_study::Floor {
    fn calls<'s>(&'s self, supply: &'s Supply<'s, I, A, Q>, _: usize) -> Box<dyn Calls + 's> {
        without_input((self.prepare)(supply.shape(&supply.input(0)).n as u32))
    }
}

/// Calls of some work whose result is not checked.
pub(super) fn without_input<'s, R: 's>(mut work: impl FnMut() -> R + 's) -> Box<dyn Calls + 's> {
    let calling = Calling {
        make: Box::new(|index| index),
        work: reading(move |_| work()),
        judge: Box::new(|_, _| Ok(())),
        only_reads: true,
        needs: Needs::default(),
    };
    calling.into_calls()
}

fn reading<'s, X, R>(mut call: impl FnMut(&X) -> R + 's) -> Work<'s, X, R> {
    Box::new(move |arguments, passes, mut kept| {
        for _ in 0..passes {
            finish(arguments.iter().map(|argument| call(black_box(argument))), kept.as_deref_mut());
        }
    })
}

#[inline(always)]
fn finish<R>(answers: impl Iterator<Item = R>, kept: Option<&mut Vec<R>>) {
    match kept {
        Some(kept) => kept.extend(answers.map(black_box)),
        None => answers.for_each(|answer| drop(black_box(answer))),
    }
}
