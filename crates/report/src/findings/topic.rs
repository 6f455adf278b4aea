//! The topics of findings, and which findings lead.

use super::find::Finder;
use super::{Finding, Gist};
use crate::names::slug;
use crate::rows::{ProgramRun, StudyView};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Fastest,
    Changes,
    Variants,
    Fixes,
    Crossovers,
    Losses,
    Sets,
    Structures,
}

impl Topic {
    pub(crate) const ALL: [Self; 8] = [
        Self::Fastest,
        Self::Changes,
        Self::Fixes,
        Self::Variants,
        Self::Sets,
        Self::Structures,
        Self::Crossovers,
        Self::Losses,
    ];

    pub(crate) fn find<'a>(self, view: &StudyView<'a>) -> Vec<Finding<'a>> {
        let is_at_one_size = matches!(self, Self::Fastest | Self::Changes | Self::Variants);
        let workloads = if is_at_one_size { view.distinct_workloads() } else { view.workloads() };
        let mut found = Vec::new();
        for (index, workload) in workloads.into_iter().enumerate() {
            let finder = Finder { view: *view, workload, is_headline: index == 0 };
            found.extend(match self {
                _ if workload.is_build() => continue,
                Self::Crossovers | Self::Losses if workload.is_fixed() => continue,
                Self::Sets => Vec::from_iter(finder.across_its_set()),
                Self::Structures => finder.structures(),
                Self::Fastest => finder.fastest(),
                Self::Changes => finder.changes(),
                Self::Variants => finder.variants(),
                Self::Fixes => finder.fixes(),
                Self::Crossovers => finder.crossovers(),
                Self::Losses => finder.losses(),
            });
        }
        found.retain(|finding| !finding.subjects.is_empty());
        found
    }
}

/// Those that the overview repeats. A time that is mostly overhead does not lead.
pub(crate) fn key<'a>(view: &StudyView<'a>) -> Vec<Finding<'a>> {
    let mut topics = Topic::ALL;
    if view.series.iter().flat_map(|series| &series.rows).any(|row| row.is_mostly_overhead) {
        topics[..3].rotate_left(1);
    }
    topics.into_iter().flat_map(|topic| topic.find(view)).filter(|found| found.is_key).collect()
}

/// The verdict, then each workload's outcome.
pub(crate) fn of_program<'a>(run: &'a ProgramRun<'a>) -> Vec<Finding<'a>> {
    let verdict = Finding::new(Gist::Verdict(run.judged), "verdict".into(), &run.source);
    let outcomes = run.judged.workloads.iter().filter_map(|workload| {
        let (series, row) = run.deciding(&workload.name)?;
        let anchor = format!("{}--outcome", slug(&workload.name));
        Some(Finding::new(Gist::Outcome(series, row), anchor, &run.source))
    });
    [Finding { is_key: true, ..verdict }].into_iter().chain(outcomes).collect()
}
