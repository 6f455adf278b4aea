//! What each page says.

mod citation;
pub(crate) mod claims;
mod comparison;
mod figures;
pub(crate) mod findings;
pub(crate) mod judged;
pub(crate) mod overview;
mod own;
pub(crate) mod study;
mod tables;

use std::rc::Rc;

use countout_results::{Run, Summary};
use countout_study::{Axis, Complexity, ContenderInfo, Outline, WorkloadInfo};

pub(crate) use figures::Figure;

use crate::document::{Block, Line, Span, Target, code, spans};
use crate::model::{Contents, Dataset, Source, Sources, StudyRun};
use crate::text::{listed, slug};
use crate::units::grouped;

/// A page's content, and the charts that are its own.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) blocks: Vec<Block>,
    pub(crate) figures: Vec<Figure>,
}

/// A study within a report.
pub(crate) struct StudyView<'a> {
    dataset: &'a Dataset<'a>,
    pub(crate) folder: &'a str,
    pub(crate) summary: &'a Summary<'a>,
    pub(crate) source: &'a Rc<Source<'a>>,
}

pub(crate) fn sources<'a>(studies: &[StudyView<'a>]) -> Sources<'a> {
    studies.iter().map(|view| view.source).collect()
}

/// The sentences with which the overview sums up a run, as plain text.
pub fn key_findings(run: &Run) -> Vec<String> {
    let contents = Contents::of_runs(std::slice::from_ref(run));
    let dataset = Dataset::of(&contents);
    let view = &StudyView::all(&dataset)[0];
    findings::key(view)
        .into_iter()
        .map(|finding| finding.sentence)
        .chain(own::remarks(view))
        .chain(view.warning())
        .map(|line| line.plain())
        .collect()
}

impl Page {
    fn show(&mut self, figures: impl IntoIterator<Item = Figure>) {
        for figure in figures {
            self.blocks.push(figure.block());
            self.figures.push(figure);
        }
    }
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
    fn title(&self) -> String {
        let problem = self.outline().limits.first().map(|limit| format!(" ({})", limit.problem));
        self.outline().name.clone() + &problem.unwrap_or_default()
    }

    fn size_name(&self, workload: &WorkloadInfo) -> &'a str {
        self.summary.run.size_name.as_deref().unwrap_or(workload.axis.letter())
    }

    /// `N = 1,000`.
    fn size_of(&self, workload: &WorkloadInfo, size: u64) -> String {
        format!("{} = {}", self.size_name(workload), grouped(size))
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

    fn link(&self, text: &str, parts: &[&str]) -> Span {
        Span::Link(
            text.into(),
            Target::Study { folder: self.folder.into(), anchor: self.anchor(parts) },
        )
    }

    /// `balloons random`.
    fn case(&self, workload: &WorkloadInfo) -> Line {
        match (&self.outline().workloads[..], &*workload.name) {
            ([_], "default") => spans![&*self.outline().name],
            _ => spans![format!("{} ", self.outline().name), code(&workload.name)],
        }
    }

    fn sources(&self) -> Sources<'a> {
        Sources::from_iter([self.source])
    }

    fn warning(&self) -> Option<Line> {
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
