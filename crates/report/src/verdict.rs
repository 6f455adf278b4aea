//! A judged run in words, for the terminal and for its page.

use countout_results::{Judged, JudgedPoint};
use countout_study::{Outcome, WorkloadInfo};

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
    facts.extend(worst(judged));
    if let Some(failure) = &judged.failure {
        facts.extend([("cause", failure.detail.clone()), ("input", failure.input.clone())]);
        facts.extend(failure.made_by.clone().map(|command| ("made by", command)));
        if !failure.expected.is_empty() {
            facts.push(("expected", failure.expected.clone()));
            facts.push(("actual", failure.actual.clone()));
        }
        facts.extend((!errors.is_empty()).then(|| ("it said", errors.into())));
    }
    let labelled = facts.into_iter().map(|(label, text)| {
        format!("  {:<10}{}", format!("{label}:"), text.replace('\n', "\n            "))
    });
    let estimates = format!(
        "Judged as {}; verdicts on time and memory are estimates for this machine.",
        judged.language
    );
    let verdict = [judged.verdict().words().to_owned()].into_iter();
    verdict
        .chain(labelled)
        .chain(by_workload(judged))
        .chain(notes(judged))
        .chain([estimates])
        .collect()
}

/// What a reader must know so as not to misread the verdict.
pub(crate) fn notes(judged: &Judged) -> Vec<String> {
    let none_fits = judged.allowed.extra_bytes == 0 && judged.verdict() == Outcome::MemoryLimit;
    let none_fits = none_fits.then(|| judged.wording.no_memory.clone());
    [only_constructed(judged), none_fits, judged.limit_note.clone()].into_iter().flatten().collect()
}

fn only_constructed(judged: &Judged) -> Option<String> {
    let (mut failed, mut has_passed_random) = (Vec::new(), false);
    for workload in &judged.workloads {
        match (judged.deciding_point(&workload.name)?.outcome, workload.random) {
            (Outcome::Accepted, is_random) => has_passed_random |= is_random,
            (_, true) => return None,
            (_, false) => failed.push(format!("{} ({})", workload.name, workload.summary)),
        }
    }
    (has_passed_random && !failed.is_empty()).then(|| {
        format!(
            "It passes random input, and fails only on {}: {}. {}",
            if failed.len() == 1 { "a constructed worst case" } else { "constructed worst cases" },
            listed(&failed),
            judged.wording.unknown_tests
        )
    })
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

fn worst(judged: &Judged) -> Vec<(&'static str, String)> {
    let (points, idle) = (&judged.program.points, judged.program.idle_bytes);
    let on = |point: &JudgedPoint| {
        let workload = judged.workloads.iter().find(|known| known.name == point.workload)?;
        Some(format!("at worst, on {} at {}", workload.name, size(workload, point)))
    };
    let time = match points.iter().find(|point| point.outcome == Outcome::TimeLimit) {
        Some(late) => on(late).map(|on| format!("over the limit {on}")),
        None => (points.iter().max_by_key(|point| point.elapsed_ns.iter().min()))
            .and_then(|point| Some(format!("{} {}", Unit::Time.value(point.time()?), on(point)?))),
    };
    let memory = points.iter().max_by_key(|point| point.median_peak()).and_then(|point| {
        let [extra, idle] = [point.extra_bytes(idle)?, idle].map(mebibytes);
        Some(format!("{extra} above idle ({idle}) {}", on(point)?))
    });
    [("time", time), ("memory", memory)]
        .into_iter()
        .filter_map(|(l, text)| Some((l, text?)))
        .collect()
}

fn by_workload(judged: &Judged) -> Vec<String> {
    let width = judged.workloads.iter().map(|w| w.name.chars().count()).max().unwrap_or_default();
    let line = |workload: &WorkloadInfo| {
        let result = judged.deciding_point(&workload.name).map_or("not timed".into(), |point| {
            let used = point.time().zip(point.extra_bytes(judged.program.idle_bytes));
            let used = used.map(|(time, extra)| {
                format!(": {}, +{}", Unit::Time.value(time), mebibytes(extra))
            });
            let (outcome, size) = (point.outcome.words(), size(workload, point));
            format!("{outcome} at {size}{}", used.unwrap_or_default())
        });
        format!("  {:<width$}  {result}", workload.name)
    };
    if judged.program.points.is_empty() {
        return vec!["It was not timed.".into()];
    }
    ["By workload:".into()].into_iter().chain(judged.workloads.iter().map(line)).collect()
}

fn size(workload: &WorkloadInfo, point: &JudgedPoint) -> String {
    format!("{} = {}", workload.axis.letter(), grouped(point.size))
}
