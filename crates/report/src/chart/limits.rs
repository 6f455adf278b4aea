//! Which of the judge's limits bear on a chart.

use countout_study::Axis;

use super::Level;
use crate::model::{Metric, Scope, Shown, Status, Value};
use crate::text::{capitalized, distinct, language_name};
use crate::units::Unit;

/// A limit further above the figures than this would only squash them.
const NEAR_THE_TIME_LIMIT: f64 = 30.0;
const NEAR_THE_MEMORY_LIMIT: f64 = 10.0;
const EVERY_SIZE: (u64, u64) = (0, u64::MAX);

/// The largest N of the study's problem and, on a chart of times, of its larger relatives.
pub(super) fn marks(shown: &Shown<'_>) -> Vec<(u64, String)> {
    let (series, sizes) = (shown.first(), shown.sizes());
    let count = if shown.metric == Metric::Time { usize::MAX } else { 1 };
    let limits = series.limits.iter().take(count).filter(|limit| {
        series.workload.axis == Axis::N
            && (sizes[0]..=sizes[sizes.len() - 1]).contains(&limit.max_n)
    });
    limits.map(|limit| (limit.max_n, format!("{} limit", limit.problem))).collect()
}

pub(super) fn levels(shown: &Shown<'_>) -> Vec<Level> {
    match (shown.metric, shown.scope) {
        (Metric::Speedup, _) => {
            let label = format!("1×: as fast as {}", shown.over.as_deref().unwrap_or_default());
            vec![Level { label, value: 1.0, span: EVERY_SIZE }]
        }
        (Metric::Time, Scope::InProcess) => time_limits(shown),
        (Metric::Time | Metric::Memory, Scope::WholeProcess) => allowances(shown),
        _ => Vec::new(),
    }
}

fn is_near(value: &Value<'_>, limit: f64, factor: f64) -> bool {
    value.figure.is_some_and(|figure| figure.value * factor > limit)
}

/// Each problem's holds for the sizes that the one before it does not allow.
fn time_limits(shown: &Shown<'_>) -> Vec<Level> {
    let series = shown.first();
    let (mut levels, mut from) = (Vec::new(), 0);
    for same in series.limits.chunk_by(|a, b| a.seconds == b.seconds) {
        let (value, to) = (same[0].seconds * 1e9, same[same.len() - 1].max_n);
        let mut within = shown.values().filter(|v| from < v.size() && v.size() <= to);
        if series.workload.axis == Axis::N && within.any(|v| is_near(v, value, NEAR_THE_TIME_LIMIT))
        {
            let label = format!("Time limit, {}", Unit::Time.exact(value));
            levels.push(Level { label, value, span: (from, to) });
        }
        from = to;
    }
    levels
}

fn allowances(shown: &Shown<'_>) -> Vec<Level> {
    let each = shown.tracks.iter().filter_map(|track| {
        let allowed = track.series.allowed?;
        let (what, value, factor) = match shown.metric {
            Metric::Time => ("time", allowed.time_ns as f64, NEAR_THE_TIME_LIMIT),
            _ => ("memory", allowed.extra_bytes as f64, NEAR_THE_MEMORY_LIMIT),
        };
        let failure = format!("{what} limit");
        let bears = |v: &Value<'_>| {
            is_near(v, value, factor)
                || v.sample.status != Status::Measured && v.sample.status.words() == failure
        };
        let label = format!(
            "{} {failure}, {}",
            language_name(track.series.language),
            shown.unit().exact(value)
        );
        track.values.iter().any(bears).then(|| (capitalized(&label), value))
    });
    let level = |(label, value)| Level { label, value, span: EVERY_SIZE };
    distinct(each).into_iter().map(level).collect()
}
