//! A title that states a chart's result.

use countout_results::sort_by_number;
use countout_study::Outcome;

use crate::analysis::{geometric_mean, share_of_inputs, winner_over_next};
use crate::lists::{ToList, distinct, list_of};
use crate::rows::{Quantity, Relation, Scope, Status, Value};
use crate::selection::{MOST_IN_A_LEAD_CHART, SelectedFigures, SelectedSeries};
use crate::text::listed;
use crate::units::Unit;

/// A figure, and its series' label.
type Labelled<'a> = (Value<'a>, &'a str);

/// `None` where no one sentence sums it up: for many series, or several runs or workloads.
pub(super) fn result(selected: &SelectedFigures<'_>) -> Option<String> {
    if distinct(selected.entries.iter().map(SelectedSeries::name)).len() > MOST_IN_A_LEAD_CHART
        || selected.entries.iter().any(|entry| !entry.origin.is_empty())
    {
        return None;
    } else if selected.workloads().len() > 1 {
        return limit_exceeded(selected).or_else(|| across_inputs(selected));
    }
    let at = |size| {
        let solvers = selected.entries.iter().filter(|entry| !entry.series.is_floor());
        list_of(solvers.filter_map(|entry| Some((entry.at(size)?, &*entry.label))))
    };
    // Where the most series meet; among such sizes, the judge's limit or else the largest.
    let is_limit = |size| Some(size) == selected.first().max_n();
    let size = selected.sizes().into_iter().max_by_key(|&size| (at(size).len(), is_limit(size)))?;
    let mut figures = at(size);
    sort_by_number(&mut figures, |(figure, _)| figure.estimate.value);
    let clause = match selected.quantity {
        Quantity::Time | Quantity::PerElement => times(selected, figures),
        Quantity::Throughput => times(selected, figures.into_iter().rev().to_list()),
        Quantity::Speedup => speedup(selected, &figures),
        _ => counts(selected, &figures),
    };
    limit_exceeded(selected).or(Some(format!("At {}, {}", selected.first().place(size), clause?)))
}

fn across_inputs(selected: &SelectedFigures<'_>) -> Option<String> {
    let applies = selected.first().workload.is_fixed()
        && selected.quantity.is_timed()
        && selected.over.is_none();
    if !applies {
        return None;
    }
    let speedups = winner_over_next(&list_of(selected.values()))?;
    let label = |time: Value<'_>| {
        Some(&selected.entries.iter().find(|entry| entry.name() == time.name())?.label)
    };
    let best = label(speedups[0])?;
    let next = label(speedups[0].rival())?;
    let mean = geometric_mean(&speedups);
    let relation = match Relation::of(mean) {
        Relation::Faster => format!("is {} as fast as", Unit::Ratio.value(mean)),
        Relation::Tie => "ties with".into(),
        _ => "may be faster or slower than".into(),
    };
    let inputs = share_of_inputs(speedups.len(), selected.workloads().len());
    Some(format!("By geometric mean over {inputs}, {best} {relation} {next}"))
}

fn limit_exceeded(selected: &SelectedFigures<'_>) -> Option<String> {
    let limit = match selected.quantity {
        Quantity::Time => Outcome::TimeLimit,
        Quantity::Memory => Outcome::MemoryLimit,
        _ => return None,
    };
    let programs = |test: &dyn Fn(&SelectedSeries<'_>) -> bool| {
        let judged = selected.entries.iter().filter(|t| t.series.judged.is_some() && test(t));
        distinct(judged.map(|entry| entry.label.clone()))
    };
    let over = programs(&|t| t.rows.iter().any(|s| s.status == Status::Failed(limit)));
    let failing = programs(&|t| t.rows.iter().any(|s| s.status != Status::Measured));
    let within = programs(&|t| !failing.contains(&t.label));
    let exceed = if over.len() == 1 { "exceeds" } else { "exceed" };
    let others = match within.len() {
        0 => String::new(),
        1 => format!("; {} does not", within[0]),
        _ => format!("; {} do not", listed(&within)),
    };
    let place = match selected.workloads()[..] {
        [only] => format!("workload {}", only.name),
        _ => "at least one workload".into(),
    };
    let names = listed(&over);
    let limit = limit.words();
    if over.is_empty() {
        return None;
    }
    Some(format!("On {place}, {names} {exceed} the {limit}{others}"))
}

