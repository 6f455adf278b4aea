//! The tests behind each claim's verdicts.

use countout_study::{Check, JudgedCheck, Threshold};

use super::{background, claims, sentences};
use crate::analysis::Verdict;
use crate::document::{Block, folded, paragraph};
use crate::line::{Amount, Line, code, spans, strong};
use crate::lists::{AddAll, ToList};
use crate::rows::{Quantity, Sources, StudyView};
use crate::table::{Cell, Table, figure, key, words};
use crate::units::{Unit, grouped, mebibytes};

pub(super) fn section(view: &StudyView<'_>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for claim in &view.outline().claims {
        let verdicts = (view.verdicts(claim)).map(|(language, verdict)| {
            spans![format!(" In {language}: "), strong(verdict.words()), "."]
        });
        let rows = claim.checks.iter().map(|check| of_a_contender(view, check));
        let rows = rows.chain(claim.judged.iter().map(|check| of_a_program(view, check)));
        let caption = format!("The tests of the claim “{}”", claim.statement.trim_end_matches('.'));
        let sources = claims::sources(view, claim);
        blocks.push(paragraph(spans![
            &*claim.statement,
            Line::join(verdicts, ""),
            " ",
            &*claim.note
        ]));
        blocks.add_all(
            Table::new(vec![caption], &Sources::from_iter(sources), rows.to_list()).block(),
        );
    }
    if !blocks.is_empty() {
        let title = folded(view.anchor(&["thresholds"]), "The tests behind the verdicts");
        blocks.splice(..0, [title, paragraph(background::VERDICTS)]);
    }
    blocks
}

/// A figure that is only shown has no verdict.
fn cells(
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
    test.into_iter().chain([figure("Measured", measured), words("Met", met)]).to_list()
}

fn of_a_contender(view: &StudyView<'_>, check: &Check) -> Vec<Cell> {
    let Check { requires, figure, .. } = check;
    let point = &check.figure.point;
    let unit = sentences::unit(figure);
    let noun = Quantity::of(figure.metric).noun();
    let needs = match check.threshold {
        Some(Threshold::Above(bound)) => format!("{requires}: {noun} above {}", unit.exact(bound)),
        Some(Threshold::Below(bound)) => format!("{requires}: {noun} below {}", unit.exact(bound)),
        None => format!("({requires}, for context)"),
    };
    let over = figure.over.as_ref().map(|other| spans![" over ", code(other)]);
    let size = format!(" at {}", grouped(point.size));
    let place = spans![code(&point.contender), over, " on ", code(&point.workload), size];
    let measured =
        view.read(figure).map(|(estimate, marks)| spans![Amount::new(estimate, unit, true), marks]);
    cells("Rust", needs, place, measured.into(), view.check(check))
}

fn of_a_program(view: &StudyView<'_>, check: &JudgedCheck) -> Vec<Cell> {
    let run = view.program(&check.program);
    let row = run.and_then(|run| run.deciding(&check.workload)).map(|(_, row)| row);
    let size = row.map(|row| format!(" at {}", grouped(row.size)));
    let place =
        spans![run.map_or(code(&check.program), claims::link), " on ", code(&check.workload), size];
    let used = row.and_then(|row| row.time().zip(row.memory));
    let used =
        used.map(|(time, bytes)| format!(": {}, +{}", Unit::Time.value(time), mebibytes(bytes)));
    let measured = spans![row.map(|row| row.status.outcome().words()), used];
    let met = view.check_judged(check);
    let needs = format!("The verdict: {}", check.requires.words());
    cells("Java", needs, place, measured, Some(met))
}
