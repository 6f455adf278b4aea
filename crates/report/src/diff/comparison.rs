//! The figures that two sets of runs share, and what else a reader must know of the two.

use std::collections::HashMap;

use countout_results::Run;

use super::fates::{Fates, Loss};
use super::moves::Move;
use super::pairs::Pairs;
use crate::lists::{AddAll, distinct, list_of};
use crate::rows::{Contents, Dataset, ProgramRun, Source, StudyRun, Value};

/// What became of each figure.
#[derive(Default)]
pub struct Comparison<'r> {
    pub(crate) sides: [Contents<'r>; 2],
    pub(super) fates: Fates,
    pub(super) speedups: Vec<Move>,
    pub(super) judged_times: Vec<Move>,
    /// The machines and commits.
    pub(super) runs: Remarks,
    pub(super) provenance: Remarks,
    pub(super) notes: Remarks,
    /// The studies and programs that only the old side has, and those that only the new.
    pub(super) alone: [Vec<String>; 2],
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

impl<'r> Comparison<'r> {
    /// Between some runs and those of the revision that they took turns with.
    pub fn within(runs: impl IntoIterator<Item = &'r Run>) -> Self {
        let mut old = Vec::new();
        let new = list_of(runs);
        for against in new.iter().filter_map(|run| run.against.as_ref()) {
            old.add_all(&against.runs);
        }
        Self::of([Contents::of_runs(old), Contents::of_runs(new)])
    }

    /// The new side's runs.
    pub fn new_runs(&self) -> impl Iterator<Item = &Run> {
        self.sides[1].studies.iter().map(|(_, run)| &**run)
    }

    /// Whether the same input gets another answer anywhere.
    pub fn has_other_answers(&self) -> bool {
        self.fates.lost.iter().any(|lost| lost.cause == Loss::OtherAnswers)
    }

    /// Between the benchmarks and judged programs at two paths.
    #[cfg(feature = "commands")]
    pub fn load(old: &std::path::Path, new: &std::path::Path) -> anyhow::Result<Self> {
        Ok(Self::of([crate::folder::load(old)?, crate::folder::load(new)?]))
    }

    pub(crate) fn of(sides: [Contents<'r>; 2]) -> Self {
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
            for old in
                datasets[0].studies.iter().filter(|run| alone[0].contains(&run.outline().name))
            {
                comparison.fates.add_gone(old);
            }
            comparison.alone = alone;
        }
        Self { sides, ..comparison }
    }

    /// Those of calls and of whole programs.
    pub(super) fn all_times(&self) -> impl Iterator<Item = &Move> {
        self.fates.times.iter().chain(&self.judged_times)
    }

    fn add_study<'a>(&mut self, old: &'a StudyRun<'a>, new: &'a StudyRun<'a>) {
        self.add_sources(&old.source, &new.source);
        self.shares_a_point |= self.fates.add_study(old, new);
        if old.source.method == new.source.method {
            self.add_speedups(old, new);
        }
        if old.source.provenance.seed != new.source.provenance.seed {
            let note = "The seeds differ, so counts on random inputs are not compared";
            self.notes.add(old.source.subject, note.into());
        }
    }

    fn add_speedups<'a>(&mut self, old: &'a StudyRun<'a>, new: &'a StudyRun<'a>) {
        let keyed = |speedup: Value<'_>| {
            let point = speedup.series.id(speedup.size());
            let rival = speedup.rival().name();
            ((format!("{point} over {rival}"), speedup.repeats()), speedup.estimate)
        };
        let after = HashMap::<_, _>::from_iter(new.speedups().into_iter().map(keyed));
        for (key, old) in old.speedups().into_iter().map(keyed) {
            if let Some(&new) = after.get(&key) {
                self.speedups.push(Move::apart(key.0, old, new));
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
                self.judged_times.add_all(Move::of_times(before, after));
            }
        }
    }

    fn add_sources(&mut self, old: &Source<'_>, new: &Source<'_>) {
        let subject = old.subject;
        self.runs.add(subject, format!("{} → {}", old.in_brief(), new.in_brief()));
        let [before, after] = [old, new].map(Source::fields);
        for label in distinct(before.iter().chain(&after).map(|field| field.0)) {
            let [from, to] = [&before, &after].map(|fields| {
                let values = fields.iter().filter(|field| field.0 == label).map(|field| &*field.1);
                list_of(values).join("; ")
            });
            if from != to {
                let [from, to] =
                    [from, to].map(|text| if text.is_empty() { "none".into() } else { text });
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
