//! The topics of findings, and which findings lead.

use countout_results::sort_with;

use super::find::Finder;
use super::{Finding, Gist, answer};
use crate::lists::{AddAll, ToList, list_of};
use crate::names::slug;
use crate::rows::{ProgramRun, StudyView};

const LONGEST_OPENING: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Answer,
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
    pub(crate) const ALL: [Self; 9] = [
        Self::Answer,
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
        if self == Self::Answer {
            return answer::find(view);
        }
        let is_at_one_size = matches!(self, Self::Fastest | Self::Changes | Self::Variants);
        let workloads = if is_at_one_size { view.distinct_workloads() } else { view.workloads() };
        let mut found = Vec::new();
        for (index, workload) in workloads.into_iter().enumerate() {
            let finder = Finder { view: *view, workload, is_headline: index == 0 };
            found.add_all(match self {
                _ if workload.is_build() => continue,
                Self::Crossovers | Self::Losses if workload.is_fixed() => continue,
                Self::Answer => continue,
                Self::Sets => list_of(finder.across_its_set()),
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
        for finding in &mut found {
            finding.is_key &= !finding.figures.iter().any(|speedup| speedup.is_repeated());
        }
        found
    }
}

/// Those that the overview repeats. A time that is mostly overhead does not lead.
pub(crate) fn key<'a>(view: &StudyView<'a>) -> Vec<Finding<'a>> {
    let mut topics = Topic::ALL;
    if view.series.iter().flat_map(|series| &series.rows).any(|row| row.is_mostly_overhead) {
        topics[1..4].rotate_left(1);
    }
    topics.into_iter().flat_map(|topic| topic.find(view)).filter(|found| found.is_key).to_list()
}

/// The few that a study with no default solver opens with. The winners of its first sweep come first,
/// and then one finding of each other kind.
pub(crate) fn opening<'a>(view: &StudyView<'a>) -> Vec<Finding<'a>> {
    let first_group = view.groups().first().copied();
    let mut seen = Vec::new();
    let mut ranked = Vec::new();
    for (position, finding) in key(view).into_iter().enumerate() {
        let kind = std::mem::discriminant(&finding.kind);
        let earlier = seen.iter().filter(|&&other| other == kind).count();
        seen.push(kind);
        let is_of_the_first = Some(finding.subjects[0].series.group()) == first_group;
        let rank: u8 = match (finding.kind, earlier) {
            (Gist::Wins, 0..=2) | (Gist::Takes, 0) if is_of_the_first => 0,
            (Gist::NoWinner, 0) | (Gist::Across(_), 0) | (Gist::Variant, 0..=1) => 1,
            (Gist::PaysOff(..), 0) | (Gist::Wins, _) | (Gist::Fastest { .. }, _) => 2,
            (Gist::Takes, _) if is_of_the_first => 3,
            _ => 4,
        };
        ranked.push((rank, position, finding));
    }
    sort_with(&mut ranked, |(a, ..), (b, ..)| a.cmp(b));
    ranked.truncate(LONGEST_OPENING);
    sort_with(&mut ranked, |(_, a, _), (_, b, _)| a.cmp(b));
    ranked.into_iter().map(|(.., finding)| finding).to_list()
}

/// The verdict, then each workload's outcome.
pub(crate) fn of_program<'a>(run: &'a ProgramRun<'a>) -> Vec<Finding<'a>> {
    let verdict = Finding::new(Gist::Verdict(run.judged), "verdict".into(), &run.source);
    let outcomes = run.judged.workloads.iter().filter_map(|workload| {
        let (series, row) = run.deciding(&workload.name)?;
        let anchor = format!("{}--outcome", slug(&workload.name));
        Some(Finding::new(Gist::Outcome(series, row), anchor, &run.source))
    });
    [Finding { is_key: true, ..verdict }].into_iter().chain(outcomes).to_list()
}
