//! A contender's closure. Its loop over the inputs is compiled with it, so that no indirect call is
//! timed per input.

use std::hint::black_box;

pub(super) enum Solver<'a, I, A> {
    Borrowing(Borrowing<'a, I, A>),
    Spending(Spending<'a, I, A>),
}

type Borrowing<'a, I, A> = Box<dyn FnMut(&[I], Want) -> Option<A> + Send + 'a>;
/// Whatever it leaves in the list is dropped off the clock.
type Spending<'a, I, A> = Box<dyn FnMut(&mut Vec<I>, Want) -> Option<A> + Send + 'a>;

#[derive(Clone, Copy)]
pub(super) enum Want {
    FirstAnswer,
    /// Each answer is dropped on the clock. Inputs that are spent last for one pass.
    Passes(u64),
}

impl<'a, I, A> Solver<'a, I, A> {
    pub(super) fn reading(mut solve: impl FnMut(&I) -> A + Send + 'a) -> Self {
        Self::Borrowing(Box::new(move |inputs, want| {
            let Want::Passes(passes) = want else { return inputs.first().map(&mut solve) };
            for _ in 0..passes {
                inputs.iter().for_each(|input| drop(black_box(solve(black_box(input)))));
            }
            None
        }))
    }

    pub(super) fn consuming(mut solve: impl FnMut(I) -> A + Send + 'a) -> Self {
        Self::Spending(Box::new(move |inputs, want| {
            finish(inputs.drain(..).map(|input| solve(black_box(input))), want)
        }))
    }

    pub(super) fn changing(mut solve: impl FnMut(&mut I) -> A + Send + 'a) -> Self {
        Self::Spending(Box::new(move |inputs, want| {
            finish(inputs.iter_mut().map(|input| solve(black_box(input))), want)
        }))
    }
}

fn finish<A>(mut answers: impl Iterator<Item = A>, want: Want) -> Option<A> {
    if let Want::FirstAnswer = want {
        return answers.next();
    }
    answers.for_each(|answer| drop(black_box(answer)));
    None
}
