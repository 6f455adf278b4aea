//! A comparison as a verdict, for CI.

use anyhow::{Result, bail, ensure};
use countout_results::{CountKind, Footing, Gate, Ruling};

use super::Comparison;
use super::fates::{Loss, Lost, Recount};
use super::moves::Move;
use crate::lists::{AddAll, distinct, list_of};
use crate::text::{listed, one_line};
use crate::units::Unit;

/// What a gate says of a whole comparison.
#[derive(Debug)]
pub struct Decision {
    /// The worst of any point.
    pub ruling: Ruling,
    /// One line that starts with `Passed`, `Failed` or `No verdict`.
    pub sentence: String,
}

impl Comparison<'_> {
    /// It is an error if the gate limits something that cannot be compared at all.
    pub fn decide(&self, gate: &Gate) -> Result<Decision> {
        let decision =
            |ruling, sentence: String| Ok(Decision { ruling, sentence: one_line(&sentence) });
        let failures = self.failures(gate);
        if !failures.is_empty() {
            let is_any_gone =
                self.fates.lost.iter().any(|lost| lost.cause == Loss::Gone && lost.fails(gate));
            let remedy = if is_any_gone {
                " If it was removed or renamed on purpose, add --allow-missing."
            } else {
                ""
            };
            return decision(Ruling::Failed, format!("Failed: {}.{remedy}", failures.join("; ")));
        }
        let mut limits = Vec::new();
        if let Some(allowed) = gate.slower {
            self.expect_times()?;
            limits.push(format!("no time is {}", slower_by(allowed)));
        }
        for &(kind, allowed) in &gate.more {
            self.expect_counts(kind)?;
            limits.push(format!("no point has {}", more_by(kind, allowed)));
        }
        let open = list_of(self.all_times().filter(|time| time.ruling(gate) == Ruling::Undecided));
        let (Some(allowed), [_, ..]) = (gate.slower, &open[..]) else {
            return decision(Ruling::Passed, format!("Passed: {}.", listed(&limits)));
        };
        let remedy = if open.iter().any(|time| time.shift.footing == Footing::Weak) {
            "Measure without --quick or --rounds, on a quiet machine."
        } else {
            "Run again on a quieter machine, or allow more."
        };
        let which =
            named(open.iter().map(|time| &*time.label), &format!("is {}", slower_by(allowed)));
        let which = which.unwrap_or_default();
        decision(
            Ruling::Undecided,
            format!("No verdict: the run cannot tell whether {which}. {remedy}"),
        )
    }

    /// A clause for each kind of failure.
    fn failures(&self, gate: &Gate) -> Vec<String> {
        let mut clauses = Vec::new();
        let slower = self.all_times().filter(|time| time.ruling(gate) == Ruling::Failed);
        let words = format!("is {}", slower_by(gate.slower.unwrap_or(0.0)));
        clauses.add_all(named(slower.map(|time| &*time.label), &words));
        for &(kind, allowed) in &gate.more {
            let more =
                self.fates.counts.iter().filter(|count| count.kind == kind && count.fails(gate));
            clauses.add_all(named(
                more.map(|count| &*count.label),
                &format!("has {}", more_by(kind, allowed)),
            ));
        }
        let lost = list_of(self.fates.lost.iter().filter(|lost| lost.fails(gate)));
        for cause in distinct(lost.iter().map(|lost| lost.cause)) {
            let those = lost.iter().filter(|lost| lost.cause == cause);
            clauses.add_all(named(those.map(|lost| &*lost.label), &cause.words()));
        }
        distinct(clauses)
    }

    pub(super) fn expect_times(&self) -> Result<()> {
        ensure!(
            self.all_times().next().is_some(),
            "no time can be compared: the runs have none in common, are of different machines, or one has best-sample times"
        );
        Ok(())
    }

    fn expect_counts(&self, kind: CountKind) -> Result<()> {
        if self.fates.counts.iter().any(|count| count.kind == kind) {
            return Ok(());
        }
        let remedy = match kind {
            CountKind::Memory | CountKind::Allocations => {
                "declare countout::CountingAllocator in the bench"
            }
            CountKind::Steps => "give a contender .steps(…)",
            _ => "measure with --instructions",
        };
        bail!("no point has a count of {} in both runs; {remedy}, on both sides", kind.name())
    }
}

impl Move {
    pub(super) fn ruling(&self, gate: &Gate) -> Ruling {
        gate.slower.map_or(Ruling::Passed, |allowed| self.shift.ruling(allowed))
    }
}

impl Recount {
    pub(super) fn fails(&self, gate: &Gate) -> bool {
        // 105 is no more than 5% above 100, whatever rounding makes of it.
        self.has_moved()
            && gate
                .limit_of(self.kind)
                .is_some_and(|allowed| self.new > self.old * (1.0 + allowed + 1e-12))
    }
}

impl Lost {
    pub(super) fn fails(&self, gate: &Gate) -> bool {
        match self.cause {
            Loss::Gone => gate.is_set() && !gate.allows_missing,
            Loss::NoCount(kind) => gate.limit_of(kind).is_some(),
            _ => gate.is_set(),
        }
    }
}

/// `a/b/c/10 (and 2 more) is gone`. `None` without a point.
fn named<'a>(mut points: impl Iterator<Item = &'a str>, predicate: &str) -> Option<String> {
    let first = points.next()?;
    Some(match points.count() {
        0 => format!("{first} {predicate}"),
        more => format!("{first} (and {more} more) {predicate}"),
    })
}

fn slower_by(allowed: f64) -> String {
    format!("slower by more than {}%", Unit::Number.exact(allowed * 100.0))
}

fn more_by(kind: CountKind, allowed: f64) -> String {
    if allowed == 0.0 {
        return format!("more {}", kind.name());
    }
    format!("over {}% more {}", Unit::Number.exact(allowed * 100.0), kind.name())
}
