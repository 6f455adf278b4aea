//! A title that states a chart's result.

use countout_results::Estimate;
use countout_study::Outcome;

use crate::model::{MOST_IN_A_LEAD_CHART, Metric, Scope, Shown, Status, Track, Value};
use crate::text::{distinct, listed};
use crate::units::{Unit, order_of_magnitude};

struct Placing<'s, 'a> {
    track: &'s Track<'a>,
    value: &'s Value<'a>,
    figure: Estimate,
}

/// `None` where no one sentence sums it up: for many series, or several runs or workloads.
pub(super) fn result(shown: &Shown<'_>) -> Option<String> {
    if distinct(shown.tracks.iter().map(Track::name)).len() > MOST_IN_A_LEAD_CHART
        || shown.tracks.iter().any(|track| !track.origin.is_empty())
    {
        return None;
    } else if shown.workloads().len() > 1 {
        return limit_exceeded(shown);
    }
    let at = |size| {
        let solvers = shown.tracks.iter().filter(|track| !track.series.is_floor());
        let entry = |track| {
            let value = Track::at(track, size)?;
            Some(Placing { track, value, figure: value.figure? })
        };
        solvers.filter_map(entry).collect::<Vec<Placing<'_, '_>>>()
    };
    // Where the most series meet; among such sizes, the judge's limit or else the largest.
    let is_limit = |size| Some(size) == shown.first().max_n();
    let size = shown.sizes().into_iter().max_by_key(|&size| (at(size).len(), is_limit(size)))?;
    let mut entries = at(size);
    entries.sort_by(|a, b| a.figure.value.total_cmp(&b.figure.value));
    let clause = match shown.metric {
        Metric::Time | Metric::PerElement => times(shown, entries),
        Metric::Speedup => speedup(shown, &entries),
        _ => counts(shown, &entries),
    };
    limit_exceeded(shown).or(Some(format!("At {}, {}", shown.place(size), clause?)))
}

fn limit_exceeded(shown: &Shown<'_>) -> Option<String> {
    let limit = match shown.metric {
        Metric::Time => Outcome::TimeLimit,
        Metric::Memory => Outcome::MemoryLimit,
        _ => return None,
    };
    let programs = |test: &dyn Fn(&Track<'_>) -> bool| {
        let judged = shown.tracks.iter().filter(|t| t.series.allowed.is_some() && test(t));
        distinct(judged.map(|track| track.label.clone()))
    };
    let over = programs(&|t| t.values.iter().any(|v| v.sample.status == Status::Failed(limit)));
    let failing = programs(&|t| t.values.iter().any(|v| v.sample.status != Status::Measured));
    let within = programs(&|t| !failing.contains(&t.label));
    let exceed = if over.len() == 1 { "exceeds" } else { "exceed" };
    let others = match within.len() {
        0 => String::new(),
        1 => format!("; {} does not", within[0]),
        _ => format!("; {} do not", listed(&within)),
    };
    let place = match shown.workloads()[..] {
        [only] => format!("workload {}", only.name),
        _ => "at least one workload".into(),
    };
    let (names, limit) = (listed(&over), limit.words());
    (!over.is_empty()).then(|| format!("On {place}, {names} {exceed} the {limit}{others}"))
}

/// The fastest against the slowest and the runner-up. A time that is mostly overhead does not lead.
fn times(shown: &Shown<'_>, mut entries: Vec<Placing<'_, '_>>) -> Option<String> {
    if entries.iter().filter(|entry| !entry.value.sample.is_mostly_overhead).count() > 1 {
        entries.retain(|entry| !entry.value.sample.is_mostly_overhead);
    }
    let (best, others) = entries.split_first()?;
    let against = |other: &Placing<'_, '_>| {
        let over = Some((other.track.series, other.value.sample));
        comparison(&Value::new(Metric::Speedup, best.value.sample, over), &other.track.label)
    };
    let clause = match others {
        [] => {
            let each = if shown.metric == Metric::PerElement { " per element" } else { "" };
            format!("takes {}{each}", Unit::Time.value(best.figure))
        }
        [only] => against(only)?,
        [runner_up, .., slowest] => {
            let (first, second) = (against(slowest)?, against(runner_up)?);
            format!(
                "{first} and {}",
                second.strip_prefix("is ").filter(|_| first.starts_with("is ")).unwrap_or(&second)
            )
        }
    };
    Some(format!("{} {clause}", best.track.label))
}

fn speedup(shown: &Shown<'_>, entries: &[Placing<'_, '_>]) -> Option<String> {
    let best = entries.iter().rfind(|e| !e.value.is_order_of_magnitude()).or(entries.last())?;
    let is_itself = best.value.over.is_some_and(|(over, _)| over.name == best.track.name());
    let clause = comparison(best.value, shown.over.as_deref()?).filter(|_| !is_itself)?;
    Some(format!("{} {clause}", best.track.label))
}

fn comparison(speedup: &Value<'_>, other: &str) -> Option<String> {
    let ratio = speedup.figure?;
    let factor = |ratio| match speedup.is_order_of_magnitude() {
        true => order_of_magnitude(ratio),
        false => Unit::Ratio.value(ratio),
    };
    Some(match () {
        () if speedup.is_tie() => format!("ties with {other}"),
        () if ratio.value > 1.0 => format!("is {} as fast as {other}", factor(ratio)),
        () => {
            format!("takes {} as long as {other}", factor(ratio.speedup_over(Estimate::exact(1.0))))
        }
    })
}

fn counts(shown: &Shown<'_>, entries: &[Placing<'_, '_>]) -> Option<String> {
    let amount = |entry: &Placing<'_, '_>| {
        let figure = shown.unit().exact(entry.figure.value);
        match (shown.metric, shown.scope) {
            (Metric::Memory, Scope::InProcess) => format!("holds {figure} on the heap"),
            (Metric::Memory, Scope::WholeProcess) => format!("grows by {figure}"),
            (Metric::Steps, _) => {
                format!("takes {figure} {}", entry.track.series.step().unwrap_or("steps"))
            }
            _ if entry.figure.value == 1.0 => "allocates once".into(),
            _ => format!("allocates {figure} times"),
        }
    };
    let clause = |entry: &Placing<'_, '_>| format!("{} {}", entry.track.label, amount(entry));
    Some(match entries {
        [least, .., most] if amount(least) == amount(most) => format!("each {}", amount(most)),
        [least, .., most] => format!("{}, and {}", clause(most), clause(least)),
        _ => clause(entries.first()?),
    })
}
