//! The answers that contenders have given to the inputs or queries of one size.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Write};

pub(super) type Agree<'a, A> = dyn Fn(&A, &A) -> bool + 'a;

const SHOWN_BEFORE: usize = 60;
const SHOWN_CHARACTERS: usize = 200;
/// A report shows only this much of an answer, which may be a whole file of the user's.
const REPORTED_CHARACTERS: usize = 60;

pub(super) struct Ledger<'s, A> {
    /// Those of the contenders, and of any reference.
    names: Vec<&'s str>,
    agree: Option<&'s Agree<'s, A>>,
    /// By index, the first answer and who gave it.
    firsts: RefCell<BTreeMap<u64, (usize, A)>>,
}

impl<'s, A: Debug + PartialEq> Ledger<'s, A> {
    pub(super) fn new(names: Vec<&'s str>, agree: Option<&'s Agree<'s, A>>) -> Self {
        Self { names, agree, firsts: RefCell::default() }
    }

    /// Compares an answer with the first one to that index.
    pub(super) fn enter(&self, contender: usize, index: u64, answer: A) -> Result<(), String> {
        let mut firsts = self.firsts.borrow_mut();
        let Some((first, theirs)) = firsts.get(&index) else {
            firsts.insert(index, (contender, answer));
            return Ok(());
        };
        if self.agree.unwrap_or(&A::eq)(theirs, &answer) {
            return Ok(());
        }
        let name = self.names[contender];
        let other = if *first == contender { "its own first call" } else { self.names[*first] };
        let [answer, theirs] = around_the_difference([&answer, theirs].map(|a| format!("{a:?}")));
        let hint = if answer == theirs {
            "\n  They print alike but are not equal, as with NaN; say when answers agree with .agree_if(…)"
        } else {
            ""
        };
        Err(format!(
            "disagrees with {other}\n  {name} gave: {answer}\n  {other} gave: {theirs}{hint}"
        ))
    }

    pub(super) fn digests(&self, size: u64) -> Vec<u64> {
        let size = digest(&size);
        let firsts = self.firsts.borrow();
        let each = firsts.values().map(|(_, answer)| digest(answer));
        each.map(|hash| if size_of::<A>() == 0 || hash == size { 0 } else { hash }).collect()
    }

    pub(super) fn first_answer(&self) -> Option<String> {
        self.firsts.borrow().get(&0).map(|(_, answer)| beginning(answer))
    }
}

/// Printing stops as soon as there is enough.
fn beginning(answer: &dyn Debug) -> String {
    struct Start(Vec<char>);
    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.extend(text.chars().take(REPORTED_CHARACTERS + 1));
            if self.0.len() > REPORTED_CHARACTERS { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut start = Start(Vec::new());
    let dots = if write!(start, "{answer:?}").is_ok() { "" } else { "…" };
    String::from_iter(start.0.into_iter().take(REPORTED_CHARACTERS)) + dots
}

/// Hashes an answer as it prints, which asks no more of its type. Every toolchain gives the same hash.
fn digest(answer: &dyn Debug) -> u64 {
    struct Hashing(crc32fast::Hasher);
    impl Write for Hashing {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.update(text.as_bytes());
            Ok(())
        }
    }
    let mut text = Hashing(crc32fast::Hasher::new());
    let _ = write!(text, "{answer:?}");
    text.0.finalize().into()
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

#[test]
fn a_report_gets_only_the_beginning_of_an_answer() {
    assert_eq!(beginning(&Some(7)), "Some(7)");
    assert_eq!(beginning(&"é".repeat(100)), format!("\"{}…", "é".repeat(59)));
}
