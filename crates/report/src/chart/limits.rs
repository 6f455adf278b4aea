//! Which of the judge's limits and the machine's caches bear on a chart.

use countout_results::{Cache, Judged};
use countout_study::{Axis, Outcome};

use super::Level;
use crate::lists::{AddAll, ToList, distinct};
use crate::rows::{Quantity, Scope, Status, Value};
use crate::selection::SelectedFigures;
use crate::text::capitalized;
use crate::units::Unit;

/// A limit further above the figures than this would only squash them.
const NEAR_THE_TIME_LIMIT: f64 = 30.0;
const NEAR_THE_MEMORY_LIMIT: f64 = 10.0;
const EVERY_SIZE: (u64, u64) = (0, u64::MAX);

/// The largest N of the study's problem and, among times, of its larger relatives. A rate, or a
/// time with no such limit to mark, gets the sizes at which a cache is full.
pub(super) fn marks(selected: &SelectedFigures<'_>) -> Vec<(f64, String)> {
    let series = selected.first();
    let sizes = selected.sizes();
    let mut marks = Vec::new();
    if series.workload.axis == Axis::N {
        let count = if selected.quantity == Quantity::Time { usize::MAX } else { 1 };
        let limits = series.limits.iter().take(count);
        marks.add_all(
            limits.map(|limit| (limit.max_n as f64, format!("Largest N of {}", limit.problem))),
        );
    }
    let is_rate = matches!(selected.quantity, Quantity::PerElement | Quantity::Throughput);
    let wants_caches = is_rate || (selected.quantity.is_timed() && marks.is_empty());
    let is_one_machine = selected
        .entries
        .iter()
        .all(|entry| entry.series.source.shares_machine_with(&series.source));
    if wants_caches
        && is_one_machine
        && let Some(each) = series.bytes_per_size()
    {
        let mark = |&Cache { level, bytes }| {
            (bytes as f64 / each as f64, format!("L{level}, {}", Unit::Bytes.exact(bytes as f64)))
        };
        marks = series.source.provenance.machine.caches.iter().map(mark).to_list();
    }
    marks.retain(|(size, _)| (sizes[0] as f64..=sizes[sizes.len() - 1] as f64).contains(size));
    marks
}

pub(super) fn levels(selected: &SelectedFigures<'_>) -> Vec<Level> {
    match (selected.quantity, selected.scope) {
        (Quantity::Speedup, _) => {
            let label = format!("1×: as fast as {}", selected.over.as_deref().unwrap_or_default());
            vec![Level { label, value: 1.0, span: EVERY_SIZE }]
        }
        (Quantity::Time, Scope::InProcess) => time_limits(selected),
        (Quantity::Time | Quantity::Memory, Scope::WholeProcess) => allowances(selected),
        _ => Vec::new(),
    }
}

fn is_near(value: Value<'_>, limit: f64, factor: f64) -> bool {
    value.estimate.value * factor > limit
}

/// Each problem's holds for the sizes that the one before it does not allow.
fn time_limits(selected: &SelectedFigures<'_>) -> Vec<Level> {
    let series = selected.first();
    let mut levels = Vec::new();
    let mut from = 0;
    for same in series.limits.chunk_by(|a, b| a.seconds == b.seconds) {
        let value = same[0].seconds * 1e9;
        let to = same[same.len() - 1].max_n;
        let mut within = selected.values().filter(|v| from < v.size() && v.size() <= to);
        if series.workload.axis == Axis::N && within.any(|v| is_near(v, value, NEAR_THE_TIME_LIMIT))
        {
            let label = format!("Time limit, {}", Unit::Time.exact(value));
            levels.push(Level { label, value, span: (from, to) });
        }
        from = to;
    }
    levels
}

fn allowances(selected: &SelectedFigures<'_>) -> Vec<Level> {
    let each = selected.entries.iter().filter_map(|entry| {
        let judged @ Judged { allowed, .. } = entry.series.judged?;
        let (failure, value, factor) = match selected.quantity {
            Quantity::Time => (Outcome::TimeLimit, allowed.time_ns as f64, NEAR_THE_TIME_LIMIT),
            _ => (Outcome::MemoryLimit, allowed.extra_bytes as f64, NEAR_THE_MEMORY_LIMIT),
        };
        let bears = entry.values.iter().any(|&figure| is_near(figure, value, factor))
            || entry.rows.iter().any(|row| row.status == Status::Failed(failure));
        if !bears {
            return None;
        }
        let amount = selected.quantity.unit().exact(value);
        let label = format!("{} {}, {amount}", judged.language_in_prose(), failure.words());
        Some((capitalized(&label), value))
    });
    let level = |(label, value)| Level { label, value, span: EVERY_SIZE };
    distinct(each).into_iter().map(level).to_list()
}
