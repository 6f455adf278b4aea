//! The answers that contenders have given to a pool's inputs or queries.

use std::cell::OnceCell;
use std::fmt::{self, Debug, Write};
use std::hash::{DefaultHasher, Hasher};

use countout_study::{Called, StepCount};

use super::Bench;

const SHOWN_BEFORE: usize = 60;
const SHOWN_CHARACTERS: usize = 200;

pub(super) struct Ledger<'b, 'a, I, A, Q> {
    bench: &'b Bench<'a, I, A, Q>,
    /// The first answer to each, and who gave it.
    firsts: Vec<OnceCell<(usize, A)>>,
}

impl<'b, 'a, I, A: Debug + PartialEq, Q> Ledger<'b, 'a, I, A, Q> {
    pub(super) fn new(bench: &'b Bench<'a, I, A, Q>, count: usize) -> Self {
        Self { bench, firsts: (0..count).map(|_| OnceCell::new()).collect() }
    }

    /// Compares the one answer in the list with the first. With the call's arguments, it also counts
    /// the contender's steps.
    pub(super) fn enter(
        &self,
        contender: usize,
        index: usize,
        mut answers: Vec<A>,
        counted: Option<(&I, &Q)>,
    ) -> Called {
        self.compare(contender, index, answers.pop().expect("`watch` makes the call"))?;
        let mut steps = StepCount::default();
        if let Some(((input, query), (_, counter))) =
            counted.zip(self.bench.at(contender).steps.as_ref())
        {
            let compared = self.compare(contender, index, counter(input, query, &mut steps));
            compared.map_err(|wrong| format!("counts its steps with code that {wrong}"))?;
        }
        Ok(steps.0)
    }

    fn compare(&self, contender: usize, index: usize, answer: A) -> Result<(), String> {
        let Some((first, theirs)) = self.firsts[index].get() else {
            _ = self.firsts[index].set((contender, answer));
            return Ok(());
        };
        if self.bench.settings.agree.as_deref().unwrap_or(&A::eq)(theirs, &answer) {
            return Ok(());
        }
        let name = &self.bench.at(contender).name;
        let other =
            if *first == contender { "its own first call" } else { &self.bench.at(*first).name };
        let [answer, theirs] = around_the_difference([&answer, theirs].map(|a| format!("{a:?}")));
        let hint = match answer == theirs {
            true => {
                "\n  They print alike but are not equal, as with NaN; say when answers agree with .agree_if(…)"
            }
            false => "",
        };
        Err(format!(
            "disagrees with {other}\n  {name} gave: {answer}\n  {other} gave: {theirs}{hint}"
        ))
    }

    pub(super) fn digests(&self, size: u64) -> Vec<u64> {
        let size = digest(&size);
        let each = self.firsts.iter().filter_map(OnceCell::get).map(|(_, answer)| digest(answer));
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
