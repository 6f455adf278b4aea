//! The tests behind each claim's verdicts.

use countout_results::Verdict;
use countout_study::{Check, Claim, JudgedCheck, Metric, Threshold};

use super::{StudyView, claims, sentences};
use crate::document::{Block, Line, Table, code, figures, folded, paragraph, spans, strong, words};
use crate::model::Sources;
use crate::units::{Unit, grouped, mebibytes};

/// One test of a claim, in either language.
struct Requirement {
    language: &'static str,
    needs: String,
    place: Line,
    measured: Option<String>,
    /// Absent for a figure that is only shown.
    verdict: Option<Verdict>,
}

pub(super) fn section(view: &StudyView<'_>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for claim in &view.outline().claims {
        let verdicts = claims::verdicts(view, claim)
            .map(|(language, said)| spans![format!(" In {language}: "), strong(said.words()), "."]);
        let mut columns = ["In", "The claim needs", "Where"].map(words).to_vec();
        columns.extend([figures("Measured"), words("Met")]);
        let sources = Sources::from_iter(claims::sources(view, claim));
        let rows = tests(view, claim).into_iter().map(row).collect();
        blocks.extend([
            paragraph(spans![&*claim.statement, Line::join(verdicts, ""), " ", &*claim.note]),
            Block::Table(Table::new("What the verdicts rest on.".into(), &sources, columns, rows)),
        ]);
    }
    if !blocks.is_empty() {
        let title = folded(view.anchor(&["thresholds"]), "The tests behind the verdicts");
        blocks.splice(..0, [title, paragraph(claims::CAVEAT)]);
    }
    blocks
}

fn tests(view: &StudyView<'_>, claim: &Claim) -> Vec<Requirement> {
    let in_rust = claim.checks.iter().map(|check| in_rust(view, check));
    in_rust.chain(claim.judged.iter().map(|check| in_java(view, check))).collect()
}

fn row(test: Requirement) -> Vec<Line> {
    let met = match test.verdict {
        Some(Verdict::Holds) => "yes",
        Some(Verdict::Fails) => "no",
        Some(other) => other.words(),
        None => "",
    };
    let measured = test.measured.unwrap_or_default();
    vec![test.language.into(), test.needs.into(), test.place, measured.into(), met.into()]
}

fn in_rust(view: &StudyView<'_>, check: &Check) -> Requirement {
    let (figure, point) = (&check.figure, &check.figure.point);
    let unit = sentences::unit(figure);
    let metric = match figure.metric {
        Metric::Time => "time",
        Metric::PeakBytes => "peak memory",
        Metric::Allocations => "allocations",
        Metric::Steps => "steps",
    };
    let needs = match check.threshold {
        Some(Threshold::Above(bound)) => {
            format!("{}: {metric} above {}", check.requires, unit.exact(bound))
        }
        Some(Threshold::Below(bound)) => {
            format!("{}: {metric} below {}", check.requires, unit.exact(bound))
        }
        None => format!("({}, for context)", check.requires),
    };
    let over = figure.over.as_ref().map(|other| spans![" over ", code(other)]).unwrap_or_default();
    let place = spans![
        code(&point.contender),
        over,
        " on ",
        code(&point.workload),
        format!(" at {}", grouped(point.size))
    ];
    let measured = view.summary.read(figure).map(|reading| {
        unit.banded(reading.estimate)
            + if reading.leans_high { ", probably overestimated" } else { "" }
    });
    Requirement { language: "Rust", needs, place, measured, verdict: view.summary.check(check) }
}

fn in_java(view: &StudyView<'_>, check: &JudgedCheck) -> Requirement {
    let run = view.program(&check.program);
    let program = run.map_or(code(&check.program), claims::link);
    let sample = run.and_then(|run| run.deciding_sample(&check.workload));
    let size = sample.as_ref().map(|sample| format!(" at {}", grouped(sample.size)));
    let measured = sample.map(|sample| {
        let used = sample
            .time
            .zip(sample.memory)
            .map(|(time, memory)| format!(": {}, +{}", Unit::Time.value(time), mebibytes(memory)));
        sample.status.outcome().words().to_owned() + &used.unwrap_or_default()
    });
    Requirement {
        language: "Java",
        needs: format!("The verdict: {}", check.requires.words()),
        place: spans![program, " on ", code(&check.workload), size.unwrap_or_default()],
        measured,
        verdict: Some(Verdict::of_judged_check(check, &Vec::from_iter(run.map(|run| run.judged)))),
    }
}
