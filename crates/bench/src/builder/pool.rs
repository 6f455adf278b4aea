//! The inputs of one size, and the answers that contenders have given to them.

use std::cell::OnceCell;
use std::fmt::Debug;
use std::slice;
use std::sync::{MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use countout_study::{Called, Passes, Pool, Shape, Watch};

use super::Bench;
use super::contender::{Solver, Want};

/// Fresh inputs are made for about this long, then spent in one timed stretch. That is many
/// readings of the clock for small inputs, and still within the caches.
const MAKING_AT_A_TIME: Duration = Duration::from_micros(200);
const SHOWN_BEFORE: usize = 60;
const SHOWN_CHARACTERS: usize = 200;

pub(super) struct SeededPool<'b, 'a, I, A> {
    bench: &'b Bench<'a, I, A>,
    workload: usize,
    size: u64,
    seeds: Vec<u64>,
    inputs: Vec<I>,
    /// Each input's first answer, and who gave it.
    answers: Vec<OnceCell<(usize, A)>>,
}

impl<'b, 'a, I, A: Debug> SeededPool<'b, 'a, I, A> {
    pub(super) fn new(
        bench: &'b Bench<'a, I, A>,
        workload: usize,
        size: u64,
        seeds: Vec<u64>,
    ) -> Self {
        let inputs = seeds.iter().map(|&seed| (bench.workloads[workload].code)(size, seed));
        let (inputs, answers) = inputs.map(|input| (input, OnceCell::new())).unzip();
        Self { bench, workload, size, seeds, inputs, answers }
    }

    fn make(&self, seed: u64) -> I {
        (self.bench.workloads[self.workload].code)(self.size, seed)
    }

    /// The reference comes after the last contender.
    fn code(&self, contender: usize) -> MutexGuard<'b, Solver<'a, I, A>> {
        let named = self.bench.contenders.get(contender).map(|named| &named.code);
        let code = named.or(self.bench.reference.as_ref()).expect("the outline lists it");
        code.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn name(&self, contender: usize) -> &str {
        self.bench.contenders.get(contender).map_or("the reference", |named| &named.name)
    }

    fn describe(&self, (first, theirs): &(usize, A), contender: usize, answer: &A) -> String {
        let other = if *first == contender { "its own first call" } else { self.name(*first) };
        let [answer, theirs] = around_the_difference([answer, theirs].map(|a| format!("{a:?}")));
        let name = self.name(contender);
        format!("disagrees with {other}\n  {name} gave: {answer}\n  {other} gave: {theirs}")
    }
}

impl<I, A: Debug> Pool for SeededPool<'_, '_, I, A> {
    fn shape(&self) -> Shape {
        Shape { n: self.size, k: None }
    }

    fn call(&self, contender: usize, input: usize, _: bool, watch: Watch<'_>) -> Called {
        let mut answer = None;
        match &mut *self.code(contender) {
            Solver::Borrowing(solve) => {
                let input = slice::from_ref(&self.inputs[input]);
                watch(&mut || answer = solve(input, Want::FirstAnswer));
            }
            Solver::Spending(solve) => {
                let mut input = vec![self.make(self.seeds[input])];
                watch(&mut || answer = solve(&mut input, Want::FirstAnswer));
            }
        }
        let (answer, first) = (answer.expect("`watch` makes the call"), &self.answers[input]);
        match first.get() {
            Some(first) if (self.bench.agree)(&first.1, &answer) => {}
            Some(first) => return Err(self.describe(first, contender, &answer)),
            None => _ = first.set((contender, answer)),
        }
        Ok(0)
    }

    fn is_remade_for(&self, contender: usize) -> bool {
        matches!(*self.code(contender), Solver::Spending(_))
    }

    fn passes(&self, contender: usize) -> Passes<'_> {
        let (mut code, mut fresh) = (self.code(contender), Vec::new());
        Box::new(move |mut passes, watch| match &mut *code {
            Solver::Borrowing(solve) => {
                watch(&mut || drop(solve(&self.inputs, Want::Passes(passes))))
            }
            Solver::Spending(solve) => {
                while passes > 0 {
                    let began = Instant::now();
                    while fresh.is_empty() || passes > 0 && began.elapsed() < MAKING_AT_A_TIME {
                        fresh.extend(self.seeds.iter().map(|&seed| self.make(seed)));
                        passes -= 1;
                    }
                    watch(&mut || drop(solve(&mut fresh, Want::Passes(1))));
                    fresh.clear();
                }
            }
        })
    }
}

/// Long answers are cut to the part where they first differ.
fn around_the_difference(texts: [String; 2]) -> [String; 2] {
    let alike = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let is_long = texts.iter().any(|text| text.chars().count() > SHOWN_CHARACTERS);
    let from = if is_long { alike.saturating_sub(SHOWN_BEFORE) } else { 0 };
    texts.map(|text| {
        let mut rest = text.chars().skip(from);
        let shown: String = rest.by_ref().take(SHOWN_CHARACTERS).collect();
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", dots(from > 0), dots(rest.next().is_some()))
    })
}

#[test]
fn long_answers_are_shown_where_they_differ() {
    let with = |middle| format!("{}{middle}{}", "é".repeat(1000), "z".repeat(1000));
    let [a, b] = around_the_difference([with("1"), with("2")]);
    assert!(a.starts_with("…é") && a.contains("é1z") && a.ends_with("z…") && b.contains("é2z"));
    assert_eq!(around_the_difference(["[1, 2]", "[1, 3]"].map(String::from)), ["[1, 2]", "[1, 3]"]);
}
