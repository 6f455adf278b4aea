//! The selections that a report's charts are drawn from. Their file names are public.

use countout_results::{Run, RunFile};
use countout_study::{Kind, Outcome, WorkloadInfo};

use crate::chart::{Chart, Look, default_font_has};
use crate::document::Block;
use crate::model::{Dataset, FASTEST_BASELINE, ProgramRun, Quantity, Selection, StudyView};
use crate::text::{distinct, hashed, readable, slug};

/// Every chart of a study that any release draws, and of each of its workloads.
const OF_A_STUDY: [&str; 4] = ["lead", "limit-time", "allocations", "peak-memory"];
const OF_A_WORKLOAD: [&str; 6] =
    ["time", "speedup", "speedup-over-baseline", "memory", "time-per-element", "steps"];

/// A page's content, and the charts that are its own.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) blocks: Vec<Block>,
    pub(crate) figures: Vec<Drawing>,
}

impl Page {
    pub(super) fn show(&mut self, figures: impl IntoIterator<Item = Drawing>) {
        for figure in figures {
            self.blocks.push(figure.block());
            self.figures.push(figure);
        }
    }
}

/// A chart, and where it lies in a report.
pub(crate) struct Drawing {
    /// Without the extension.
    pub(crate) path: String,
    pub(crate) chart: Chart,
    arguments: Vec<String>,
}

impl Drawing {
    /// `None` if the run has nothing that the selection asks for.
    fn new(dataset: &Dataset<'_>, path: String, selection: &Selection) -> Option<Self> {
        let chart = Chart::of(&dataset.select(selection).ok()?, &Look::default(), None);
        Some(Self { path, chart, arguments: selection.arguments() })
    }

    pub(super) fn block(&self) -> Block {
        let (chart, command) = (Box::new(self.chart.clone()), command(&self.arguments));
        Block::Chart { path: self.path.clone(), chart, command }
    }
}

/// The command line that draws a chart.
pub(super) fn command(arguments: &[String]) -> String {
    let arguments = shlex::try_join(arguments.iter().map(String::as_str));
    format!("countout chart {} -o chart.svg", arguments.unwrap_or_default())
}

/// Every contender's times on a workload.
pub(super) fn sweep(study: &str, workload: &WorkloadInfo) -> Selection {
    Selection { workloads: vec![workload.name.clone()], all: true, ..Selection::of(study) }
}

fn of_study(view: &StudyView<'_>, name: &str, selection: &Selection) -> Option<Drawing> {
    Drawing::new(view.dataset, format!("{}/{name}", view.folder), selection)
}

pub(super) fn lead(view: &StudyView<'_>) -> Option<Drawing> {
    view.workloads().first()?;
    of_study(view, "lead", &Selection::of(&view.outline().name))
}

/// Time on every workload.
pub(super) fn at_the_limit(view: &StudyView<'_>) -> Option<Drawing> {
    let workloads = view.distinct_workloads();
    let alike = workloads.iter().filter(|workload| workload.axis == workloads[0].axis);
    let workloads = alike.map(|workload| workload.name.clone()).collect();
    of_study(view, "limit-time", &Selection { workloads, ..first_in_focus(view)? })
}

fn first_in_focus(view: &StudyView<'_>) -> Option<Selection> {
    let first = *view.distinct_workloads().first()?;
    Some(sweep(&view.outline().name, first).at(view.summary.focus_size(&first.name)?))
}

/// Only where a claim is about them.
pub(super) fn allocations(view: &StudyView<'_>) -> Option<Drawing> {
    let mut checks = view.outline().claims.iter().flat_map(|claim| &claim.checks);
    checks.find(|check| check.figure.metric == countout_study::Metric::Allocations)?;
    of_study(
        view,
        "allocations",
        &Selection { metric: Quantity::Allocations, ..first_in_focus(view)? },
    )
}

/// The study's judged programs against the memory limit, where a claim is about that.
pub(super) fn programs_memory(view: &StudyView<'_>) -> Option<Drawing> {
    let outline = view.outline();
    let checks = || outline.claims.iter().flat_map(|claim| &claim.judged);
    checks().find(|check| check.requires == Outcome::MemoryLimit)?;
    let listings = view.story().into_iter().flat_map(|story| &story.listings);
    let titled = listings.filter_map(|code| Some((code.program.clone()?, code.title.clone())));
    let labels: Vec<_> = titled.filter(|(name, _)| view.program(name).is_some()).collect();
    let names = labels.iter().map(|(name, _)| name).chain(checks().map(|check| &check.program));
    let only = distinct(names.filter(|name| view.program(name).is_some()).cloned());
    only.first()?;
    let workloads = distinct(checks().map(|check| check.workload.clone()));
    let selection = Selection {
        workloads,
        only,
        labels,
        metric: Quantity::Memory,
        ..Selection::of(&outline.name)
    };
    of_study(view, &programs_memory_name(view.summary.run), &selection.at(outline.max_n()))
}

