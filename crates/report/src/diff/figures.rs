//! The figures that two runs share, and what else a reader must know of the two.

use countout_results::{Diff, Estimate, NoTime, Pair, Point};

use crate::model::{ProgramRun, Source, StudyView};
use crate::text::one_line;

/// A call this many times shorter than the longest allowed is not skipped by chance.
const WITH_EASE: f64 = 4.0;

/// One figure in two runs.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) pair: Pair,
    /// The new one divided by the old.
    pub(super) ratio: Estimate,
}

impl Change {
    fn of(pair: Pair) -> Self {
        Self { ratio: pair.ratio(), pair }
    }

    pub(super) fn has_moved(&self) -> bool {
        !(self.ratio.lo..=self.ratio.hi).contains(&1.0)
    }
}

/// Sentences, each with the studies and programs that it is true of.
#[derive(Default)]
pub(super) struct Remarks(pub(super) Vec<(String, Vec<String>)>);

#[derive(Default)]
pub(super) struct Figures {
    pub(super) times: Vec<Change>,
    pub(super) speedups: Vec<Change>,
    pub(super) judged_times: Vec<Change>,
    /// The machines and commits.
    pub(super) runs: Remarks,
    pub(super) provenance: Remarks,
    pub(super) notes: Remarks,
    /// The studies and programs that only the old run has, and those that only the new.
    pub(super) alone: [Vec<String>; 2],
    /// Points that the old run measured with ease, and that the new one had to skip.
    pub(super) lost: Vec<String>,
    pub(super) shares_a_point: bool,
}

impl Remarks {
    fn add(&mut self, subject: &str, remark: String) {
        match self.0.iter_mut().find(|(known, _)| *known == remark) {
            Some((_, subjects)) => subjects.push(subject.into()),
            None => self.0.push((remark, vec![subject.into()])),
        }
    }
}

impl Figures {
    pub(super) fn add_study(&mut self, [old, new]: [&StudyView<'_>; 2]) {
        self.add_sources(&old.source, &new.source);
        let Diff { only_old, only_new, times, speedups, .. } =
            Diff::new(&old.summary, &new.summary);
        if only_old + only_new > 0 {
            let note =
                format!("{only_old} points are only in the old run, {only_new} only in the new");
            self.notes.add(old.source.subject, note);
        }
        let run = new.summary.run;
        let is_lost = |point: &&Point| {
            let before =
                old.summary.point(&point.name).map(|measured| measured.time.hi * WITH_EASE);
            let was_easy =
                before.zip(run.settings.longest_call_ns).is_some_and(|(ns, most)| ns < most as f64);
            was_easy && matches!(point.no_time, Some(NoTime::SlowCall | NoTime::OutOfMemory))
        };
        let lost = run.points.iter().filter(|point| times.is_some() && is_lost(point));
        self.lost.extend(lost.map(|point| one_line(&format!("{}/{}", run.study.name, point.name))));
        self.shares_a_point |= old.summary.all().count() > only_old || !self.lost.is_empty();
        // In the order of the pairs.
        let ratios = old
            .summary
            .all()
            .filter_map(|before| Some(before.over(new.summary.point(&before.point.name)?).ratio()));
        self.times.extend(
            times.into_iter().flatten().zip(ratios).map(|(pair, ratio)| Change { pair, ratio }),
        );
        self.speedups.extend(speedups.into_iter().map(Change::of));
    }

    pub(super) fn add_program(&mut self, [old, new]: [&ProgramRun<'_>; 2]) {
        self.add_sources(&old.source, &new.source);
        self.shares_a_point = true;
        if !old.source.shares_machine_with(&new.source) {
            return;
        }
        let (study, name) = (&old.judged.study, old.source.subject);
        self.judged_times.extend(old.judged.program.points.iter().filter_map(|point| {
            let mut others = new.judged.program.points.iter();
            let other = others.find(|o| o.workload == point.workload && o.size == point.size)?;
            let label = format!("{study}/{}/{name}/{}", point.workload, point.size);
            Some(Change::of(Pair { label, old: point.time()?, new: other.time()? }))
        }));
    }

    fn add_sources(&mut self, old: &Source<'_>, new: &Source<'_>) {
        let subject = old.subject;
        let [from, to] = [old, new].map(Source::in_brief);
        self.runs.add(subject, format!("{from} → {to}"));
        for ((label, from), (_, to)) in
            old.fields().into_iter().zip(new.fields()).filter(|(a, b)| a != b)
        {
            self.provenance.add(subject, format!("{label}: {from} → {to}"));
        }
        for (source, side) in [(old, "old"), (new, "new")] {
            if let Some(causes) = source.unfit() {
                self.notes.add(subject, format!("The {side} one comes from {causes}"));
            }
        }
        if !old.shares_machine_with(new) {
            self.notes.add(subject, "The machines differ, so times are not compared".into());
        }
        if old.method != new.method {
            let note = "One has best-sample times and the other has means, so no time, speedup or \
                finding is compared";
            self.notes.add(subject, note.into());
        }
    }
}
