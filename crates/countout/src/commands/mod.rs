//! One file per subcommand.

pub(crate) mod chart;
pub(crate) mod diff;
pub(crate) mod generate;
pub(crate) mod judge;
pub(crate) mod list;
pub(crate) mod report;
pub(crate) mod solve;
pub(crate) mod table;

use anyhow::Result;
use countout_bench::exit::usage;
use countout_study::Study;

/// Where reports go by default.
pub(crate) const REPORTS: &str = "reports";

pub(crate) struct Context<'a> {
    pub(crate) studies: &'a [&'a dyn Study],
}

impl Context<'_> {
    fn study(&self, name: &str) -> Result<&dyn Study> {
        let names = self.studies.iter().map(|study| study.name());
        Ok(self.studies[position("study", self.study_name(name), names)?])
    }

    /// A problem's number stands for its study's name.
    pub(crate) fn study_name<'a>(&self, word: &'a str) -> &'a str {
        let has_it = |study: &&&dyn Study| {
            study.outline().limits.iter().any(|limit| limit.number() == Some(word))
        };
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let study = is_number.then(|| self.studies.iter().find(has_it)).flatten();
        study.map_or(word, |study| study.name())
    }
}

/// Finds a name, or lists the ones that there are.
fn position<'a>(what: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Result<usize> {
    let names: Vec<&str> = names.collect();
    let found = names.iter().position(|&known| known == name);
    found.ok_or_else(|| {
        usage(format!("there is no {what} {name:?}; choose from {}", names.join(", ")))
    })
}
