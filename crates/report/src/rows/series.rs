//! One contender or program on one workload, whichever kind of run measured it.

use std::rc::Rc;

use countout_results::{Judged, Shift, Style};
use countout_study::{Axis, Complexity, ContenderInfo, Kind, Limit, Outline, WorkloadInfo};

use super::{Quantity, Row, Source};
use crate::line::{Line, code, spans};

/// What a figure covers. One axis never holds both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    /// One call, from parsed input to the answer in memory.
    InProcess,
    /// A whole program, with its start-up, reading and printing.
    WholeProcess,
}

pub(crate) struct Series<'a> {
    pub(crate) study: &'a str,
    pub(crate) workload: &'a WorkloadInfo,
    pub(crate) name: String,
    pub(crate) source: Rc<Source<'a>>,
    /// Absent for a whole process, like the contender.
    pub(crate) outline: Option<&'a Outline>,
    pub(crate) contender: Option<&'a ContenderInfo>,
    /// Present for a judged program.
    pub(crate) judged: Option<&'a Judged>,
    /// The study's own limit, then any larger ones.
    pub(crate) limits: &'a [Limit],
    pub(crate) style: Style,
    /// What the study chose to be shown in, unless some point lacks that.
    pub(crate) usual_quantity: Quantity,
    /// Smallest first.
    pub(crate) rows: Vec<Row>,
}

impl<'a> Series<'a> {
    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.contender.is_some_and(|contender| contender.kind == kind)
    }

    pub(crate) fn scope(&self) -> Scope {
        if self.outline.is_some() { Scope::InProcess } else { Scope::WholeProcess }
    }

    /// Whether it is the one that the study's library uses.
    pub(crate) fn is_default(&self) -> bool {
        self.outline.is_some_and(|study| study.default_contender == self.name)
    }

    /// Whether speedups are over it, unless another is asked for.
    pub(crate) fn is_speedup_base(&self) -> bool {
        self.outline.is_some_and(|study| self.is(study.naive().map_or(Kind::Baseline, |c| c.kind)))
    }

    /// Whether the heap does not show its working memory at that size.
    pub(crate) fn works_on_the_stack(&self, row: &Row) -> bool {
        row.working_bytes == Some(0)
            && self.contender.is_some_and(|c| c.complexity != Complexity::CONSTANT)
    }

    /// The workload's name, unless it is the study's only one and was given none.
    fn named_workload(&self) -> Option<Line> {
        let is_alone = self.outline.is_some_and(|study| study.workloads.len() == 1);
        if is_alone && self.workload.name == "default" {
            None
        } else {
            Some(code(&self.workload.name).into())
        }
    }

    /// `study/workload/contender/size`.
    pub(crate) fn id(&self, size: u64) -> String {
        format!("{}/{}/{}/{size}", self.study, self.workload.name, self.name)
    }

    /// `balloons random`.
    pub(crate) fn case(&self) -> Line {
        spans![self.study, self.named_workload().map(|name| spans![" ", name])]
    }

    /// The study with its problem, and the workload with its summary.
    pub(crate) fn case_in_full(&self) -> Line {
        let inputs = Some(&self.workload.summary).filter(|summary| !summary.is_empty());
        spans![
            title(self.study, self.limits),
            self.named_workload().map(|name| spans![", workload ", name]),
            inputs.map(|words| format!(" ({words})"))
        ]
    }

    /// Whether it is there to beat the others, so that its losses are news.
    pub(crate) fn aims_to_win(&self) -> bool {
        self.is(Kind::Optimized) || self.is(Kind::Challenger)
    }

    /// The name of the variant that built it.
    pub(crate) fn variant(&self) -> Option<&'a str> {
        Some(&self.contender?.rebuilt.as_ref()?.variant)
    }

    pub(crate) fn is_floor(&self) -> bool {
        self.is(Kind::Floor)
    }

    /// Whether it is one of countout's solvers, run beside a judged program.
    pub(crate) fn is_countouts_solver(&self) -> bool {
        self.outline.is_none() && self.judged.is_none()
    }

    pub(crate) fn shares_run_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.source.provenance, other.source.provenance)
    }

    /// From a row of its own to another's, if the two builds took turns.
    pub(crate) fn shift(&self, row: &Row, other: &Self, to: &Row) -> Option<Shift> {
        let ((our_age, ours), (their_age, theirs)) =
            row.readings.as_ref().zip(to.readings.as_ref())?;
        let took_turns = our_age != their_age
            && self.source.provenance.date == other.source.provenance.date
            && (self.study, &self.workload.name, &self.name)
                == (other.study, &other.workload.name, &other.name);
        if took_turns { ours.shift_to(theirs) } else { None }
    }

    pub(crate) fn at(&self, size: u64) -> Option<&Row> {
        self.rows.iter().find(|row| row.size == size)
    }

    /// What it counts as a step, such as `rotations`.
    pub(crate) fn step(&self) -> Option<&'a str> {
        self.contender?.steps.as_deref()
    }

    /// The largest N of the study's own limit.
    pub(crate) fn max_n(&self) -> Option<u64> {
        if self.workload.axis == Axis::N { Some(self.limits.first()?.max_n) } else { None }
    }
}

/// A study's name, with its problem if it has one.
pub(super) fn title(study: &str, limits: &[Limit]) -> String {
    limits.first().map_or(study.into(), |limit| format!("{study} ({})", limit.problem))
}
