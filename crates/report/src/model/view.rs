//! A study within a report.

use std::ops::Deref;

use countout_results::{Judged, Verdict};
use countout_study::{Axis, Claim, Facets, Outline, Story, Wording, WorkloadInfo};

use super::{Dataset, ProgramRun, Series, Sources, StudyRun, series};
use crate::line::{Line, Span, Target, spans, strong};
use crate::text::{distinct, readable, slug};

#[derive(Clone, Copy)]
pub(crate) struct StudyView<'a> {
    pub(crate) dataset: &'a Dataset<'a>,
    pub(crate) run: &'a StudyRun<'a>,
}

impl<'a> Deref for StudyView<'a> {
    type Target = StudyRun<'a>;

    fn deref(&self) -> &StudyRun<'a> {
        self.run
    }
}

pub(crate) fn sources<'a>(studies: &[StudyView<'a>]) -> Sources<'a> {
    studies.iter().map(|view| &view.source).collect()
}

impl<'a> StudyView<'a> {
    pub(crate) fn all(dataset: &'a Dataset<'a>) -> Vec<Self> {
        dataset.studies.iter().map(|run| Self { dataset, run }).collect()
    }

    pub(crate) fn outline(&self) -> &'a Outline {
        &self.summary.run.study
    }

    pub(crate) fn story(&self) -> Option<&'a Story> {
        self.summary.run.story.as_ref()
    }

    pub(crate) fn wording(&self) -> &'a Wording {
        &self.summary.run.wording
    }

    pub(crate) fn title(&self) -> String {
        series::title(&self.outline().name, &self.outline().limits)
    }

    /// Those with a measured point.
    pub(crate) fn workloads(&self) -> Vec<&'a WorkloadInfo> {
        let is_measured = |series: &&Series<'_>| series.samples.iter().any(|s| s.time.is_some());
        let mut all =
            Vec::from_iter(self.run.series.iter().filter(is_measured).map(|s| s.workload));
        all.dedup_by(|a, b| std::ptr::eq(*a, *b));
        all
    }

    /// Their names, with a parameter or a set of inputs in place of its workloads. None that builds.
    pub(crate) fn groups(&self) -> Vec<&'a str> {
        let own =
            self.workloads().into_iter().filter(|w| self.facets().built_for(&w.name).is_none());
        distinct(own.map(|workload| self.facets().group(&workload.name)))
    }

    pub(crate) fn facets(&self) -> &'a Facets {
        &self.summary.run.facets
    }

    /// For summaries at one size, where a sweep of K would only repeat a sweep of N.
    pub(crate) fn distinct_workloads(&self) -> Vec<&'a WorkloadInfo> {
        let over_n: Vec<_> = self
            .workloads()
            .into_iter()
            .filter(|w| w.axis == Axis::N && self.facets().built_for(&w.name).is_none())
            .collect();
        if over_n.is_empty() { self.workloads() } else { over_n }
    }

    /// The size in focus, then the largest.
    pub(crate) fn key_sizes(&self, workload: &WorkloadInfo) -> Vec<u64> {
        let focus = self.summary.focus_size(&workload.name);
        let largest = self.summary.sizes(&workload.name).pop().filter(|&size| Some(size) != focus);
        focus.into_iter().chain(largest).collect()
    }

    /// Made of names only, so that it is the same in every run, and in every release.
    pub(crate) fn anchor(&self, parts: &[&str]) -> String {
        let name = &self.outline().name;
        let start = if self.folder == readable(name) { slug(name) } else { self.folder.into() };
        let parts: Vec<String> = [&*start].iter().chain(parts).map(|part| slug(part)).collect();
        parts.join("--")
    }

    pub(crate) fn link(&self, text: &str, parts: &[&str]) -> Span {
        let target = Target::Study { folder: self.folder.into(), anchor: self.anchor(parts) };
        Span::Link(text.into(), target)
    }

    /// The judged programs that its claims may rest on.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &'a ProgramRun<'a>> + use<'a> {
        let study = &self.outline().name;
        let all = self.dataset.programs.iter();
        all.filter(move |run| run.judged.study == *study && run.is_evidence())
    }

    pub(crate) fn program(&self, name: &str) -> Option<&'a ProgramRun<'a>> {
        self.programs().find(|run| run.judged.program.name == name)
    }

    /// By language: that of the contenders, then that of the judged programs.
    pub(crate) fn verdicts(&self, claim: &Claim) -> [(&'a str, Verdict); 2] {
        let programs: Vec<&Judged> = self.programs().map(|run| run.judged).collect();
        let of_programs = (&*self.wording().language, Verdict::of_judged(claim, &programs));
        [("Rust", self.summary.verdict(claim)), of_programs]
    }

    pub(crate) fn sources(&self) -> Sources<'a> {
        Sources::from_iter([&self.source])
    }

    pub(crate) fn warning(&self) -> Option<Line> {
        let advice: Vec<&str> = self.source.doubts.iter().map(|(_, advice)| &**advice).collect();
        let doubts = self.source.unfit().map(|causes| {
            format!(
                " {} comes from {causes}, and is not for citing. {}",
                self.outline().name,
                advice.join(" ")
            )
        });
        let conditions = self.source.provenance.machine.conditions.iter();
        let text = doubts.into_iter().chain(conditions.map(|each| format!(" {}", each.warning())));
        Some(spans![strong("Warning:"), text.reduce(|first, next| first + &next)?])
    }
}