/// The fastest against the slowest and the runner-up. A time that is mostly overhead does not lead.
fn times(selected: &SelectedFigures<'_>, mut figures: Vec<Labelled<'_>>) -> Option<String> {
    if figures.iter().filter(|(time, _)| !time.row.is_mostly_overhead).count() > 1 {
        figures.retain(|(time, _)| !time.row.is_mostly_overhead);
    }
    let (&(best, label), others) = figures.split_first()?;
    let is_faster = |other: Labelled<'_>| best.over(other.0).relation() == Relation::Faster;
    let is_unclear = |other: Labelled<'_>| best.over(other.0).relation() == Relation::Unclear;
    let against = |(other, label): Labelled<'_>| {
        let (verb, relation) = best.over(other).in_brief();
        (verb, format!("{relation} {label}"))
    };
    let named = [Some(best), others.first().map(|f| f.0), others.last().map(|f| f.0)];
    let caveat = caveat(named.into_iter().flatten());
    let clause = match *others {
        [] => match (selected.quantity, best.unit().value(best.estimate)) {
            (Quantity::Throughput, rate) => format!("{label} reaches {rate}"),
            (Quantity::Time, time) if !best.series.has_queries() => format!("{label} takes {time}"),
            (_, time) => format!("{label} takes {time} per {}", best.series.element()),
        },
        [only] => format!("{label} {} {}", against(only).0, against(only).1),
        [runner_up, .., slowest] if is_unclear(runner_up) && is_unclear(slowest) => {
            "this run cannot tell which is the fastest".into()
        }
        [runner_up, .., slowest] => {
            let [(verb, first), (again, second)] = [slowest, runner_up].map(against);
            if is_faster(slowest) && is_faster(runner_up) {
                format!("{label} {verb} {first} and {second}")
            } else {
                format!("{label} {verb} {first} and {again} {second}")
            }
        }
    };
    Some(clause + caveat)
}

/// A title may be quoted without the notes under it.
fn caveat<'a>(figures: impl IntoIterator<Item = Value<'a>>) -> &'static str {
    if figures.into_iter().any(Value::is_repeated) { " (same input repeated)" } else { "" }
}

fn speedup(selected: &SelectedFigures<'_>, figures: &[Labelled<'_>]) -> Option<String> {
    // Against another run of the same contenders, a loss is as much news as a gain.
    let change = |figure: &&Labelled<'_>| figure.0.estimate.value.ln().abs();
    let changes =
        figures.iter().filter(|f| f.0.rival().name() == f.0.name() && !f.0.is_over_itself());
    let largest_change = changes.max_by(|a, b| change(a).total_cmp(&change(b)));
    let (best, label) = largest_change
        .or(figures.iter().rfind(|f| !f.0.is_order_of_magnitude()))
        .or(figures.last())?;
    let (verb, relation) = best.in_brief();
    let over = selected.over.as_deref()?;
    if best.is_over_itself() {
        return None;
    }
    Some(format!("{label} {verb} {relation} {over}{}", caveat([*best])))
}

fn counts(selected: &SelectedFigures<'_>, figures: &[Labelled<'_>]) -> Option<String> {
    let figure = |count: Value<'_>| selected.quantity.unit().exact(count.estimate.value);
    let amount = |count: Value<'_>| match (selected.quantity, selected.scope, figure(count)) {
        (Quantity::Memory, Scope::InProcess, figure) => format!("peaks at {figure} on the heap"),
        (Quantity::Memory, Scope::WholeProcess, _) if count.estimate.value == 0.0 => {
            "does not grow".into()
        }
        (Quantity::Memory, Scope::WholeProcess, figure) => format!("grows by {figure}"),
        (Quantity::Steps, _, figure) => {
            format!("takes {figure} {}", count.series.step().unwrap_or("steps"))
        }
        (quantity, _, figure) if Quantity::EXECUTED.contains(&quantity) => {
            format!("has {figure} {}", quantity.noun())
        }
        _ if count.estimate.value == 1.0 => "allocates once".into(),
        (.., figure) => format!("allocates {figure} times"),
    };
    let clause = |(count, label): Labelled<'_>| format!("{label} {}", amount(count));
    let is_alike = |a: Value<'_>, b: Value<'_>| {
        figure(a) == figure(b)
            && (selected.quantity != Quantity::Steps || a.series.step() == b.series.step())
    };
    Some(match *figures {
        [least, .., most] if is_alike(least.0, most.0) => format!("each {}", amount(most.0)),
        [least, .., most] => format!("{}, and {}", clause(most), clause(least)),
        _ => clause(*figures.first()?),
    })
}
