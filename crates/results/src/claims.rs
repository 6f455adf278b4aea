use countout_study::{Check, Claim, Figure, JudgedCheck, Metric, PointName, Threshold};

use crate::{Estimate, Judged, Summary};

/// What the figures say of a claim, or of one of its tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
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
}

/// A claim's figure as a run has it.
#[derive(Debug, Clone, Copy)]
pub struct Reading {
    /// The figure.
    pub estimate: Estimate,
    /// Whether it is a time that rests on a long call.
    pub leans_high: bool,
}

impl Verdict {
    /// The verdict as pages print it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Partly => "holds in part",
            Self::Fails => "does not hold",
            Self::TooClose => "too close to call",
            Self::NotMeasured => "not measured",
        }
    }

    fn of_all(tests: impl Iterator<Item = Self>) -> Self {
        let tests: Vec<Self> = tests.collect();
        let may_pass = tests.contains(&Self::Holds) || tests.contains(&Self::TooClose);
        if may_pass && tests.contains(&Self::Fails) {
            return Self::Partly;
        }
        let by_precedence = [Self::NotMeasured, Self::TooClose, Self::Fails, Self::Holds];
        by_precedence
            .into_iter()
            .find(|verdict| tests.contains(verdict))
            .unwrap_or(Self::NotMeasured)
    }

    /// One test on a judged program, which `programs` may hold.
    pub fn of_judged_check(check: &JudgedCheck, programs: &[&Judged]) -> Self {
        let judged = programs.iter().find(|judged| judged.program.name == check.program);
        match judged.and_then(|judged| judged.deciding_point(&check.workload)) {
            Some(point) if point.outcome == check.requires => Self::Holds,
            Some(_) => Self::Fails,
            None => Self::NotMeasured,
        }
    }

    /// A claim's tests on judged programs. They are never mixed with its tests in Rust.
    pub fn of_judged(claim: &Claim, programs: &[&Judged]) -> Self {
        Self::of_all(claim.judged.iter().map(|check| Self::of_judged_check(check, programs)))
    }
}

impl Summary<'_> {
    /// A figure, if all that it needs was measured.
    pub fn read(&self, figure: &Figure) -> Option<Reading> {
        let top = self.read_metric(figure.metric, &figure.point)?;
        let Some(contender) = figure.over.clone() else { return Some(top) };
        let other = PointName { contender, ..figure.point.clone() };
        let bottom = self.read_metric(figure.metric, &other)?;
        let estimate = match figure.metric {
            Metric::Time => self.point(&other)?.over(self.point(&figure.point)?).ratio(),
            _ => Estimate::exact(top.estimate.value / bottom.estimate.value),
        };
        let leans_high = top.leans_high || bottom.leans_high;
        estimate.value.is_finite().then_some(Reading { estimate, leans_high })
    }

    fn read_metric(&self, metric: Metric, name: &PointName) -> Option<Reading> {
        let measured = self.point(name)?;
        let count = match metric {
            // No claim or conclusion rests on an input that the CPU may have learned.
            Metric::Time if measured.point.is_repeated => return None,
            Metric::Time => {
                return Some(Reading {
                    estimate: measured.time,
                    leans_high: measured.leans_high(),
                });
            }
            Metric::PeakBytes => measured.point.counts?.peak_bytes? as f64,
            Metric::Allocations => measured.point.counts?.allocations?,
            Metric::Steps => measured.point.counts?.steps?,
        };
        Some(Reading { estimate: Estimate::exact(count), leans_high: false })
    }

    /// One test in Rust; `None` if its figure is only shown.
    pub fn check(&self, check: &Check) -> Option<Verdict> {
        let threshold = check.threshold?;
        let Some(Reading { estimate, .. }) = self.read(&check.figure) else {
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

    /// A claim's tests in Rust.
    pub fn verdict(&self, claim: &Claim) -> Verdict {
        Verdict::of_all(claim.checks.iter().filter_map(|check| self.check(check)))
    }
}
