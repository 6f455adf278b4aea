//! The figures that two sets of runs share, and what else a reader must know of the two.

use std::collections::HashMap;

use countout_results::{NoTime, Run};

use super::moves::Move;
use super::pairs::Pairs;
use crate::rows::{Contents, Dataset, ProgramRun, Source, StudyRun, Value};
use crate::text::one_line;

/// A call this many times shorter than the longest allowed is not skipped by chance.
const WITH_EASE: f64 = 4.0;

/// What became of each figure.
#[derive(Default)]
pub struct Comparison {
    pub(super) sides: [Contents; 2],
    pub(super) times: Vec<Move>,
    pub(super) speedups: Vec<Move>,
    pub(super) judged_times: Vec<Move>,
    /// The machines and commits.
    pub(super) runs: Remarks,
    pub(super) provenance: Remarks,
    pub(super) notes: Remarks,
    /// The studies and programs that only the old side has, and those that only the new.
    pub(super) alone: [Vec<String>; 2],
    /// Points that the old run measured with ease, and that the new one had to skip.
    pub(super) lost: Vec<String>,
    pub(super) shares_a_point: bool,
}

/// Sentences, each with the studies and programs that it is true of.
#[derive(Default)]
pub(super) struct Remarks(pub(super) Vec<(String, Vec<String>)>);

impl Remarks {
    fn add(&mut self, subject: &str, remark: String) {
        match self.0.iter_mut().find(|(known, _)| *known == remark) {
            Some((_, subjects)) => subjects.push(subject.into()),
            None => self.0.push((remark, vec![subject.into()])),
        }
    }
}

impl Comparison {
    /// Between two sets of runs.
    pub fn of_runs(old: &[Run], new: &[Run]) -> Self {
        Self::of([old, new].map(Contents::of_runs))
    }

    /// Between the benchmarks and judged programs at two paths.
    #[cfg(feature = "commands")]
    pub fn load(old: &std::path::Path, new: &std::path::Path) -> anyhow::Result<Self> {
        Ok(Self::of([crate::folder::load(old)?, crate::folder::load(new)?]))
    }

    pub(crate) fn of(sides: [Contents; 2]) -> Self {
        let mut comparison = Self::default();
        {
            let datasets = sides.each_ref().map(Dataset::of);
            let Pairs { studies, programs, alone } = Pairs::of(&datasets);
            for [old, new] in studies {
                comparison.add_study(old.run, new.run);
            }
            for [old, new] in programs {
                comparison.add_program(old, new);
            }
            comparison.alone = alone;
        }
        Self { sides, ..comparison }
    }

    /// Those of calls and of whole programs.
    pub(super) fn all_times(&self) -> impl Iterator<Item = &Move> {
        self.times.iter().chain(&self.judged_times)
    }

    fn add_study<'a>(&mut self, old: &'a StudyRun<'a>, new: &'a StudyRun<'a>) {
        self.add_sources(&old.source, &new.source);
        let mut times = Vec::new();
        for before in &old.series {
            if let Some(after) = new.find(&before.workload.name, &before.name) {
                times.extend(Move::of_times(before, after));
            }
        }
        let count =
            |run: &StudyRun<'_>| run.series.iter().map(|s| Value::times(s).len()).sum::<usize>();
        let [only_old, only_new] = [old, new].map(|run| count(run) - times.len());
        if only_old + only_new > 0 {
            let note =
                format!("{only_old} points are only in the old run, {only_new} only in the new");
            self.notes.add(old.source.subject, note);
        }
        self.shares_a_point |= !times.is_empty();
        if old.source.method != new.source.method {
            return;
        }
        self.add_speedups(old, new);
        if old.source.shares_machine_with(&new.source) {
            self.times.extend(times);
            self.add_lost(old, new);
        }
    }

    fn add_speedups<'a>(&mut self, old: &'a StudyRun<'a>, new: &'a StudyRun<'a>) {
        let labelled = |speedup: Value<'_>| {
            (
                format!("{} over {}", speedup.series.id(speedup.size()), speedup.rival().name()),
                speedup.estimate,
            )
        };
        let after = HashMap::<_, _>::from_iter(new.speedups().into_iter().map(labelled));
        for (label, old) in old.speedups().into_iter().map(labelled) {
            if let Some(&new) = after.get(&label) {
                self.speedups.push(Move { label, old, new, ratio: old.speedup_over(new) });
            }
        }
    }

    fn add_lost<'a>(&mut self, old: &'a StudyRun<'a>, new: &StudyRun<'_>) {
        let Some(longest_ns) = new.file.settings.longest_call_ns else { return };
        for series in &new.series {
            for row in &series.rows {
                let before = old.time(&series.workload.name, &series.name, row.size);
                let was_easy =
                    before.is_some_and(|time| time.estimate.hi * WITH_EASE < longest_ns as f64);
                if was_easy && matches!(row.no_time, Some(NoTime::SlowCall | NoTime::OutOfMemory)) {
                    self.lost.push(one_line(&series.id(row.size)));
                    self.shares_a_point = true;
                }
            }
        }
    }

    fn add_program<'a>(&mut self, old: &'a ProgramRun<'a>, new: &'a ProgramRun<'a>) {
        self.add_sources(&old.source, &new.source);
        self.shares_a_point = true;
        if !old.source.shares_machine_with(&new.source) {
            return;
        }
        for workload in &old.judged.workloads {
            if let Some((before, after)) = old.on(&workload.name).zip(new.on(&workload.name)) {
                self.judged_times.extend(Move::of_times(before, after));
            }
        }
    }

    fn add_sources(&mut self, old: &Source<'_>, new: &Source<'_>) {
        let subject = old.subject;
        self.runs.add(subject, format!("{} → {}", old.in_brief(), new.in_brief()));
        for ((label, from), (_, to)) in old.fields().into_iter().zip(new.fields()) {
            if from != to {
                self.provenance.add(subject, format!("{label}: {from} → {to}"));
            }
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
