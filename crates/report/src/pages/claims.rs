//! The articles' claims, each with its verdicts and the figures behind them.

use countout_results::{Judged, Verdict};
use countout_study::{Check, Claim, JudgedCheck, Metric, Threshold};

use super::{StudyView, judged};
use crate::document::{Block, Line, Span, Table, Target, code, figures, heading, spans, words};
use crate::units::{Unit, grouped};

pub(super) const CAVEAT: &str = "The verdict in Rust rests on the Rust contenders, and says nothing of what the judge \
    would make of Java. The verdict in Java rests on programs run under countout judge, and is an \
    estimate for the machine that ran them.";

/// In Rust, and in Java.
pub(super) fn verdicts(view: &StudyView<'_>, claim: &Claim) -> [Span; 2] {
    [view.summary.verdict(claim), Verdict::of_judged(claim, &programs(view))]
        .map(|verdict| Span::Strong(verdict.words().into()))
}

pub(super) fn section(view: &StudyView<'_>) -> Vec<Block> {
    let claims = &view.outline().claims;
    if claims.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![
        heading(2, view.anchor(&["claims"]), "The article's claims"),
        Block::Paragraph(CAVEAT.into()),
    ];
    for claim in claims {
        let [rust, java] = verdicts(view, claim);
        let rows = claim.checks.iter().map(|check| rust_row(view, check));
        blocks.extend([
            heading(3, view.anchor(&["claim", &claim.id]), &claim.statement),
            Block::Paragraph(spans!["In Rust: ", rust, ". In Java: ", java, ". ", &*claim.note]),
            Block::Table(Table {
                caption: "What the verdicts rest on.".into(),
                source: view.source(),
                columns: vec![
                    words("In"),
                    words("The claim needs"),
                    words("Where"),
                    figures("Measured"),
                    words("Met"),
                ],
                rows: rows.chain(claim.judged.iter().map(|check| java_row(view, check))).collect(),
            }),
        ]);
    }
    blocks
}

fn programs<'a>(view: &StudyView<'a>) -> Vec<&'a Judged> {
    view.judged.iter().map(|&(_, judged)| judged).collect()
}

fn met(verdict: Option<Verdict>) -> Line {
    match verdict {
        Some(Verdict::Holds) => "yes",
        Some(Verdict::Fails) => "no",
        Some(other) => other.words(),
        None => "",
    }
    .into()
}

fn rust_row(view: &StudyView<'_>, check: &Check) -> Vec<Line> {
    let (figure, point) = (&check.figure, &check.figure.point);
    let (unit, metric) = match figure.metric {
        Metric::Time => (Unit::Time, "time"),
        Metric::PeakBytes => (Unit::Bytes, "peak memory"),
        Metric::Allocations => (Unit::Count, "allocations"),
        Metric::Steps => (Unit::Count, "steps"),
    };
    let unit = if figure.over.is_some() { Unit::Ratio } else { unit };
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
    let reading = view.summary.read(figure).map(|reading| {
        unit.banded(reading.estimate)
            + if reading.leans_high { ", probably overestimated" } else { "" }
    });
    vec![
        "Rust".into(),
        needs.into(),
        place,
        reading.unwrap_or_default().into(),
        met(view.summary.check(check)),
    ]
}

fn java_row(view: &StudyView<'_>, check: &JudgedCheck) -> Vec<Line> {
    let found = view.judged.iter().find(|(_, judged)| judged.program.name == check.program);
    let program = found.map_or(code(&check.program), |(folder, _)| {
        Span::Link(check.program.clone(), Target::Page((*folder).into()))
    });
    let point =
        found.and_then(|(_, judged)| Some((judged, judged.deciding_point(&check.workload)?)));
    let size = point.map(|(_, point)| format!(" at {}", grouped(point.size))).unwrap_or_default();
    vec![
        "Java".into(),
        format!("The verdict: {}", check.requires.words()).into(),
        spans![program, " on ", code(&check.workload), size],
        point.map(|(judged, point)| judged::in_brief(judged, point)).unwrap_or_default().into(),
        met(Some(Verdict::of_judged_check(check, &programs(view)))),
    ]
}
