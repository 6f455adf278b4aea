//! The inputs of one size, and the answers that contenders have given to them.

use std::cell::OnceCell;
use std::fmt::{self, Debug, Write};
use std::hash::{DefaultHasher, Hasher};
use std::slice;
use std::sync::{MutexGuard, PoisonError};

use countout_study::{Called, Passes, Pool, Shape, Watch};

use super::Bench;
use super::contender::Solver;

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
        let hint = match answer == theirs {
            true => {
                "\n  They print alike but are not equal, as with NaN; say when answers agree with .agree_if(…)"
            }
            false => "",
        };
        format!("disagrees with {other}\n  {name} gave: {answer}\n  {other} gave: {theirs}{hint}")
    }
}

impl<I, A: Debug + PartialEq> Pool for SeededPool<'_, '_, I, A> {
    fn shape(&self) -> Shape {
        Shape { n: self.size, k: None }
    }

    fn call(&self, contender: usize, input: usize, _: bool, watch: Watch<'_>) -> Called {
        let mut answers = Vec::with_capacity(1);
        match &mut *self.code(contender) {
            Solver::Borrowing(solve) => {
                let input = slice::from_ref(&self.inputs[input]);
                watch(&mut || solve(input, 1, Some(&mut answers)));
            }
            Solver::Spending(solve) => {
                let mut input = vec![self.make(self.seeds[input])];
                watch(&mut || solve(&mut input, Some(&mut answers)));
            }
        }
        let (answer, first) =
            (answers.pop().expect("`watch` makes the call"), &self.answers[input]);
        match first.get() {
            Some(first) if self.bench.agree.as_deref().unwrap_or(&A::eq)(&first.1, &answer) => {}
            Some(first) => return Err(self.describe(first, contender, &answer)),
            None => _ = first.set((contender, answer)),
        }
        Ok(0)
    }

    fn is_remade_for(&self, contender: usize) -> bool {
        matches!(*self.code(contender), Solver::Spending(_))
    }

    fn passes(&self, contender: usize) -> Passes<'_> {
        let (mut code, mut fresh, mut answers) = (self.code(contender), Vec::new(), Vec::new());
        let keeps = self.bench.keeps_answers;
        Box::new(move |passes, watch| {
            answers.reserve(if keeps { passes as usize * self.seeds.len() } else { 0 });
            match &mut *code {
                Solver::Borrowing(solve) => {
                    watch(&mut || solve(&self.inputs, passes, keeps.then_some(&mut answers)))
                }
                Solver::Spending(solve) => {
                    (0..passes)
                        .for_each(|_| fresh.extend(self.seeds.iter().map(|&seed| self.make(seed))));
                    watch(&mut || solve(&mut fresh, keeps.then_some(&mut answers)));
                }
            }
            fresh.clear();
            answers.clear();
        })
    }

    fn digests(&self) -> Vec<u64> {
        let size = digest(&self.size);
        let each = self.answers.iter().filter_map(OnceCell::get).map(|(_, answer)| digest(answer));
        each.map(|hash| if size_of::<A>() == 0 || hash == size { 0 } else { hash }).collect()
    }
}

/// Hashes an answer as it prints, which asks no more of its type.
fn digest(answer: &dyn Debug) -> u64 {
    struct Text(DefaultHasher);
    impl Write for Text {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.write(text.as_bytes());
            Ok(())
        }
    }
    let mut text = Text(DefaultHasher::new());
    let _ = write!(text, "{answer:?}");
    text.0.finish()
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
