//! Run files, loaded as series.

use std::collections::BTreeMap;
use std::rc::Rc;

use countout_results::{Judged, Measured, Run, Speedup, Style, Summary};
use countout_study::ContenderInfo;

use super::{Quantity, Sample, Scope, Series, Source, Value};
use crate::text::{readable, told_apart};

/// The run files of one report, each with its folder.
#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub(crate) studies: Vec<(String, Run)>,
    pub(crate) judged: Vec<(String, Judged)>,
}

/// Every figure of one or more reports.
#[derive(Default)]
pub(crate) struct Dataset<'a> {
    /// The reports, as the user named them.
    pub(super) reports: Vec<&'a str>,
    pub(crate) studies: Vec<StudyRun<'a>>,
    pub(crate) programs: Vec<ProgramRun<'a>>,
}

/// A study as `countout bench` measured it. Rankings hold only within one of these.
pub(crate) struct StudyRun<'a> {
    pub(crate) folder: &'a str,
    /// Chooses points, such as the fastest. Their figures are read from the series.
    pub(crate) summary: Rc<Summary<'a>>,
    pub(crate) source: Rc<Source<'a>>,
    pub(crate) series: Vec<Series<'a>>,
}

/// A program as `countout judge` ran it.
pub(crate) struct ProgramRun<'a> {
    pub(crate) folder: &'a str,
    pub(crate) judged: &'a Judged,
    pub(crate) source: Rc<Source<'a>>,
    series: Vec<Series<'a>>,
}

impl Contents {
    pub(crate) fn of_runs(runs: &[Run]) -> Self {
        let folders =
            told_apart(runs.iter().map(|run| (&*run.study.name, readable(&run.study.name))));
        let studies = folders.into_iter().zip(runs.iter().cloned());
        Self { studies: studies.collect(), judged: Vec::new() }
    }
}

impl<'a> Dataset<'a> {
    pub(crate) fn of(contents: &'a Contents) -> Self {
        Self::of_reports(&[("", contents)])
    }

    pub(crate) fn of_reports(reports: &[(&'a str, &'a Contents)]) -> Self {
        let mut dataset = Self::default();
        for &(report, contents) in reports {
            dataset.reports.push(report);
            for (folder, run) in &contents.studies {
                let summary = Rc::new(Summary::new(run));
                let source = Rc::new(Source::of_study(&summary, report));
                let series = Series::of_study(&summary, &source);
                dataset.studies.push(StudyRun { folder, summary, source, series });
            }
            for (folder, judged) in &contents.judged {
                let source = Rc::new(Source::of_program(judged, report));
                let series = Series::of_program(judged, &source);
                dataset.programs.push(ProgramRun { folder, judged, source, series });
            }
        }
        dataset.settle_styles();
        dataset
    }

    pub(crate) fn series(&self) -> impl Iterator<Item = &Series<'a>> {
        let of_studies = self.studies.iter().flat_map(|run| &run.series);
        of_studies.chain(self.programs.iter().flat_map(|run| &run.series))
    }

    /// Run files choose their styles alone, so two may give one name different styles, or two
    /// names the same. The first to be loaded keeps its own, and countout's before the user's.
    fn settle_styles(&mut self) {
        let mut settled: BTreeMap<(&str, Scope), BTreeMap<String, Style>> = BTreeMap::new();
        let of_studies = self.studies.iter_mut().flat_map(|run| &mut run.series);
        let all = of_studies.chain(self.programs.iter_mut().flat_map(|run| &mut run.series));
        let (ours, judged): (Vec<_>, Vec<_>) = all.partition(|series| series.judged.is_none());
        for series in ours.into_iter().chain(judged).filter(|series| !series.is_floor()) {
            let styles = settled.entry((series.study, series.scope())).or_default();
            let taken: Vec<Style> = styles.values().copied().collect();
            // A study's own program and countout's solver may be one contender, in two languages.
            let is_contender = series.judged.is_some_and(|judged| {
                judged.is_studys_own == Some(true) && series.style != Style::JUDGED
            });
            let free = if is_contender { series.style } else { series.style.or_free(&taken) };
            series.style = *styles.entry(series.name.clone()).or_insert(free);
        }
    }
}

impl<'a> StudyRun<'a> {
    pub(crate) fn time(&'a self, workload: &str, contender: &str, size: u64) -> Option<Value<'a>> {
        let mut all = self.series.iter();
        let series =
            all.find(|series| series.name == contender && series.workload.name == workload)?;
        Value::of(Quantity::Time, series, series.at(size)?)
    }

    pub(crate) fn times(&'a self, points: &[Measured<'_>]) -> Vec<Value<'a>> {
        points
            .iter()
            .filter_map(|m| self.time(&m.point.name.workload, m.name(), m.size()))
            .collect()
    }

    pub(crate) fn speedups(&'a self, speedups: &[Speedup<'_>]) -> Vec<Value<'a>> {
        let sides = speedups.iter().map(|speedup| self.times(&[speedup.of, speedup.over]));
        sides.map(|times| times[0].over(times[1])).collect()
    }

    /// The solvers at one size, fastest first.
    pub(crate) fn ranking(&'a self, workload: &str, size: u64) -> Vec<Value<'a>> {
        self.times(&self.summary.ranking(workload, size))
    }

    /// Whether a leader met every rival, so that a superlative needs no qualifier.
    pub(crate) fn faced_all(
        &self,
        leader: Value<'_>,
        is_rival: &dyn Fn(&ContenderInfo) -> bool,
    ) -> bool {
        let leader = self.summary.get(leader.workload(), leader.name(), leader.size());
        leader.is_some_and(|leader| self.summary.faced_all(leader, is_rival))
    }
}

impl<'a> ProgramRun<'a> {
    /// The largest input with the workload's gravest outcome, if judging got that far.
    pub(crate) fn deciding(&self, workload: &str) -> Option<(&Series<'a>, &Sample)> {
        let series = self.series.iter().find(|series| series.workload.name == workload)?;
        Some((series, series.at(self.judged.deciding_point(workload)?.size)?))
    }

    /// Whether it is a program that the study's claims mean, and not just named like one.
    pub(crate) fn is_evidence(&self) -> bool {
        self.judged.is_studys_own == Some(true)
    }
}
