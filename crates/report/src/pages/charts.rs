//! The selections that a report's charts are drawn from.

use countout_study::{ContenderInfo, Kind, Metric, Outcome, WorkloadInfo};

use super::file_name;
use crate::chart::{Chart, Look, default_font_has};
use crate::document::{Block, Drawing};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::names::slug;
use crate::rows::{Dataset, ProgramRun, Quantity, StudyView};
use crate::selection::{FASTEST_BASELINE, Selection};

/// Every contender's times on a workload.
pub(super) fn sweep(study: &str, workload: &WorkloadInfo) -> Selection {
    Selection { workloads: vec![workload.name.clone()], all: true, ..Selection::of(study) }
}

/// A chart with its command. `None` if the run has nothing that the selection asks for.
pub(super) fn drawing(dataset: &Dataset<'_>, path: String, selection: &Selection) -> Option<Block> {
    let chart = Chart::of(&dataset.select(selection).ok()?, &Look::default(), None);
    let mut arguments = selection.arguments();
    // A report's folder may have any name, so its commands are run inside it.
    for &report in &dataset.reports {
        arguments.push("--from".into());
        arguments.push(if report.is_empty() { "." } else { report }.into());
    }
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
    let command = format!("countout chart {arguments} -o chart.svg");
    Some(Block::Chart(Box::new(Drawing { path, chart, command })))
}

fn of_study(view: &StudyView<'_>, name: &str, selection: &Selection) -> Option<Block> {
    drawing(view.dataset, format!("{}/{name}", view.folder), selection)
}

/// A workload, or all those of a parameter or a set, in the quantity that the study chose.
fn usual(view: &StudyView<'_>, group: &str) -> Option<Selection> {
    let metric = view.series.iter().find(|series| series.group() == group)?.usual_quantity;
    Some(Selection { workloads: vec![group.into()], metric, ..Selection::of(&view.outline().name) })
}

/// A study that is told around its default solver leads with the five contenders that matter most.
fn leading(view: &StudyView<'_>) -> Option<Selection> {
    let selection = usual(view, view.groups().first()?)?;
    let selected = view.dataset.select(&selection).ok()?;
    let main = selected.main_part();
    if view.outline().default_solver().is_none() || main.entries.len() == selected.entries.len() {
        return Some(selection);
    }
    let only = main.entries.iter().map(|entry| entry.name().into()).to_list();
    Some(Selection { only, ..selection })
}

pub(super) fn lead(view: &StudyView<'_>) -> Option<Block> {
    of_study(view, "lead", &leading(view)?)
}

/// With the caches marked, for a study whose other charts mark its limits.
pub(super) fn per_element(view: &StudyView<'_>) -> Option<Block> {
    let outline = view.outline();
    let workload = *view.distinct_workloads().first()?;
    outline.bytes_per_size.and(outline.limits.first())?;
    let is_shown = |solver: &&ContenderInfo| {
        let points = view.run.times(&workload.name, &solver.name);
        solver.complexity.scales()
            && points.len() > 1
            && !points.iter().any(|time| time.row.is_mostly_overhead)
    };
    let only = list_of(outline.solvers().filter(is_shown).map(|solver| solver.name.clone()));
    only.first()?;
    of_study(
        view,
        "per-element",
        &Selection { only, metric: Quantity::PerElement, ..usual(view, &workload.name)? },
    )
}

/// Studies that were measured together, with the same contenders, share a chart on the first one's page.
pub(super) fn with_other_studies(view: &StudyView<'_>) -> Option<Block> {
    let names =
        |view: &StudyView<'_>| list_of(view.outline().solvers().map(|solver| solver.name.clone()));
    let mut alike = StudyView::all(view.dataset);
    alike.retain(|other| {
        other.source.provenance == view.source.provenance
            && names(other) == names(view)
            && other.groups() == view.groups()
    });
    if alike.len() < 2 || alike[0].folder != view.folder {
        return None;
    }
    let studies = alike.iter().map(|each| each.outline().name.clone()).to_list();
    of_study(view, "all-studies", &Selection { studies, ..leading(view)? })
}

/// Time on every workload.
pub(super) fn at_the_limit(view: &StudyView<'_>) -> Option<Block> {
    let workloads = view.distinct_workloads();
    let is_plain = |workload: &WorkloadInfo| {
        workload.parameter.is_none() && !workload.is_fixed() && !workload.is_build()
    };
    if !is_plain(workloads.first()?) {
        return None;
    }
    let alike = workloads
        .iter()
        .filter(|workload| workload.axis == workloads[0].axis && is_plain(workload));
    let workloads = alike.map(|workload| workload.name.clone()).to_list();
    of_study(view, "limit-time", &Selection { workloads, ..first_in_focus(view)? })
}

fn first_in_focus(view: &StudyView<'_>) -> Option<Selection> {
    let first = *view.distinct_workloads().first()?;
    Some(sweep(&view.outline().name, first).at(view.run.focus_size(&first.name)?))
}

