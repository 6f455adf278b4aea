//! The selections that a report's charts are drawn from. Their file names are public.

use countout_study::{Kind, WorkloadInfo};

use super::StudyView;
use crate::chart::{Chart, Look, default_font_has};
use crate::document::Block;
use crate::model::{Dataset, FASTEST_BASELINE, Metric, ProgramRun, Selection};
use crate::text::slug;

const AT_THE_LIMIT: [&str; 3] = ["limit-time", "peak-memory", "allocations"];

/// A chart, and where it lies in a report.
pub(crate) struct Figure {
    /// Without the extension.
    pub(crate) path: String,
    pub(crate) chart: Chart,
    arguments: Vec<String>,
}

impl Figure {
    /// `None` if the run has nothing that the selection asks for.
    fn new(dataset: &Dataset<'_>, path: String, selection: &Selection) -> Option<Self> {
        let chart = Chart::of(&dataset.select(selection).ok()?, &Look::default(), None);
        Some(Self { path, chart, arguments: selection.arguments() })
    }

    pub(super) fn block(&self) -> Block {
        let arguments = shlex::try_join(self.arguments.iter().map(String::as_str));
        let command = format!("countout chart {} -o chart.svg", arguments.unwrap_or_default());
        Block::Chart { path: self.path.clone(), title: self.chart.title.clone(), command }
    }
}

/// Every contender's times on a workload.
pub(super) fn sweep(study: &str, workload: &WorkloadInfo) -> Selection {
    Selection { workloads: vec![workload.name.clone()], all: true, ..Selection::of(study) }
}

fn of_study(view: &StudyView<'_>, name: &str, selection: &Selection) -> Option<Figure> {
    Figure::new(view.dataset, format!("{}/{name}", view.folder), selection)
}

pub(super) fn lead(view: &StudyView<'_>) -> Option<Figure> {
    view.workloads().first()?;
    of_study(view, "lead", &Selection::of(&view.outline().name))
}

/// Time on every workload; memory and allocations on the first.
pub(super) fn at_the_limit(view: &StudyView<'_>) -> Vec<Figure> {
    let workloads = view.distinct_workloads();
    let Some(&first) = workloads.first() else { return Vec::new() };
    let Some(size) = view.summary.focus_size(&first.name) else { return Vec::new() };
    let one = sweep(&view.outline().name, first).at(size);
    let alike = workloads.iter().filter(|workload| workload.axis == first.axis);
    let selections = [
        Selection { workloads: alike.map(|w| w.name.clone()).collect(), ..one.clone() },
        Selection { metric: Metric::Memory, ..one.clone() },
        Selection { metric: Metric::Allocations, ..one },
    ];
    let named = AT_THE_LIMIT.iter().zip(&selections);
    named.filter_map(|(name, selection)| of_study(view, name, selection)).collect()
}

pub(super) fn of_workload(view: &StudyView<'_>, workload: &WorkloadInfo) -> Vec<Figure> {
    let outline = view.outline();
    let by = |metric| Selection { metric, ..sweep(&outline.name, workload) };
    let mut selections = vec![("time", by(Metric::Time)), ("speedup", by(Metric::Speedup))];
    if view.is_own() {
        selections.push(("memory", by(Metric::Memory)));
    } else if view.summary.sizes(&workload.name).last() > Some(&outline.max_n()) {
        let is_timed = |name: &String| !view.summary.series(&workload.name, name).is_empty();
        let serious =
            outline.solvers().filter(|c| matches!(c.kind, Kind::Baseline | Kind::Optimized));
        let only: Vec<String> = serious.map(|c| c.name.clone()).filter(is_timed).collect();
        if only.len() > 1 {
            let over = Some(FASTEST_BASELINE.into());
            selections.push((
                "speedup-over-baseline",
                Selection { only, over, all: false, ..by(Metric::Speedup) },
            ));
        }
        selections.push(("time-per-element", by(Metric::PerElement)));
    }
    selections.push(("steps", Selection { all: false, ..by(Metric::Steps) }));
    let figure = |(name, selection): &(&str, Selection)| {
        let file = format!("{}-{name}", slug(&workload.name));
        // No slug has an underscore before a word, so this name is free.
        let file = if AT_THE_LIMIT.contains(&&*file) { format!("workload_{file}") } else { file };
        of_study(view, &file, selection)
    };
    selections.iter().filter_map(figure).collect()
}

/// `selection` is of a dataset that holds this one run.
pub(super) fn of_program(
    dataset: &Dataset<'_>,
    run: &ProgramRun<'_>,
    mut selection: Selection,
) -> Option<Figure> {
    let name = &run.judged.program.name;
    if !default_font_has(name) {
        selection.labels.push((name.clone(), "the judged program".into()));
    }
    let path = format!("{}-{}", slug(selection.workloads.first()?), selection.metric.name());
    let mut figure = Figure::new(dataset, path, &selection)?;
    figure.arguments.extend(["--from".into(), format!("reports/judged/{name}")]);
    Some(figure)
}
