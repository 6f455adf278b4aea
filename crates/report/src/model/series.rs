//! One contender or program on one workload, whichever kind of run measured it.

use std::rc::Rc;

use countout_results::{Allowance, Estimate, Judged, JudgedPoint, Point, Program, Style, Summary};
use countout_study::{Axis, Complexity, ContenderInfo, Kind, Limit, Outcome, WorkloadInfo};

use super::Source;

/// What a figure covers. One axis never holds both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    /// One call, from parsed input to the answer in memory.
    InProcess,
    /// A whole program, with its start-up, reading and printing.
    WholeProcess,
}

pub(crate) struct Series<'a> {
    pub(crate) study: &'a str,
    pub(crate) workload: &'a WorkloadInfo,
    /// What its size is called, such as `N`.
    pub(crate) size_name: &'a str,
    pub(crate) name: String,
    pub(crate) language: &'a str,
    pub(crate) scope: Scope,
    pub(crate) source: Rc<Source<'a>>,
    /// Absent for a whole process.
    pub(crate) contender: Option<&'a ContenderInfo>,
    /// Whether it is the one that the study's library uses.
    pub(crate) is_default: bool,
    /// The study's own limit, then any larger ones.
    pub(crate) limits: &'a [Limit],
    /// Present for a judged program.
    pub(crate) allowed: Option<Allowance>,
    pub(crate) style: Style,
    /// Smallest first.
    pub(crate) samples: Vec<Sample>,
}

/// All that is known of a series at one size.
#[derive(Debug, Default)]
pub(crate) struct Sample {
    pub(crate) size: u64,
    pub(crate) n: Option<u64>,
    pub(crate) k: Option<u64>,
    pub(crate) status: Status,
    pub(crate) time: Option<Estimate>,
    pub(crate) rounds: usize,
    /// Heap bytes of a call, or resident bytes of a process.
    pub(crate) peak_bytes: Option<u64>,
    /// The part of the peak that counts: for a process, what lies above its idle size.
    pub(crate) memory: Option<u64>,
    pub(crate) allocations: Option<u64>,
    pub(crate) steps: Option<u64>,
    pub(crate) is_long_call: bool,
    pub(crate) is_mostly_overhead: bool,
    pub(crate) is_unreliable_floor: bool,
    pub(crate) works_on_the_stack: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    #[default]
    Measured,
    /// Over the time budget.
    Skipped,
    Failed(Outcome),
}

impl<'a> Series<'a> {
    pub(super) fn of_study(summary: &Summary<'a>, source: &Rc<Source<'a>>) -> Vec<Self> {
        let study = &summary.run.study;
        let series = |workload: &'a WorkloadInfo, contender: &'a ContenderInfo| {
            let points = summary.run.points.iter().filter(|point| {
                point.name.workload == workload.name && point.name.contender == contender.name
            });
            Self {
                study: &study.name,
                workload,
                size_name: summary.run.size_name.as_deref().unwrap_or(workload.axis.letter()),
                name: contender.name.clone(),
                language: "rust",
                scope: Scope::InProcess,
                source: source.clone(),
                contender: Some(contender),
                is_default: contender.name == study.default_contender,
                limits: &study.limits,
                allowed: None,
                style: summary.style(&contender.name),
                samples: by_size(points.map(|point| Sample::of_call(summary, point))),
            }
        };
        let all = (study.workloads.iter())
            .flat_map(|workload| study.contenders.iter().map(move |c| series(workload, c)));
        all.filter(|series| !series.samples.is_empty()).collect()
    }

