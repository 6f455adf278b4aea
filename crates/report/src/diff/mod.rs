//! Whether one run's findings still hold in another, and which figures moved.

mod changes;
mod figures;
mod findings;
mod text;

use std::path::Path;

use anyhow::Result;
use countout_results::Run;

use crate::folder;

use crate::model::{Contents, Dataset, ProgramRun, StudyView};

pub use changes::Changes;
use figures::Figures;

/// Says, as plain text, all that differs between two sets of runs. `None` if they share no point.
pub fn describe_diff(old: &[Run], new: &[Run]) -> Option<String> {
    describe(&Contents::of_runs(old), &Contents::of_runs(new), true)
}

/// As [`describe_diff`], for the benchmarks and judged programs at two paths. Without `all`, the
/// text fits two screens.
pub fn diff_reports(old: &Path, new: &Path, all: bool) -> Result<Option<String>> {
    Ok(describe(&folder::load(old)?, &folder::load(new)?, all))
}

pub(crate) fn describe(old: &Contents, new: &Contents, all: bool) -> Option<String> {
    let mut findings = Vec::new();
    let figures = compare(old, new, &mut |pair| match pair {
        Paired::Studies(pair) => findings.extend(findings::of_study(pair)),
        Paired::Programs(pair) => findings.extend(findings::of_program(pair)),
    });
    figures.shares_a_point.then(|| text::write(findings, &figures, all))
}

enum Paired<'a> {
    Studies([&'a StudyView<'a>; 2]),
    Programs([&'a ProgramRun<'a>; 2]),
}

fn compare(old: &Contents, new: &Contents, visit: &mut dyn FnMut(Paired<'_>)) -> Figures {
    let datasets = [old, new].map(Dataset::of);
    let views = datasets.each_ref().map(StudyView::all);
    let mut figures = Figures::default();

    let same_study = |a: &StudyView<'_>, b: &StudyView<'_>| a.outline().name == b.outline().name;
    for pair in
        paired([&views[0], &views[1]], same_study, |view| view.source.subject, &mut figures.alone)
    {
        figures.add_study(pair);
        if pair[0].source.method == pair[1].source.method {
            visit(Paired::Studies(pair));
        }
    }
    let programs = datasets.each_ref().map(|dataset| &dataset.programs[..]);
    // Two pages that the user names are meant to be compared, whatever their programs are called.
    let are_single = views.iter().all(Vec::is_empty) && programs.iter().all(|all| all.len() == 1);
    let same_program = |a: &ProgramRun<'_>, b: &ProgramRun<'_>| {
        a.judged.study == b.judged.study && (are_single || a.source.subject == b.source.subject)
    };
    for pair in paired(programs, same_program, |run| run.source.subject, &mut figures.alone) {
        figures.add_program(pair);
        visit(Paired::Programs(pair));
    }
    figures
}

/// Adds the names of those without a partner to `alone`.
fn paired<'a, T>(
    sides: [&'a [T]; 2],
    is_same: impl Fn(&T, &T) -> bool,
    name: impl Fn(&'a T) -> &'a str,
    alone: &mut [Vec<String>; 2],
) -> Vec<[&'a T; 2]> {
    let partner = |side: usize, one: &T| sides[1 - side].iter().find(|other| is_same(one, other));
    for (side, names) in alone.iter_mut().enumerate() {
        let single = sides[side].iter().filter(|one| partner(side, one).is_none());
        names.extend(single.map(|one| name(one).to_owned()));
    }
    sides[0].iter().filter_map(|old| Some([old, partner(0, old)?])).collect()
}
