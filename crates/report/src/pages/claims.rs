//! The articles' claims, each with its verdicts and the figures behind them.

use std::rc::Rc;

use countout_results::{Judged, Verdict};
use countout_study::{Check, Claim, JudgedCheck, Metric, Threshold};

use super::StudyView;
use crate::document::{Block, Line, Span, Table, Target, code, figures, heading, spans, words};
use crate::model::{ProgramRun, Source, Sources};
use crate::units::{Unit, grouped, mebibytes};

pub(super) const CAVEAT: &str = "The verdict in Rust rests on the Rust contenders, and says nothing of what the judge \
    would make of Java. The verdict in Java rests on the study's own Java programs, run under countout judge, and is an \
    estimate for the machine that ran them.";

/// One test of a claim, in either language.
struct Test<'a> {
    language: &'static str,
    needs: String,
    place: Line,
    measured: Option<String>,
    /// Absent for a figure that is only shown.
    verdict: Option<Verdict>,
    source: Option<&'a Rc<Source<'a>>>,
}

/// By language.
pub(crate) fn verdicts(view: &StudyView<'_>, claim: &Claim) -> [(&'static str, Verdict); 2] {
    let programs: Vec<&Judged> = own_programs(view).map(|run| run.judged).collect();
    [("Rust", view.summary.verdict(claim)), ("Java", Verdict::of_judged(claim, &programs))]
}

/// The runs that the verdicts rest on.
pub(super) fn sources<'a>(view: &StudyView<'a>, claim: &Claim) -> Vec<&'a Rc<Source<'a>>> {
    [view.source]
        .into_iter()
        .chain(tests(view, claim).iter().filter_map(|test| test.source))
        .collect()
}

pub(super) fn strong(verdict: Verdict) -> Span {
    Span::Strong(verdict.words().into())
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
        let verdicts = verdicts(view, claim)
            .map(|(language, verdict)| spans![format!("In {language}: "), strong(verdict), ". "]);
        let mut columns = ["In", "The claim needs", "Where"].map(words).to_vec();
        columns.extend([figures("Measured"), words("Met")]);
        blocks.extend([
            heading(3, view.anchor(&["claim", &claim.id]), &claim.statement),
            Block::Paragraph(spans![Line::join(verdicts, ""), &*claim.note]),
            Block::Table(Table::new(
                "What the verdicts rest on.".into(),
                &Sources::from_iter(sources(view, claim)),
                columns,
                tests(view, claim).into_iter().map(row).collect(),
            )),
        ]);
    }
    blocks
}

fn own_programs<'a>(view: &StudyView<'a>) -> impl Iterator<Item = &'a ProgramRun<'a>> {
    let study = &view.outline().name;
    view.dataset
        .programs
        .iter()
        .filter(move |run| run.judged.study == *study && run.is_studys_own())
}

fn tests<'a>(view: &StudyView<'a>, claim: &Claim) -> Vec<Test<'a>> {
    let in_rust = claim.checks.iter().map(|check| in_rust(view, check));
    in_rust.chain(claim.judged.iter().map(|check| in_java(view, check))).collect()
}

fn row(test: Test<'_>) -> Vec<Line> {
    let met = match test.verdict {
        Some(Verdict::Holds) => "yes",
        Some(Verdict::Fails) => "no",
        Some(other) => other.words(),
        None => "",
    };
    let measured = test.measured.unwrap_or_default();
    vec![test.language.into(), test.needs.into(), test.place, measured.into(), met.into()]
}

fn in_rust<'a>(view: &StudyView<'a>, check: &Check) -> Test<'a> {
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
    let measured = view.summary.read(figure).map(|reading| {
        unit.banded(reading.estimate)
            + if reading.leans_high { ", probably overestimated" } else { "" }
    });
    let (verdict, source) = (view.summary.check(check), Some(view.source));
    Test { language: "Rust", needs, place, measured, verdict, source }
}

fn in_java<'a>(view: &StudyView<'a>, check: &JudgedCheck) -> Test<'a> {
    let run = own_programs(view).find(|run| run.judged.program.name == check.program);
    let program = run.map_or(code(&check.program), |run| {
        Span::Link(check.program.clone(), Target::Page(run.folder.into()))
    });
    let sample = run.and_then(|run| run.deciding_sample(&check.workload));
    let size = sample.as_ref().map(|sample| format!(" at {}", grouped(sample.size)));
    let measured = sample.map(|sample| {
        let used = sample
            .time
            .zip(sample.memory)
            .map(|(time, memory)| format!(": {}, +{}", Unit::Time.value(time), mebibytes(memory)));
        sample.status.outcome().words().to_owned() + &used.unwrap_or_default()
    });
    Test {
        language: "Java",
        needs: format!("The verdict: {}", check.requires.words()),
        place: spans![program, " on ", code(&check.workload), size.unwrap_or_default()],
        measured,
        verdict: Some(Verdict::of_judged_check(check, &Vec::from_iter(run.map(|run| run.judged)))),
        source: run.map(|run| &run.source),
    }
}
