//! What a run left unmeasured or unchecked.

use crate::line::{Line, code, spans};
use crate::model::{Series, Status, StudyView};
use crate::text::{ascending, listed};
use crate::units::grouped;

pub(super) fn remarks(view: &StudyView<'_>) -> Vec<Line> {
    let workloads = view.series.chunk_by(|a, b| a.workload == b.workload);
    workloads.flat_map(|series| [skipped(series), unchecked(view, series)]).flatten().collect()
}

/// Past a judge's limit, a skip is no news.
fn skipped(series: &[Series<'_>]) -> Option<Line> {
    let starts = series.iter().filter(|series| series.limits.is_empty()).filter_map(|series| {
        let first = series.samples.iter().find(|sample| sample.status == Status::Skipped)?;
        Some(spans![code(&series.name), format!(" from {}", series.place(first.size))])
    });
    let starts = Some(Line::join(starts, ", and ")).filter(|starts| !starts.is_empty())?;
    Some(spans!["On ", series[0].case(), ", too slow or too large to measure: ", starts, "."])
}

fn unchecked(view: &StudyView<'_>, series: &[Series<'_>]) -> Option<Line> {
    let samples = series.iter().flat_map(|series| &series.samples);
    let (sizes, series) =
        (ascending(samples.filter(|s| s.is_unchecked).map(|s| s.size)), &series[0]);
    let first = series.place(*sizes.first()?);
    let place = match view.summary.sizes(&series.workload.name) {
        all if all == sizes => "at any size".into(),
        all if all.ends_with(&sizes) => format!("from {first} up"),
        _ => format!(
            "at {} = {}",
            series.size_name(),
            listed(&Vec::from_iter(sizes.into_iter().map(grouped)))
        ),
    };
    let why = "there was nothing to compare it with";
    Some(spans!["On ", series.case(), format!(", no answer was checked {place}: {why}.")])
}
