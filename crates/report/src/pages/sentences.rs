//! Picks the story's sentences that a run bears out, and fills in their figures.

use countout_results::Estimate;
use countout_study::{Figure, Sentence};

use crate::analysis::Verdict;
use crate::line::{Line, spans};
use crate::lists::AddAll;
use crate::rows::{Quantity, StudyView};
use crate::units::{Unit, mebibytes};

/// `None` if the run bears out none of them.
pub(super) fn borne_out<'s>(
    view: &StudyView<'_>,
    sentences: impl IntoIterator<Item = &'s Sentence>,
) -> Option<Line> {
    let first_true = |sentence| {
        let mut choices =
            std::iter::successors(Some(sentence), |s: &&Sentence| s.otherwise.as_deref());
        choices.find_map(|choice| fill(view, choice))
    };
    sentences.into_iter().filter_map(first_true).reduce(|text, next| spans![text, " ", next])
}

pub(super) fn unit(figure: &Figure) -> Unit {
    if figure.over.is_some() { Unit::Ratio } else { Quantity::of(figure.metric).unit() }
}

/// `None` if a test fails, or a figure is missing.
fn fill(view: &StudyView<'_>, sentence: &Sentence) -> Option<Line> {
    let mut figures = Vec::new();
    for (index, check) in sentence.checks.iter().enumerate() {
        let (estimate, marks) = view.read(&check.figure)?;
        if view.check(check).is_some_and(|verdict| verdict != Verdict::Holds) {
            return None;
        }
        let figure = spans![with_band(estimate, unit(&check.figure)), marks];
        figures.push((index.to_string(), Some(figure)));
    }
    for (check, number) in sentence.judged.iter().zip(1..) {
        let run = view.program(&check.program)?;
        if view.check_judged(check) != Verdict::Holds {
            return None;
        }
        let (_, row) = run.deciding(&check.workload)?;
        figures.add_all([
            ("time".into(), row.time().map(|time| with_band(time, Unit::Time).into())),
            (format!("memory {number}"), row.memory.map(|bytes| mebibytes(bytes).into())),
            (
                "memory".into(),
                row.memory.map(|bytes| (mebibytes(bytes) + " more than the idle JVM").into()),
            ),
            (
                "allowed memory".into(),
                Some(Unit::Bytes.exact(run.judged.allowed.extra_bytes as f64).into()),
            ),
        ]);
    }
    let mut pieces = sentence.text.split('{');
    let mut line = Line::from(pieces.next());
    for piece in pieces {
        let gap = piece
            .split_once('}')
            .and_then(|(name, rest)| Some((figures.iter().find(|known| known.0 == name)?, rest)));
        line = match gap {
            Some(((_, figure), rest)) => spans![line, figure.clone()?, rest],
            None => spans![line, "{", piece],
        };
    }
    Some(line)
}

fn with_band(figure: Estimate, unit: Unit) -> String {
    if figure.hi > figure.lo {
        format!("{} (rerun band {})", unit.value(figure), unit.band(figure))
    } else {
        unit.value(figure)
    }
}
