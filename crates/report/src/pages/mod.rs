//! What each page says.

mod citation;
mod claims;
mod comparison;
pub(crate) mod findings;
pub(crate) mod judged;
pub(crate) mod overview;
pub(crate) mod study;
mod tables;

use countout_results::{Doubt, Judged, Run, Summary};
use countout_study::{Axis, Complexity, ContenderInfo, Outline, WorkloadInfo};

use crate::chart::Chart;
use crate::document::{Block, Line, Span, Target, code, spans};
use crate::text::{listed, slug};
use crate::units::grouped;

/// A page's content, and the charts that it shows.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) blocks: Vec<Block>,
    pub(crate) charts: Vec<Chart>,
}

/// A study within a report.
pub(crate) struct StudyView<'a> {
    pub(crate) folder: &'a str,
    pub(crate) summary: Summary<'a>,
    doubts: Vec<Doubt>,
    /// The report's judged programs of this study, with their folders.
    judged: Vec<(&'a str, &'a Judged)>,
}

/// The sentences with which the overview sums up a run, as plain text.
pub fn key_findings(run: &Run) -> Vec<String> {
    let view = StudyView::new(&run.study.name, run, &[]);
    findings::key(&view)
        .into_iter()
        .map(|finding| finding.sentence)
        .chain(view.warning())
        .map(|line| line.plain())
        .collect()
}

impl Page {
    fn show(&mut self, charts: Vec<Chart>) {
        self.blocks.extend(charts.iter().map(Chart::block));
        self.charts.extend(charts);
    }
}

impl<'a> StudyView<'a> {
    pub(crate) fn new(folder: &'a str, run: &'a Run, judged: &'a [(String, Judged)]) -> Self {
        let own = judged.iter().filter(|(_, judged)| judged.study == run.study.name);
        let summary = Summary::new(run);
        Self {
            folder,
            doubts: summary.doubts(),
            summary,
            judged: own.map(|(folder, judged)| (&**folder, judged)).collect(),
        }
    }

    pub(crate) fn outline(&self) -> &'a Outline {
        &self.summary.run.study
    }

    /// Such as `BOJ 2164`.
    pub(crate) fn problem(&self) -> &str {
        self.outline().limits.first().map_or("", |limit| &limit.problem)
    }

    /// Those with a measured point.
    fn workloads(&self) -> Vec<&'a WorkloadInfo> {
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
    fn key_sizes(&self, workload: &WorkloadInfo) -> Vec<u64> {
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
                && points.filter_map(|m| m.point.counts).any(|counts| counts.working_bytes() == 0)
        };
        let names: Vec<String> =
            self.outline().solvers().filter(has_none).map(|c| c.name.clone()).collect();
        (!names.is_empty()).then(|| {
            format!("Only the heap is counted, and at small N the working memory of {} is on the stack.", listed(&names))
        })
    }

    /// Made of names only, so that it is the same in every run.
    fn anchor(&self, parts: &[&str]) -> String {
        let parts: Vec<String> = [self.folder].iter().chain(parts).map(|part| slug(part)).collect();
        parts.join("--")
    }

    fn link(&self, text: &str, parts: &[&str]) -> Span {
        Span::Link(
            text.into(),
            Target::Study { folder: self.folder.into(), anchor: self.anchor(parts) },
        )
    }

    /// `balloons random`.
    fn case(&self, workload: &WorkloadInfo) -> Line {
        spans![format!("{} ", self.outline().name), code(&workload.name)]
    }

    fn source(&self) -> String {
        let source = citation::source(&self.summary.run.provenance);
        self.unfit().map_or(source.clone(), |causes| format!("{source}; {causes}, not for citing"))
    }

    /// What the run comes from, if that makes it unfit to cite.
    pub(crate) fn unfit(&self) -> Option<String> {
        let causes: Vec<String> = self.doubts.iter().map(|doubt| doubt.cause.into()).collect();
        (!causes.is_empty()).then(|| listed(&causes))
    }

    fn warning(&self) -> Option<Line> {
        let advice: Vec<&str> = self.doubts.iter().map(|doubt| &*doubt.advice).collect();
        let text = format!(
            " {} comes from {}, and is not for citing. {}",
            self.outline().name,
            self.unfit()?,
            advice.join(" ")
        );
        Some(spans![Span::Strong("Warning:".into()), text])
    }
}

/// `N = 1,000`.
fn size_of(workload: &WorkloadInfo, size: u64) -> String {
    format!("{} = {}", workload.axis.letter(), grouped(size))
}
