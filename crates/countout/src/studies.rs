//! The list of studies, and finding one by a word that the user typed.

use anyhow::Result;
use countout_bench::cli::exit::usage;
use countout_bench::cli::{Benchmark, bench_of};
use countout_study::{Problem, Study};

/// The one list of studies.
pub const STUDIES: &[&dyn Listed] =
    &[countout_cards::STUDY, countout_balloons::STUDY, countout_josephus::STUDY];

/// A problem's text form, and its benchmark.
pub trait Listed: Study {
    /// It, as measuring takes it.
    fn bench(&'static self) -> Box<dyn Benchmark>;
}

impl<P: Problem> Listed for P {
    fn bench(&'static self) -> Box<dyn Benchmark> {
        bench_of(self)
    }
}

pub(crate) fn with_benchmarks<T>(work: impl FnOnce(&[&dyn Benchmark]) -> T) -> T {
    let benchmarks = Vec::from_iter(STUDIES.iter().map(|study| study.bench()));
    work(&Vec::from_iter(benchmarks.iter().map(|benchmark| &**benchmark)))
}

pub(crate) fn find(word: &str) -> Result<&'static dyn Study> {
    let names = STUDIES.iter().map(|study| study.name());
    Ok(STUDIES[position("study", find_name(word), names)?])
}

/// A problem's number stands for its study's name.
pub(crate) fn find_name(word: &str) -> &str {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return word;
    }
    let has_it = |study: &&&dyn Listed| {
        study.outline().limits.iter().any(|limit| limit.number() == Some(word))
    };
    STUDIES.iter().find(has_it).map_or(word, |study| study.name())
}

/// Finds a name, or lists the ones that there are.
pub(crate) fn position<'a>(
    what: &str,
    name: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<usize> {
    let names: Vec<&str> = names.collect();
    let found = names.iter().position(|&known| known == name);
    found.ok_or_else(|| {
        usage(format!("there is no {what} {name:?}; choose from {}", names.join(", ")))
    })
}
