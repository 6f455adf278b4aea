//! What became of each point of a study's old run.

use std::collections::HashMap;

use countout_results::{CountKind, Estimate, Footing, LEARNED_NS, NoTime, Point, Shift};

use super::moves::Move;
use crate::lists::AddAll;
use crate::rows::{Row, Series, Status, StudyRun, Value};
use crate::text::one_line;
use crate::units::Unit;

const EXECUTED_TOLERANCE: f64 = 0.001;

/// A point that had a figure, and now has none that compares.
pub(super) struct Lost {
    pub(super) label: String,
    pub(super) cause: Loss,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Loss {
    /// It was removed or renamed.
    Gone,
    OtherInput,
    OtherAnswers,
    NoTime(Option<NoTime>),
    NoCount(CountKind),
}

/// One count of one point, in both runs.
pub(super) struct Recount {
    pub(super) label: String,
    pub(super) kind: CountKind,
    pub(super) old: f64,
    pub(super) new: f64,
}

#[derive(Default)]
pub(super) struct Fates {
    pub(super) times: Vec<Move>,
    pub(super) counts: Vec<Recount>,
    pub(super) lost: Vec<Lost>,
    /// The points that have a figure only in the new run.
    pub(super) added: usize,
}

/// A point as its run file has it, and as a row.
#[derive(Clone, Copy)]
struct Found<'a> {
    series: &'a Series<'a>,
    row: &'a Row,
    point: &'a Point,
    /// The witness' time at its run's calmest.
    calm_ns: Option<u64>,
}

impl Fates {
    /// Of a study that the new side lacks.
    pub(super) fn add_gone(&mut self, old: &StudyRun<'_>) {
        for series in &old.series {
            let rows = series.rows.iter().filter(|row| has_figure(row));
            self.lost.add_all(
                rows.map(|row| Lost { label: one_line(&series.id(row.size)), cause: Loss::Gone }),
            );
        }
    }

    /// Returns whether the two share a point.
    pub(super) fn add_study<'a>(&mut self, old: &'a StudyRun<'a>, new: &'a StudyRun<'a>) -> bool {
        let mut later =
            HashMap::<_, _>::from_iter(points(new).map(|found| (&found.point.name, found)));
        let mut shares_a_point = false;
        for before in points(old).filter(|found| has_figure(found.row)) {
            let after = later.remove(&before.point.name);
            let label = one_line(&before.series.id(before.row.size));
            let has_other_input = new.outline().workloads.iter().any(|workload| {
                workload.name == before.series.workload.name
                    && workload.fixed.as_ref().map(|input| input.crc32)
                        != before.series.workload.fixed.as_ref().map(|input| input.crc32)
            });
            shares_a_point |= after.is_some() || has_other_input;
            let losses = match after {
                _ if has_other_input => vec![Loss::OtherInput],
                Some(after) => self.add_point(&label, before, after),
                None => vec![Loss::Gone],
            };
            self.lost.add_all(losses.into_iter().map(|cause| Lost { label: label.clone(), cause }));
        }
        self.added += later.values().filter(|found| has_figure(found.row)).count();
        shares_a_point
    }

    fn add_point(&mut self, label: &str, old: Found<'_>, new: Found<'_>) -> Vec<Loss> {
        let [before, after] = [old, new].map(|found| &found.series.source);
        if before.method != after.method {
            return Vec::new();
        }
        // Another seed gives other inputs, and so other answers and counts.
        let has_same_inputs =
            before.provenance.seed == after.provenance.seed || !old.series.workload.random;
        let digests = old.point.digest.zip(new.point.digest);
        if has_same_inputs && digests.is_some_and(|(old, new)| old != new) {
            return vec![Loss::OtherAnswers];
        }
        if before.shares_machine_with(after) {
            match time_move(label, old, new) {
                Ok(time) => self.times.add_all(time),
                Err(loss) => return vec![loss],
            }
        }
        if !has_same_inputs {
            return Vec::new();
        }
        let mut losses = Vec::new();
        for kind in CountKind::ALL {
            match old.point.count_beside(new.point, kind) {
                [Some(old), Some(new)] => {
                    self.counts.push(Recount { label: label.into(), kind, old, new })
                }
                [Some(_), None] => losses.push(Loss::NoCount(kind)),
                [None, _] => {}
            }
        }
        losses
    }
}

fn points<'a>(run: &'a StudyRun<'a>) -> impl Iterator<Item = Found<'a>> {
    run.file.points.iter().filter_map(|point| {
        let series = run.find(&point.name.workload, &point.name.contender)?;
        let calm_ns = run.file.settings.calm_witness_ns;
        Some(Found { series, row: series.at(point.name.size)?, point, calm_ns })
    })
}

/// A bound is one, and so is being no slower than an empty call.
fn has_figure(row: &Row) -> bool {
    matches!(row.status, Status::Measured | Status::UpperBound | Status::OptimizedAway)
}