/// Only where a claim is about them.
pub(super) fn allocations(view: &StudyView<'_>) -> Option<Block> {
    let mut checks = view.outline().claims.iter().flat_map(|claim| &claim.checks);
    checks.find(|check| check.figure.metric == Metric::Allocations)?;
    of_study(
        view,
        "allocations",
        &Selection { metric: Quantity::Allocations, ..first_in_focus(view)? },
    )
}

/// The study's judged programs against the memory limit, where a claim is about that.
pub(super) fn programs_memory(view: &StudyView<'_>) -> Option<Block> {
    let outline = view.outline();
    let checks = || outline.claims.iter().flat_map(|claim| &claim.judged);
    checks().find(|check| check.requires == Outcome::MemoryLimit)?;
    let listings = view.story().into_iter().flat_map(|story| &story.listings);
    let titled = listings.filter_map(|code| Some((code.program.clone()?, code.title.clone())));
    let labels: Vec<_> = titled.filter(|(name, _)| view.program(name).is_some()).to_list();
    let names = labels.iter().map(|(name, _)| name).chain(checks().map(|check| &check.program));
    let only = distinct(names.filter(|name| view.program(name).is_some()).cloned());
    only.first()?;
    let workloads = outline.workloads.iter().map(|workload| workload.name.clone()).to_list();
    let selection = Selection {
        workloads,
        only,
        labels,
        metric: Quantity::Memory,
        ..Selection::of(&outline.name)
    };
    of_study(view, "java-memory", &selection.at(outline.max_n()))
}

/// The optimized solvers' speedups, on the first workload.
pub(super) fn over_baselines(view: &StudyView<'_>) -> Option<Block> {
    view.outline().default_solver()?;
    let outline = view.outline();
    let workload = *view.distinct_workloads().first()?;
    let is_shown = |name: &String| {
        let points = view.run.times(&workload.name, name);
        points.len() > 1 && !points.iter().any(|time| time.row.is_mostly_overhead)
    };
    let optimized = outline.solvers().filter(|solver| solver.kind == Kind::Optimized);
    let only: Vec<String> = optimized.map(|solver| solver.name.clone()).filter(is_shown).to_list();
    only.first()?;
    let metric = Quantity::Speedup;
    let over = Some(FASTEST_BASELINE.into());
    let selection = Selection { only, over, metric, all: false, ..sweep(&outline.name, workload) };
    of_study(view, &file_name(view.outline(), &workload.name, "speedup-over-baseline"), &selection)
}

pub(super) fn every_time(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Block> {
    of_study(
        view,
        &file_name(view.outline(), &workload.name, "time"),
        &sweep(&view.outline().name, workload),
    )
}

/// For a study with no default solver to narrow its charts to: what the lead chart does not show.
pub(super) fn of_group(view: &StudyView<'_>, group: &str) -> Vec<Block> {
    let (None, Some(usual)) = (view.outline().default_solver(), usual(view, group)) else {
        return Vec::new();
    };
    let draw = |name: &str, selection: &Selection| {
        of_study(view, &file_name(view.outline(), group, name), selection)
    };
    let series = || view.series.iter().filter(|series| series.group() == group);
    let is_new = view.groups()[0] != group
        && (usual.metric != Quantity::Time || series().any(|s| s.workload.name != group));
    let uses_memory = series().flat_map(|series| &series.rows).any(|row| row.memory > Some(0));
    let mut metrics = vec![Quantity::Speedup];
    if is_new {
        metrics.insert(0, usual.metric);
    }
    if uses_memory {
        metrics.push(Quantity::Memory);
    }
    metrics.add_all([Quantity::Steps, Quantity::Instructions, Quantity::Mispredictions]);

    let mut charts = Vec::new();
    if let Some(swept) = series().find(|series| series.parameter().is_some())
        && let Some(size) = view.run.focus_size(&swept.workload.name)
    {
        charts.add_all(draw("across", &usual.clone().at(size)));
    }
    for metric in metrics {
        charts.add_all(draw(metric.name(), &Selection { metric, all: true, ..usual.clone() }));
    }
    charts
}

/// The memory that building the structures takes.
pub(super) fn of_a_build(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Block> {
    workload.builds_for.as_ref()?;
    let selection = Selection { metric: Quantity::Memory, ..sweep(&view.outline().name, workload) };
    of_study(view, &file_name(view.outline(), &workload.name, "memory"), &selection)
}

/// `selection` is of a dataset that holds this one run.
pub(super) fn of_program(
    dataset: &Dataset<'_>,
    run: &ProgramRun<'_>,
    mut selection: Selection,
) -> Option<Block> {
    let name = &run.judged.program.name;
    if !default_font_has(name) {
        selection.labels.push((name.clone(), "the judged program".into()));
    }
    let path = format!("{}-{}", slug(selection.workloads.first()?), selection.metric.name());
    drawing(dataset, path, &selection)
}