fn programs_memory_name(run: &Run) -> String {
    format!("{}-memory", readable(&run.wording.language))
}

/// The optimized solvers' speedups, on the first workload.
pub(super) fn over_baselines(view: &StudyView<'_>) -> Option<Drawing> {
    view.outline().default_solver()?;
    let (outline, workload) = (view.outline(), *view.distinct_workloads().first()?);
    let is_shown = |name: &String| {
        let points = view.summary.series(&workload.name, name);
        points.len() > 1 && !points.iter().any(|point| point.is_mostly_overhead())
    };
    let optimized = outline.solvers().filter(|solver| solver.kind == Kind::Optimized);
    let only: Vec<String> = optimized.map(|solver| solver.name.clone()).filter(is_shown).collect();
    only.first()?;
    let (metric, over) = (Quantity::Speedup, Some(FASTEST_BASELINE.into()));
    let selection = Selection { only, over, metric, all: false, ..sweep(&outline.name, workload) };
    of_study(view, &file_name(view.summary.run, workload, "speedup-over-baseline"), &selection)
}

/// A study that is told around its default solver charts one workload of each axis.
pub(super) fn every_time(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Drawing> {
    let first = view.workloads().into_iter().find(|other| other.axis == workload.axis)?;
    if view.outline().default_solver().is_some() && first.name != workload.name {
        return None;
    }
    of_study(
        view,
        &file_name(view.summary.run, workload, "time"),
        &sweep(&view.outline().name, workload),
    )
}

/// Speedup and memory, for a study with no default solver to narrow its charts to.
pub(super) fn of_workload(view: &StudyView<'_>, workload: &WorkloadInfo) -> Vec<Drawing> {
    let figure = |metric: Quantity| {
        let selection = Selection { metric, ..sweep(&view.outline().name, workload) };
        of_study(view, &file_name(view.summary.run, workload, metric.name()), &selection)
    };
    let all = [Quantity::Speedup, Quantity::Memory].into_iter();
    all.filter(|_| view.outline().default_solver().is_none()).filter_map(figure).collect()
}

pub(crate) fn file_name(
    run: &Run,
    WorkloadInfo { name, .. }: &WorkloadInfo,
    chart: &str,
) -> String {
    let plain = readable(name);
    let alike = run.study.workloads.iter().filter(|other| readable(&other.name) == plain);
    let start = match alike.count() {
        _ if run.hashes_names => slug(name),
        2.. if plain != *name => hashed(&plain, name),
        _ => plain,
    };
    let file = format!("{start}-{chart}");
    let is_taken = OF_A_STUDY.contains(&&*file) || file == programs_memory_name(run);
    if is_taken { format!("workload_{file}") } else { file }
}

/// The names, without extensions, of the charts that this or an earlier release may have drawn.
pub(crate) fn possible_names(file: &RunFile) -> Vec<String> {
    match file {
        RunFile::Bench(run) => {
            let workloads = run.study.workloads.iter();
            let each = workloads.flat_map(|w| OF_A_WORKLOAD.map(|chart| file_name(run, w, chart)));
            each.chain(OF_A_STUDY.map(String::from)).chain([programs_memory_name(run)]).collect()
        }
        RunFile::Judged(judged) => {
            let names = judged.workloads.iter().map(|workload| slug(&workload.name));
            names.flat_map(|name| [format!("{name}-time"), format!("{name}-memory")]).collect()
        }
    }
}

/// `selection` is of a dataset that holds this one run.
pub(super) fn of_program(
    dataset: &Dataset<'_>,
    run: &ProgramRun<'_>,
    mut selection: Selection,
) -> Option<Drawing> {
    let name = &run.judged.program.name;
    if !default_font_has(name) {
        selection.labels.push((name.clone(), "the judged program".into()));
    }
    let path = format!("{}-{}", slug(selection.workloads.first()?), selection.metric.name());
    let mut figure = Drawing::new(dataset, path, &selection)?;
    figure.arguments.extend(["--from".into(), format!("reports/judged/{name}")]);
    Some(figure)
}
