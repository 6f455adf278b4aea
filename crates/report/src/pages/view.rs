//! A study within a report, and the words that its pages share.

use std::rc::Rc;

use countout_results::Summary;
use countout_study::{Axis, Complexity, ContenderInfo, Outline, Story, WorkloadInfo};

use crate::document::{Line, Span, Target, code, spans};
use crate::model::{Dataset, ProgramRun, Source, Sources, StudyRun};
use crate::text::{listed, slug};
use crate::units::grouped;

pub(crate) struct StudyView<'a> {
    pub(super) dataset: &'a Dataset<'a>,
    pub(crate) folder: &'a str,
    pub(crate) summary: &'a Summary<'a>,
    pub(crate) source: &'a Rc<Source<'a>>,
}

pub(crate) fn sources<'a>(studies: &[StudyView<'a>]) -> Sources<'a> {
    studies.iter().map(|view| view.source).collect()
}

impl<'a> StudyView<'a> {
    pub(crate) fn all(dataset: &'a Dataset<'a>) -> Vec<Self> {
        let view = |StudyRun { folder, summary, source }: &'a StudyRun<'a>| Self {
            dataset,
            folder,
            summary,
            source,
        };
        dataset.studies.iter().map(view).collect()
    }

    pub(crate) fn outline(&self) -> &'a Outline {
        &self.summary.run.study
    }

    pub(crate) fn is_own(&self) -> bool {
        self.summary.run.is_own()
    }

    /// `cards (BOJ 2164)`.
    pub(super) fn title(&self) -> String {
        let problem = self.outline().limits.first().map(|limit| format!(" ({})", limit.problem));
        self.outline().name.clone() + &problem.unwrap_or_default()
    }

    pub(super) fn size_name(&self, workload: &WorkloadInfo) -> &'a str {
        self.summary.run.size_name.as_deref().unwrap_or(workload.axis.letter())
    }

    /// `N = 1,000`.
    pub(super) fn size_of(&self, workload: &WorkloadInfo, size: u64) -> String {
        format!("{} = {}", self.size_name(workload), grouped(size))
    }

    /// Those with a measured point.
    pub(super) fn workloads(&self) -> Vec<&'a WorkloadInfo> {
        self.outline()
            .workloads
            .iter()
            .filter(|workload| !self.summary.sizes(&workload.name).is_empty())
            .collect()
    }

    /// For summaries at one size, where a sweep of K would only repeat a sweep of N.
    pub(crate) fn distinct_workloads(&self) -> Vec<&'a WorkloadInfo> {
        let over_n: Vec<_> =
            self.workloads().into_iter().filter(|workload| workload.axis == Axis::N).collect();
        if over_n.is_empty() { self.workloads() } else { over_n }
    }

    /// The largest size measured, unless it is the one in focus.
    pub(crate) fn size_past_limit(&self, workload: &WorkloadInfo) -> Option<u64> {
        let largest = self.summary.sizes(&workload.name).pop();
        largest.filter(|_| largest != self.summary.focus_size(&workload.name))
    }

    /// The size in focus, then the largest.
    pub(super) fn key_sizes(&self, workload: &WorkloadInfo) -> Vec<u64> {
        [self.summary.focus_size(&workload.name), self.size_past_limit(workload)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Names the solvers whose working memory the heap does not show at these sizes.
    pub(crate) fn stack_note(&self, cases: &[(&WorkloadInfo, u64)]) -> Option<String> {
        let has_none = |solver: &&ContenderInfo| {
            let points =
                cases.iter().filter_map(|(w, size)| self.summary.get(&w.name, &solver.name, *size));
            solver.complexity != Complexity::CONSTANT
                && !self.is_own()
                && points.filter_map(|m| m.point.counts).any(|counts| counts.working_bytes() == 0)
        };
        let names: Vec<String> =
            self.outline().solvers().filter(has_none).map(|c| c.name.clone()).collect();
        (!names.is_empty()).then(|| {
            format!("Only the heap is counted, and at small N the working memory of {} is on the stack.", listed(&names))
        })
    }

    /// Made of names only, so that it is the same in every run.
    pub(crate) fn anchor(&self, parts: &[&str]) -> String {
        let parts: Vec<String> = [self.folder].iter().chain(parts).map(|part| slug(part)).collect();
        parts.join("--")
    }

    pub(super) fn link(&self, text: &str, parts: &[&str]) -> Span {
        Span::Link(
            text.into(),
            Target::Study { folder: self.folder.into(), anchor: self.anchor(parts) },
        )
    }

    /// Whether it is the study's only one, and was given no name.
    fn is_nameless(&self, workload: &WorkloadInfo) -> bool {
        self.outline().workloads.len() == 1 && workload.name == "default"
    }

    /// `balloons random`.
    pub(super) fn case(&self, workload: &WorkloadInfo) -> Line {
        match self.is_nameless(workload) {
            true => spans![&*self.outline().name],
            false => spans![format!("{} ", self.outline().name), code(&workload.name)],
        }
    }

    /// ``balloons (BOJ 2346), workload `random` (uniformly random moves)``.
    pub(super) fn case_in_full(&self, workload: &WorkloadInfo) -> Line {
        let name = match self.is_nameless(workload) {
            true => Line::default(),
            false => spans![", workload ", code(&workload.name)],
        };
        let inputs = Some(&workload.summary).filter(|summary| !summary.is_empty());
        spans![self.title(), name, inputs.map(|words| format!(" ({words})")).unwrap_or_default()]
    }

    pub(super) fn story(&self) -> Option<&'a Story> {
        self.summary.run.story.as_ref()
    }

    /// The study's own Java programs that were judged.
    pub(super) fn programs(&self) -> impl Iterator<Item = &'a ProgramRun<'a>> + use<'a> {
        let study = &self.outline().name;
        let all = self.dataset.programs.iter();
        all.filter(move |run| run.judged.study == *study && run.is_studys_own())
    }

    pub(super) fn program(&self, name: &str) -> Option<&'a ProgramRun<'a>> {
        self.programs().find(|run| run.judged.program.name == name)
    }

    pub(super) fn sources(&self) -> Sources<'a> {
        Sources::from_iter([self.source])
    }

    pub(super) fn warning(&self) -> Option<Line> {
        let advice: Vec<&str> = self.source.doubts.iter().map(|(_, advice)| &**advice).collect();
        let text = format!(
            " {} comes from {}, and is not for citing. {}",
            self.outline().name,
            self.source.unfit()?,
            advice.join(" ")
        );
        Some(spans![Span::Strong("Warning:".into()), text])
    }
}
