//! Whether the figures bear out a claim.

use countout_results::Estimate;
use countout_study::{Check, Claim, Figure, JudgedCheck, PointName, Threshold};

use crate::line::Line;
use crate::lists::{ToList, distinct};
use crate::rows::{Quantity, StudyView};

/// What the figures say of a claim, or of one of its tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Every test passes.
    Holds,
    /// Some fail, and others pass or are too close to call.
    Partly,
    /// Every test fails.
    Fails,
    /// A threshold lies within a figure's band.
    TooClose,
    /// A figure is missing.
    NotMeasured,
    /// The claim has no test in that language.
    DoesNotApply,
}

impl Verdict {
    /// The verdict as pages print it.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Partly => "holds in part",
            Self::Fails => "does not hold",
            Self::TooClose => "too close to call",
            Self::NotMeasured => "not measured",
            Self::DoesNotApply => "does not apply",
        }
    }

    fn of_all(tests: impl Iterator<Item = Self>) -> Self {
        let tests: Vec<Self> = tests.to_list();
        let may_pass = tests.contains(&Self::Holds) || tests.contains(&Self::TooClose);
        if may_pass && tests.contains(&Self::Fails) {
            return Self::Partly;
        }
        let by_precedence = [Self::NotMeasured, Self::TooClose, Self::Fails, Self::Holds];
        by_precedence
            .into_iter()
            .find(|verdict| tests.contains(verdict))
            .unwrap_or(Self::DoesNotApply)
    }
}

impl<'a> StudyView<'a> {
    /// A figure, if all that it needs was measured, and the marks of its caveats.
    /// No claim or conclusion rests on an input that the CPU may have learned.
    pub(crate) fn read(&self, figure: &Figure) -> Option<(Estimate, Line)> {
        let PointName { workload, contender, size } = &figure.point;
        let quantity = Quantity::of(figure.metric);
        let value_of = |contender: &str| {
            let value = self.run.time(workload, contender, *size)?.other(quantity)?;
            if quantity.is_timed() && value.is_repeated() { None } else { Some(value) }
        };
        let top = value_of(contender)?;
        let (estimate, bottom) = match &figure.over {
            None => (top.estimate, top),
            Some(other) if quantity.is_timed() => {
                (value_of(other)?.over(top).estimate, value_of(other)?)
            }
            Some(other) => {
                (Estimate::exact(top.estimate.value / value_of(other)?.estimate.value), top)
            }
        };
        let marks = distinct([top, bottom].iter().flat_map(|side| side.marks().0));
        if estimate.value.is_finite() { Some((estimate, Line(marks))) } else { None }
    }

    /// One test in Rust; `None` if its figure is only shown.
    pub(crate) fn check(&self, check: &Check) -> Option<Verdict> {
        let threshold = check.threshold?;
        let Some((estimate, _)) = self.read(&check.figure) else {
            return Some(Verdict::NotMeasured);
        };
        let passes = |value| match threshold {
            Threshold::Above(bound) => value > bound,
            Threshold::Below(bound) => value < bound,
        };
        Some(match (passes(estimate.lo), passes(estimate.hi)) {
            (true, true) => Verdict::Holds,
            (false, false) => Verdict::Fails,
            _ => Verdict::TooClose,
        })
    }

    /// One test on a judged program.
    pub(crate) fn check_judged(&self, check: &JudgedCheck) -> Verdict {
        match self.program(&check.program).and_then(|run| run.deciding(&check.workload)) {
            Some((_, row)) if row.status.outcome() == check.requires => Verdict::Holds,
            Some(_) => Verdict::Fails,
            None => Verdict::NotMeasured,
        }
    }

    /// By language: that of the contenders, then that of the judged programs. The two are never mixed.
    pub(crate) fn verdicts(&self, claim: &Claim) -> [(&'static str, Verdict); 2] {
        [
            ("Rust", Verdict::of_all(claim.checks.iter().filter_map(|check| self.check(check)))),
            ("Java", Verdict::of_all(claim.judged.iter().map(|check| self.check_judged(check)))),
        ]
    }
}