/// `None` for a call that was and is as quick as an empty one.
fn time_move(label: &str, old: Found<'_>, new: Found<'_>) -> Result<Option<Move>, Loss> {
    let lost = Loss::NoTime(new.row.no_time);
    match [old.row.status, new.row.status] {
        [Status::OptimizedAway, Status::OptimizedAway] => return Ok(None),
        [_, Status::Measured | Status::UpperBound] => {}
        _ => return Err(lost),
    }
    let before = reach(old.row).ok_or(lost)?;
    let after = reach(new.row).ok_or(lost)?;
    let are_times = old.row.timing.is_some() && new.row.timing.is_some();
    let label = label.into();
    // A call of about 3 µs may have its input repeated in one run, and forgotten in the other.
    let are_timed_alike = old.row.is_repeated == new.row.is_repeated;
    if are_timed_alike && let Some(shift) = old.series.shift(old.row, new.series, new.row) {
        // The pairs give the ratio more surely than either time, so the old one is made to agree with it.
        let agreeing = before.scaled(after.value / shift.ratio.value / before.value);
        let old = if are_times { agreeing } else { before };
        return Ok(Some(Move { label, old, new: after, shift, are_times, are_timed_alike }));
    }
    let ratio = match [old, new].map(|found| Value::time_at(found.series, found.row.size)) {
        _ if !are_timed_alike => {
            widest_ratio(if_forgotten(before, old.row), if_forgotten(after, new.row))
        }
        [Some(old), Some(new)] => old.over(new).estimate,
        _ => widest_ratio(before, after),
    };
    let ratio = allowing_for_the_machine(ratio, old, new);
    let are_fit = [old, new].iter().all(|found| found.series.source.is_steady());
    let shift = Shift { ratio, footing: if are_fit { Footing::Firm } else { Footing::Weak } };
    Ok(Some(Move { label, old: before, new: after, shift, are_times, are_timed_alike }))
}

/// A host may be slower for a whole run, which only the witness shows. Code may feel all of that or none.
fn allowing_for_the_machine(ratio: Estimate, old: Found<'_>, new: Found<'_>) -> Estimate {
    let Some((old_ns, new_ns)) = old.calm_ns.zip(new.calm_ns) else { return ratio };
    let slowdown = new_ns as f64 / old_ns as f64;
    Estimate { lo: ratio.lo / slowdown.max(1.0), hi: ratio.hi / slowdown.min(1.0), ..ratio }
}

/// The new time over the old, wherever in their bands the two lie.
fn widest_ratio(old: Estimate, new: Estimate) -> Estimate {
    Estimate { value: new.value / old.value, lo: new.lo / old.hi, hi: new.hi / old.lo }
}

/// A row's time, with a band that reaches what it may be on an input that the CPU does not know.
fn if_forgotten(time: Estimate, row: &Row) -> Estimate {
    if row.is_repeated { Estimate { hi: time.hi + LEARNED_NS, ..time } } else { time }
}

/// A time, or where there is only a bound, all that it may be.
fn reach(row: &Row) -> Option<Estimate> {
    const CYCLE_NS: f64 = 0.2;
    let bound = match row.status {
        Status::OptimizedAway => Some(countout_results::BARE_LOOP_NS),
        _ => row.upper_bound_ns,
    };
    row.time().or(bound.map(|ns| Estimate { value: ns, lo: CYCLE_NS.min(ns), hi: ns }))
}

impl Loss {
    /// Follows a point's name.
    pub(super) fn words(self) -> String {
        match self {
            Self::Gone => "is gone".into(),
            Self::OtherInput => "has another input".into(),
            Self::OtherAnswers => "gives other answers".into(),
            Self::NoTime(Some(NoTime::SlowInput)) => {
                "has an input that is now too slow to make".into()
            }
            Self::NoTime(Some(NoTime::OutOfMemory)) => "now runs out of memory".into(),
            Self::NoTime(Some(NoTime::OptimizedAway)) => "is now probably optimized away".into(),
            Self::NoTime(Some(NoTime::Slowing)) => "now gets slower from call to call".into(),
            Self::NoTime(_) => "is now too slow to measure".into(),
            Self::NoCount(kind) => format!("no longer has a count of {}", kind.name()),
        }
    }
}

impl Recount {
    pub(super) fn has_moved(&self) -> bool {
        // Two runs of the same code execute slightly other instructions, as in the allocator.
        let tolerance = if self.kind.is_executed() { EXECUTED_TOLERANCE } else { 0.0 };
        (self.new - self.old).abs() > tolerance * self.old
    }

    /// The old figure and the new, with as many digits as tell them apart.
    pub(super) fn figures(&self) -> [String; 2] {
        let unit = if self.kind == CountKind::Memory { Unit::Bytes } else { Unit::Count };
        let [old, new] = [self.old, self.new].map(|count| unit.exact(count));
        let suffix = unit.prefix(1.0).1;
        if old == new {
            [self.old, self.new].map(|count| format!("{count}{suffix}"))
        } else {
            [old, new]
        }
    }
}
