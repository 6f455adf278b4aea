//! The tests behind each claim's verdicts.

use countout_results::Verdict;
use countout_study::{Check, JudgedCheck, Threshold};

use super::{claims, sentences};
use crate::document::{Block, Cell, Table, figure, folded, key, paragraph, words};
use crate::line::{Line, code, spans, strong};
use crate::model::{Sources, StudyView};
use crate::units::{Unit, grouped, mebibytes};

pub(super) fn section(view: &StudyView<'_>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for claim in &view.outline().claims {
        let verdicts = (view.verdicts(claim)).map(|(language, verdict)| {
            spans![format!(" In {language}: "), strong(verdict.words()), "."]
        });
        let rows = claim.checks.iter().map(|check| of_a_contender(view, check));
        let rows = rows.chain(claim.judged.iter().map(|check| of_a_program(view, check)));
        let (caption, sources) = (
            format!("The tests of the claim “{}”", claim.statement.trim_end_matches('.')),
            claims::sources(view, claim),
        );
        blocks.push(paragraph(spans![
            &*claim.statement,
            Line::join(verdicts, ""),
            " ",
            &*claim.note
        ]));
        blocks.extend(
            Table::new(vec![caption], &Sources::from_iter(sources), rows.collect()).block(),
        );
    }
    if !blocks.is_empty() {
        let title = folded(view.anchor(&["thresholds"]), "The tests behind the verdicts");
        blocks.splice(..0, [title, paragraph(view.wording().claims_caveat.join(" "))]);
    }
    blocks
}

/// A figure that is only shown has no verdict.
fn row(
    language: &str,
    needs: String,
    place: Line,
    measured: Line,
    met: Option<Verdict>,
) -> Vec<Cell> {
    let met = met.map(|verdict| match verdict {
        Verdict::Holds => "yes",
        Verdict::Fails => "no",
        other => other.words(),
    });
    let test = [words("In", language), key(words("The claim needs", needs)), words("Where", place)];
    test.into_iter().chain([figure("Measured", measured), words("Met", met)]).collect()
}

fn of_a_contender(view: &StudyView<'_>, check: &Check) -> Vec<Cell> {
    let (Check { requires, figure, .. }, point) = (check, &check.figure.point);
    let (unit, noun) = (sentences::unit(figure), sentences::quantity(figure).noun());
    let needs = match check.threshold {
        Some(Threshold::Above(bound)) => format!("{requires}: {noun} above {}", unit.exact(bound)),
        Some(Threshold::Below(bound)) => format!("{requires}: {noun} below {}", unit.exact(bound)),
        None => format!("({requires}, for context)"),
    };
    let over = figure.over.as_ref().map(|other| spans![" over ", code(other)]);
    let size = format!(" at {}", grouped(point.size));
    let place = spans![code(&point.contender), over, " on ", code(&point.workload), size];
    let measured = view.summary.read(figure).map(|reading| {
        spans![
            unit.banded(reading.estimate),
            reading.leans_high.then_some(", probably overestimated")
        ]
    });
    row("Rust", needs, place, measured.into(), view.summary.check(check))
}

fn of_a_program(view: &StudyView<'_>, check: &JudgedCheck) -> Vec<Cell> {
    let run = view.program(&check.program);
    let sample = run.and_then(|run| run.deciding(&check.workload)).map(|(_, sample)| sample);
    let size = sample.map(|sample| format!(" at {}", grouped(sample.size)));
    let place =
        spans![run.map_or(code(&check.program), claims::link), " on ", code(&check.workload), size];
    let used = sample.and_then(|sample| sample.time.zip(sample.memory));
    let used =
        used.map(|(time, bytes)| format!(": {}, +{}", Unit::Time.value(time), mebibytes(bytes)));
    let measured = spans![sample.map(|sample| sample.status.outcome().words()), used];
    let met = Verdict::of_judged_check(check, run.map(|run| run.judged).as_slice());
    let needs = format!("The verdict: {}", check.requires.words());
    row(&view.wording().language, needs, place, measured, Some(met))
}
