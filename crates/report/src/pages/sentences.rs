//! Picks the story's sentences that a run bears out, and fills in their figures.

use countout_study::{Figure, Sentence};

use crate::analysis::Verdict;
use crate::rows::{Quantity, StudyView};
use crate::units::{Unit, mebibytes};

/// `None` if the run bears out none of them.
pub(super) fn borne_out<'s>(
    view: &StudyView<'_>,
    sentences: impl IntoIterator<Item = &'s Sentence>,
) -> Option<String> {
    let first_true = |sentence| {
        let mut choices =
            std::iter::successors(Some(sentence), |s: &&Sentence| s.otherwise.as_deref());
        choices.find_map(|choice| fill(view, choice))
    };
    sentences.into_iter().filter_map(first_true).reduce(|text, next| text + " " + &next)
}

pub(super) fn unit(figure: &Figure) -> Unit {
    if figure.over.is_some() { Unit::Ratio } else { Quantity::of(figure.metric).unit() }
}

/// `None` if a test fails, or a figure is missing.
fn fill(view: &StudyView<'_>, sentence: &Sentence) -> Option<String> {
    let mut figures = Vec::new();
    for (index, check) in sentence.checks.iter().enumerate() {
        let (estimate, leans_high) = view.read(&check.figure)?;
        if view.check(check).is_some_and(|verdict| verdict != Verdict::Holds) {
            return None;
        }
        let about = if leans_high { "roughly " } else { "" };
        let figure = format!("{about}{}", unit(&check.figure).value(estimate));
        figures.push((index.to_string(), Some(figure)));
    }
    for (check, number) in sentence.judged.iter().zip(1..) {
        let run = view.program(&check.program)?;
        if view.check_judged(check) != Verdict::Holds {
            return None;
        }
        let (_, row) = run.deciding(&check.workload)?;
        figures.extend([
            ("time".into(), row.time().map(|time| Unit::Time.value(time))),
            (format!("memory {number}"), row.memory.map(mebibytes)),
            ("memory".into(), row.memory.map(mebibytes)),
            (
                "allowed memory".into(),
                Some(Unit::Bytes.exact(run.judged.allowed.extra_bytes as f64)),
            ),
        ]);
    }
    figures.into_iter().try_fold(sentence.text.clone(), |text, (name, figure)| {
        let gap = format!("{{{name}}}");
        if text.contains(&gap) { Some(text.replace(&gap, &figure?)) } else { Some(text) }
    })
}
