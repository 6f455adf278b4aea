//! Which run of one side is compared with which of the other.

use crate::lists::{AddAll, ToList, list_of};
use crate::rows::{Dataset, ProgramRun, StudyView};

pub(super) struct Pairs<'a> {
    pub(super) studies: Vec<[StudyView<'a>; 2]>,
    pub(super) programs: Vec<[&'a ProgramRun<'a>; 2]>,
    /// The studies and programs that only the old side has, and those that only the new.
    pub(super) alone: [Vec<String>; 2],
}

impl<'a> Pairs<'a> {
    pub(super) fn of(sides: &'a [Dataset<'a>; 2]) -> Self {
        let mut alone = Default::default();
        let views = sides.each_ref().map(StudyView::all);
        let name = |view: StudyView<'a>| view.run.source.subject;
        let studies = paired(&views, |a, b| name(a) == name(b), name, &mut alone);

        let programs = sides.each_ref().map(|side| list_of(&side.programs));
        // Two pages that the user names are meant to be compared, whatever their programs are called.
        let are_single =
            sides.iter().all(|side| side.studies.is_empty() && side.programs.len() == 1);
        let is_same = |a: &ProgramRun<'_>, b: &ProgramRun<'_>| {
            a.judged.study == b.judged.study && (are_single || a.source.subject == b.source.subject)
        };
        let programs = paired(&programs, is_same, |run| run.source.subject, &mut alone);
        Self { studies, programs, alone }
    }
}

/// Adds the names of those without a partner to `alone`.
fn paired<'a, T: Copy>(
    sides: &[Vec<T>; 2],
    is_same: impl Fn(T, T) -> bool,
    name: impl Fn(T) -> &'a str,
    alone: &mut [Vec<String>; 2],
) -> Vec<[T; 2]> {
    let partner =
        |side: usize, one: T| sides[1 - side].iter().copied().find(|&other| is_same(one, other));
    for (side, names) in alone.iter_mut().enumerate() {
        let single = sides[side].iter().filter(|&&one| partner(side, one).is_none());
        names.add_all(single.map(|&one| name(one).to_owned()));
    }
    sides[0].iter().filter_map(|&old| Some([old, partner(0, old)?])).to_list()
}
