//! A contender's closure. Its loop over the inputs is compiled with it, so that no indirect call is
//! timed per input.

use std::hint::black_box;

pub(super) enum Solver<'a, I, A, Q> {
    Borrowing(Borrowing<'a, I, A>),
    Spending(Spending<'a, I, A>),
    Asking(Building<'a, I, A, Q>),
}

/// Makes that many passes.
type Borrowing<'a, I, A> = Box<dyn FnMut(&[I], u64, Kept<'_, A>) + Send + 'a>;
/// Makes one pass. Whatever it leaves in the list is dropped off the clock.
type Spending<'a, I, A> = Box<dyn FnMut(&mut Vec<I>, Kept<'_, A>) + Send + 'a>;
type Building<'a, I, A, Q> = Box<dyn FnMut(&I) -> Structure<'a, I, A, Q> + Send + 'a>;
/// Answers queries on the input that it was built from.
pub(super) type Structure<'a, I, A, Q> = Box<dyn Fn(&I, &[Q], Kept<'_, A>) + 'a>;
/// Where the answers go. Without a place, each is dropped on the clock.
type Kept<'k, A> = Option<&'k mut Vec<A>>;

impl<'a, I, A, Q> Solver<'a, I, A, Q> {
    pub(super) fn asking<S: 'a>(
        mut build: impl FnMut(&I) -> S + Send + 'a,
        answer: impl Fn(&I, &S, &Q) -> A + Clone + Send + 'a,
    ) -> Self {
        Self::Asking(Box::new(move |input| {
            let (structure, answer) = (build(black_box(input)), answer.clone());
            Box::new(move |input, queries, kept| {
                finish(
                    queries.iter().map(|query| answer(input, &structure, black_box(query))),
                    kept,
                )
            })
        }))
    }

    pub(super) fn reading(mut solve: impl FnMut(&I) -> A + Send + 'a) -> Self {
        Self::Borrowing(Box::new(move |inputs, passes, mut kept| {
            for _ in 0..passes {
                finish(inputs.iter().map(|input| solve(black_box(input))), kept.as_deref_mut());
            }
        }))
    }

    pub(super) fn consuming(mut solve: impl FnMut(I) -> A + Send + 'a) -> Self {
        Self::Spending(Box::new(move |inputs, kept| {
            finish(inputs.drain(..).map(|input| solve(black_box(input))), kept)
        }))
    }

    pub(super) fn changing(mut solve: impl FnMut(&mut I) -> A + Send + 'a) -> Self {
        Self::Spending(Box::new(move |inputs, kept| {
            finish(inputs.iter_mut().map(|input| solve(black_box(input))), kept)
        }))
    }
}

#[inline(always)]
fn finish<A>(answers: impl Iterator<Item = A>, kept: Kept<'_, A>) {
    match kept {
        Some(kept) => kept.extend(answers.map(black_box)),
        None => answers.for_each(|answer| drop(black_box(answer))),
    }
}
