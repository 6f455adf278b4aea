//! A study within a report.

use std::ops::Deref;

use countout_study::{Axis, Story, WorkloadInfo};

use super::{Dataset, ProgramRun, Sources, StudyRun, series};
use crate::line::{Line, Span, Target, spans, strong};
use crate::lists::{AddAll, ToList, distinct};
use crate::names::{readable, slug};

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
        dataset.studies.iter().map(|run| Self { dataset, run }).to_list()
    }

    pub(crate) fn story(&self) -> Option<&'a Story> {
        self.outline().story.as_ref()
    }

    pub(crate) fn title(&self) -> String {
        series::title(&self.outline().name, &self.outline().limits)
    }

    /// Those with a measured point.
    pub(crate) fn workloads(&self) -> Vec<&'a WorkloadInfo> {
        let all = self.outline().workloads.iter();
        all.filter(|workload| !self.sizes(&workload.name).is_empty()).to_list()
    }

    /// Their names, with a parameter or a set of inputs in place of its workloads. None that builds.
    pub(crate) fn groups(&self) -> Vec<&'a str> {
        let stated = self.workloads().into_iter().filter(|workload| !workload.is_build());
        distinct(stated.map(WorkloadInfo::group))
    }

    /// For summaries at one size, where a sweep of K would only repeat a sweep of N.
    pub(crate) fn distinct_workloads(&self) -> Vec<&'a WorkloadInfo> {
        let mut workloads = self.workloads();
        workloads.retain(|workload| workload.axis != Axis::K && !workload.is_build());
        if workloads.is_empty() { self.workloads() } else { workloads }
    }

    /// The size in focus, then the largest.
    pub(crate) fn key_sizes(&self, workload: &WorkloadInfo) -> Vec<u64> {
        let focus = self.run.focus_size(&workload.name);
        let largest = self.run.sizes(&workload.name).pop().filter(|&size| Some(size) != focus);
        focus.into_iter().chain(largest).to_list()
    }

    /// Made of names only, so that it is the same in every run, and in every release.
    pub(crate) fn anchor(&self, parts: &[&str]) -> String {
        let name = &self.outline().name;
        let start = if self.folder == readable(name) { slug(name) } else { self.folder.into() };
        let parts: Vec<String> = [&*start].iter().chain(parts).map(|part| slug(part)).to_list();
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
        all.filter(move |run| run.judged.study == *study && run.judged.is_studys_own)
    }

    pub(crate) fn program(&self, name: &str) -> Option<&'a ProgramRun<'a>> {
        self.programs().find(|run| run.judged.program.name == name)
    }

    pub(crate) fn sources(&self) -> Sources<'a> {
        Sources::from_iter([&self.source])
    }

    pub(crate) fn warning(&self) -> Option<Line> {
        let mut sentences = Vec::new();
        if let Some(causes) = self.source.unfit() {
            let name = &self.outline().name;
            sentences.push(format!("{name} comes from {causes}, and is not for citing."));
            sentences.add_all(self.source.doubts.iter().map(|doubt| doubt.remedy().into()));
        }
        sentences
            .add_all(self.source.provenance.machine.conditions.iter().map(|each| each.warning()));
        if sentences.is_empty() {
            return None;
        }
        Some(spans![strong("Warning:"), format!(" {}", sentences.join(" "))])
    }
}
