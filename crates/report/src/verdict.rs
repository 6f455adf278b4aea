//! A judged run in words, for the terminal and for its page.

use countout_results::{Judged, JudgedPoint};
use countout_study::Outcome;

use crate::lists::{AddAll, ToList, list_of};
use crate::text::listed;
use crate::units::{Unit, grouped, mebibytes};

/// The terminal's lines, the verdict first. `errors` is the failing run's standard error.
pub fn describe_verdict(judged: &Judged, errors: &str) -> Vec<String> {
    let limit = &judged.limit;
    let mut facts = vec![
        (
            "problem",
            format!("{} ({}), N up to {}", limit.problem, judged.study, grouped(limit.max_n)),
        ),
        ("limits", limits(judged)),
        ("inputs", format!("{} tried", grouped(judged.inputs_tried))),
    ];
    facts.add_all(worst(judged));
    if let Some(failure) = &judged.failure {
        facts.add_all([("cause", failure.detail.clone()), ("input", failure.input.clone())]);
        facts.add_all(failure.made_by.clone().map(|command| ("made by", command)));
        if !failure.expected.is_empty() {
            facts.push(("expected", failure.expected.clone()));
            facts.push(("actual", failure.actual.clone()));
        }
        if !errors.is_empty() {
            facts.push(("it said", errors.into()));
        }
    }
    let labelled = facts.into_iter().map(|(label, text)| {
        format!("  {:<10}{}", format!("{label}:"), text.replace('\n', "\n            "))
    });
    let estimates = format!(
        "Judged as {}; verdicts on time and memory are estimates for this machine.",
        judged.language
    );
    let mut lines = vec![judged.verdict().words().to_owned()];
    lines.add_all(labelled);
    lines.add_all(by_workload(judged));
    lines.add_all(notes(judged));
    lines.push(estimates);
    lines
}

/// What a reader must know so as not to misread the verdict.
pub(crate) fn notes(judged: &Judged) -> Vec<String> {
    let mut notes = list_of(only_constructed(judged));
    if let Some(other) = failing_other(judged)
        && judged.program.points.iter().all(|point| point.outcome != other.outcome)
    {
        notes.push(format!(
            "The {} is exceeded on an input at N = {} that none of the timed workloads has.",
            other.outcome.words(),
            grouped(other.size)
        ));
    }
    if judged.allowed.extra_bytes == 0 && judged.verdict() == Outcome::MemoryLimit {
        notes.push(format!(
            "On BOJ, {} itself took all the memory that this problem allows, so no such program fitted.",
            judged.language
        ));
    }
    if judged.has_other_layout && judged.verdict() < Outcome::RuntimeError {
        let words = "Its output passes only because white space is forgiven: the words are right, but \
            its lines or spaces are not the answer's. A stricter judge would refuse it.";
        notes.push(words.into());
    }
    notes.add_all(judged.limit_note.clone());
    notes
}

fn failing_other(judged: &Judged) -> Option<&JudgedPoint> {
    judged
        .other_inputs
        .iter()
        .filter(|point| point.outcome != Outcome::Accepted)
        .max_by_key(|point| point.outcome)
}

fn only_constructed(judged: &Judged) -> Option<String> {
    if failing_other(judged).is_some() {
        return None;
    }
    let mut failed = Vec::new();
    let mut has_passed_random = false;
    for workload in &judged.workloads {
        match (judged.deciding_point(&workload.name)?.outcome, workload.random) {
            (Outcome::Accepted, is_random) => has_passed_random |= is_random,
            (_, true) => return None,
            (_, false) => failed.push(format!("{} ({})", workload.name, workload.summary)),
        }
    }
    if !has_passed_random || failed.is_empty() {
        return None;
    }
    Some(format!(
        "It passes random input, and fails only on {}: {}. BOJ's own tests are not known, and may have had no such input.",
        if failed.len() == 1 { "a constructed worst case" } else { "constructed worst cases" },
        listed(&failed),
    ))
}

fn limits(judged: &Judged) -> String {
    format!(
        "{} s, and {} MiB above idle, for {} code (stated: {} s and {} MB)",
        judged.allowed.time_ns as f64 / 1e9,
        judged.allowed.extra_bytes >> 20,
        judged.language,
        judged.limit.seconds,
        judged.limit.megabytes
    )
}

/// Its time and its memory, each with the input that takes the most.
pub(crate) fn worst(judged: &Judged) -> Vec<(&'static str, String)> {
    let points = || judged.other_inputs.iter().chain(&judged.program.points);
    let idle = judged.program.idle_bytes;
    let on = |point: &JudgedPoint| {
        let is_timed = judged.workloads.iter().any(|known| known.name == point.workload);
        let name = if is_timed { &point.workload } else { "an input outside the workloads" };
        format!("at worst, on {name} at {}", size(judged, point))
    };
    let stopped = |outcome| {
        let point = points().find(|point| point.outcome == outcome && point.time().is_none())?;
        Some(format!("over the limit {}", on(point)))
    };
    let time = stopped(Outcome::TimeLimit).or_else(|| {
        let point = points().max_by_key(|point| point.elapsed_ns.iter().min())?;
        Some(format!("{} {}", Unit::Time.value(point.time()?), on(point)))
    });
    let memory = stopped(Outcome::MemoryLimit).or_else(|| {
        let point = points().max_by_key(|point| point.median_peak())?;
        let [extra, idle] = [point.extra_bytes(idle)?, idle].map(mebibytes);
        Some(format!("{extra} {}, above an idle size of {idle}", on(point)))
    });
    [("time", time), ("memory", memory)]
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?)))
        .to_list()
}

fn by_workload(judged: &Judged) -> Vec<String> {
    if judged.program.points.is_empty() {
        return vec!["It was not timed.".into()];
    }
    let timed = judged
        .workloads
        .iter()
        .map(|workload| (&workload.name, judged.deciding_point(&workload.name)));
    let rows =
        list_of(timed.chain(failing_other(judged).map(|point| (&point.workload, Some(point)))));
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or_default();
    let line = |(name, point): (&String, Option<&JudgedPoint>)| {
        let result = point.map_or("not timed".into(), |point| {
            let used = point.time().zip(point.extra_bytes(judged.program.idle_bytes));
            let used = used.map(|(time, extra)| {
                format!(": {}, +{}", Unit::Time.value(time), mebibytes(extra))
            });
            format!(
                "{} at {}{}",
                point.outcome.words(),
                size(judged, point),
                used.unwrap_or_default()
            )
        });
        format!("  {name:<width$}  {result}")
    };
    ["By workload:".into()].into_iter().chain(rows.into_iter().map(line)).to_list()
}

fn size(judged: &Judged, point: &JudgedPoint) -> String {
    let workload = judged.workloads.iter().find(|known| known.name == point.workload);
    format!("{} = {}", workload.map_or("N", |workload| workload.axis.name()), grouped(point.size))
}
