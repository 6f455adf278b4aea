//! The run files that a report is drawn from.

use std::borrow::Cow;

use countout_results::{Judged, Run};

use crate::lists::{ToList, list_of};
use crate::names::{readable, told_apart};

/// The run files of one report, each with its folder.
#[derive(Debug, Default)]
pub(crate) struct Contents<'a> {
    pub(crate) studies: Vec<(String, Cow<'a, Run>)>,
    pub(crate) judged: Vec<(String, Judged)>,
}

impl<'a> Contents<'a> {
    pub(crate) fn is_empty(&self) -> bool {
        self.folders().next().is_none()
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &String> {
        let of_studies = self.studies.iter().map(|(folder, _)| folder);
        of_studies.chain(self.judged.iter().map(|(folder, _)| folder))
    }

    pub(crate) fn of_runs(runs: impl IntoIterator<Item = &'a Run>) -> Self {
        let runs = list_of(runs);
        let folders =
            told_apart(runs.iter().map(|run| (&*run.study.name, readable(&run.study.name))));
        let studies = folders.into_iter().zip(runs.into_iter().map(Cow::Borrowed));
        Self { studies: studies.to_list(), judged: Vec::new() }
    }
}