    /// The judged program's, then those of countout's solvers that were run beside it.
    pub(super) fn of_program(judged: &'a Judged, source: &Rc<Source<'a>>) -> Vec<Self> {
        let series = |program: &Program, workload: &'a WorkloadInfo| {
            let points = program.points.iter().filter(|point| point.workload == workload.name);
            let sample = |point| Sample::of_process(point, workload.axis, program.idle_bytes);
            Self {
                study: &judged.study,
                workload,
                size_name: workload.axis.letter(),
                name: program.name.clone(),
                language: &judged.language,
                scope: Scope::WholeProcess,
                source: source.clone(),
                contender: None,
                is_default: false,
                limits: std::slice::from_ref(&judged.limit),
                allowed: Some(judged.allowed),
                style: program.style,
                samples: by_size(points.map(sample)),
            }
        };
        let beside = Rc::new(source.beside());
        let mut all = Vec::new();
        for workload in &judged.workloads {
            all.push(series(&judged.program, workload));
            all.extend(judged.beside.iter().map(|ours| Self {
                // The bare name means the in-process figures.
                name: format!("rust-{}", ours.name),
                language: "rust",
                source: beside.clone(),
                allowed: None,
                ..series(ours, workload)
            }));
        }
        all
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.contender.is_some_and(|contender| contender.kind == kind)
    }

    /// Whether it is from a study of the user's own functions.
    pub(crate) fn is_own(&self) -> bool {
        self.limits.is_empty()
    }

    pub(crate) fn is_floor(&self) -> bool {
        self.is(Kind::Floor)
    }

    /// Whether it is one of countout's solvers, run beside a judged program.
    pub(crate) fn is_beside(&self) -> bool {
        self.scope == Scope::WholeProcess && self.allowed.is_none()
    }

    pub(crate) fn shares_run_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.source.provenance, other.source.provenance)
    }

    pub(crate) fn at(&self, size: u64) -> Option<&Sample> {
        self.samples.iter().find(|sample| sample.size == size)
    }

    /// What it counts as a step, such as `rotations`.
    pub(crate) fn step(&self) -> Option<&'a str> {
        self.contender?.steps.as_deref()
    }

    /// The largest N of the study's own limit.
    pub(crate) fn max_n(&self) -> Option<u64> {
        self.limits.first().map(|limit| limit.max_n).filter(|_| self.workload.axis == Axis::N)
    }
}

impl Sample {
    fn of_call(summary: &Summary<'_>, point: &Point) -> Self {
        let (size, n, k) = (point.name.size, Some(point.shape.n), point.shape.k);
        let Some(measured) = summary.point(&point.name) else {
            return Self { size, n, k, status: Status::Skipped, ..Self::default() };
        };
        let peak_bytes = point.counts.map(|counts| counts.peak_bytes);
        Self {
            size,
            n,
            k,
            status: Status::Measured,
            time: Some(measured.time),
            rounds: point.rounds.len(),
            peak_bytes,
            memory: peak_bytes,
            allocations: point.counts.map(|counts| counts.allocations),
            steps: point.counts.and_then(|counts| counts.steps),
            is_long_call: measured.leans_high(),
            is_mostly_overhead: measured.is_mostly_overhead(),
            is_unreliable_floor: summary.is_unreliable_floor(measured),
            works_on_the_stack: measured.contender.complexity != Complexity::CONSTANT
                && !summary.run.is_own()
                && point.counts.is_some_and(|counts| counts.working_bytes() == 0),
        }
    }

    pub(super) fn of_process(point: &JudgedPoint, axis: Axis, idle_bytes: u64) -> Self {
        Self {
            size: point.size,
            n: (axis == Axis::N).then_some(point.size),
            k: (axis == Axis::K).then_some(point.size),
            status: match point.outcome {
                Outcome::Accepted => Status::Measured,
                outcome => Status::Failed(outcome),
            },
            time: point.time(),
            rounds: point.elapsed_ns.len(),
            peak_bytes: point.median_peak(),
            memory: point.extra_bytes(idle_bytes).filter(|_| idle_bytes > 0),
            ..Self::default()
        }
    }
}

impl Status {
    /// A judged program's verdict on one input.
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Failed(outcome) => outcome,
            _ => Outcome::Accepted,
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Skipped => "skipped",
            Self::Failed(outcome) => outcome.words(),
        }
    }
}

fn by_size(samples: impl Iterator<Item = Sample>) -> Vec<Sample> {
    let mut samples: Vec<Sample> = samples.collect();
    samples.sort_by_key(|sample| sample.size);
    samples
}
