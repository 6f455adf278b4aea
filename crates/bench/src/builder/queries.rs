//! A study that prepares once, and queries many times.

use std::cell::RefCell;
use std::fmt::Debug;
use std::marker::PhantomData;

use countout_study::{Handled, StepCount};

use super::closure::{Asking, Closure};
use super::stated::Bench;

/// Marks a [`Bench`] whose contenders answer queries of the type `Q`.
#[derive(Debug, PartialEq)]
pub struct Query<Q>(Q);

impl<'a, I: 'a, A: Debug + PartialEq + 'a> Bench<'a, I, A> {
    /// How to make a query from the input and a seed. Contenders are then timed per query, on
    /// queries that are drawn anew. Give it before them.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// use std::collections::HashSet;
    ///
    /// countout::Bench::new("contains")
    ///     .sizes([10, 1000])
    ///     .input(|n, _seed| Vec::from_iter(0..n))
    ///     .queries(|list, seed| seed % (2 * list.len() as u64))
    ///     .contender("scan", |list, key| list.contains(key))
    ///     .prepared("set", |list| HashSet::<u64>::from_iter(list.clone()), |set, key| set.contains(key))
    ///     .run();
    /// ```
    pub fn queries<Q: Debug + PartialEq + 'a>(
        self,
        make: impl Fn(&I, u64) -> Q + 'a,
    ) -> Bench<'a, I, A, Query<Q>> {
        let is_early = self.contenders.is_empty() && self.reference.is_none();
        let bench = self.handling(Handled::Queries, None);
        let setup = bench
            .expect(is_early, "give .queries(…) before the contenders and the reference")
            .setup;
        let make_query = Box::new(move |input: &I, seed| Query(make(input, seed)));
        Bench { setup, contenders: Vec::new(), reference: None, make_query }
    }
}

impl<'a, I: 'a, A: Debug + PartialEq + 'a, Q: Debug + PartialEq + 'a> Bench<'a, I, A, Query<Q>> {
    /// Adds a contender that answers a query from the input as it is.
    pub fn contender(self, name: &str, answer: impl Fn(&I, &Q) -> A + 'a) -> Self {
        let mut bench = self.add(name, unprepared(answer));
        if let Some(added) = bench.contenders.last_mut() {
            added.is_unprepared = true;
        }
        bench
    }

    /// Adds a contender that answers from a structure of its own. Building that is measured apart.
    pub fn prepared<S: 'a>(
        self,
        name: &str,
        build: impl FnMut(&I) -> S + 'a,
        answer: impl Fn(&S, &Q) -> A + 'a,
    ) -> Self {
        let answer = move |_: &I, structure: &S, Query(query): &Query<Q>| answer(structure, query);
        self.add(name, Asking { build: RefCell::new(build), answer, structure: PhantomData })
    }

    /// The last contender again, counting its steps on one query. It is never timed.
    pub fn steps(self, name: &str, answer: impl Fn(&I, &Q, &mut StepCount) -> A + 'a) -> Self {
        self.add_steps(
            name,
            Box::new(move |input, Query(query), steps| answer(input, query, steps)),
        )
    }

    /// The right answers. It is not timed.
    pub fn reference(self, answer: impl Fn(&I, &Q) -> A + 'a) -> Self {
        self.add_reference(unprepared(answer))
    }
}

fn unprepared<I, A: Debug + PartialEq, Q: Debug>(
    answer: impl Fn(&I, &Q) -> A,
) -> impl Closure<I, A, Query<Q>> {
    Asking {
        build: RefCell::new(|_: &I| ()),
        answer: move |input: &I, (): &(), Query(query): &Query<Q>| answer(input, query),
        structure: PhantomData,
    }
}
