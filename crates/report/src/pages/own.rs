//! What a study of the user's own functions says of how it was run.

use countout_study::WorkloadInfo;

use super::StudyView;
use crate::document::{Line, code, spans};
use crate::text::{distinct, listed};
use crate::units::grouped;

/// What was skipped, and what went unchecked.
pub(super) fn remarks(view: &StudyView<'_>) -> Vec<Line> {
    let workloads = view.outline().workloads.iter().filter(|_| view.is_own());
    let each = workloads.flat_map(|workload| [skipped(view, workload), unchecked(view, workload)]);
    each.flatten().collect()
}

fn skipped(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Line> {
    let starts = view.outline().solvers().filter_map(|contender| {
        let skipped = view.summary.run.points.iter().filter(|point| {
            let name = &point.name;
            point.rounds.is_empty()
                && (&name.workload, &name.contender) == (&workload.name, &contender.name)
        });
        let from = view.size_of(workload, skipped.map(|point| point.name.size).min()?);
        Some(spans![code(&contender.name), format!(" from {from}")])
    });
    let starts = Line::join(starts, ", and ");
    (!starts.0.is_empty()).then(|| {
        spans!["On ", view.case(workload), ", too slow or too large to measure: ", starts, "."]
    })
}

fn unchecked(view: &StudyView<'_>, workload: &WorkloadInfo) -> Option<Line> {
    let points = view.summary.all().map(|measured| measured.point);
    let unchecked = points.filter(|point| point.unchecked && point.name.workload == workload.name);
    let mut sizes = distinct(unchecked.map(|point| point.name.size));
    sizes.sort_unstable();
    let first = view.size_of(workload, *sizes.first()?);
    let place = match view.summary.sizes(&workload.name) {
        all if all == sizes => "at any size".into(),
        all if all.ends_with(&sizes) => format!("from {first} up"),
        _ => {
            let sizes: Vec<String> = sizes.into_iter().map(grouped).collect();
            format!("at {} = {}", view.size_name(workload), listed(&sizes))
        }
    };
    let why = "there was nothing to compare it with";
    Some(spans!["On ", view.case(workload), format!(", no answer was checked {place}: {why}.")])
}
