//! One contender or program on one workload, whichever kind of run measured it.

use std::collections::BTreeMap;
use std::rc::Rc;

use countout_results::{
    Estimate, Judged, JudgedPoint, NoTime, Point, Program, Run, Style, Summary,
};
use countout_study::{Axis, Complexity, ContenderInfo, Kind, Limit, Outcome, WorkloadInfo};

use super::Source;
use crate::line::{Line, code, spans};
use crate::units::Unit;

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
    pub(crate) name: String,
    pub(crate) source: Rc<Source<'a>>,
    /// Absent for a whole process, like the next two.
    pub(crate) run: Option<&'a Run>,
    pub(super) summary: Option<Rc<Summary<'a>>>,
    pub(crate) contender: Option<&'a ContenderInfo>,
    /// Present for a judged program.
    pub(crate) judged: Option<&'a Judged>,
    /// The study's own limit, then any larger ones.
    pub(crate) limits: &'a [Limit],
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
    /// The bytes, items, queries or elements that a call handles.
    pub(crate) handled: Option<f64>,
    pub(crate) status: Status,
    pub(crate) time: Option<Estimate>,
    /// In place of a time.
    pub(crate) upper_bound_ns: Option<f64>,
    pub(crate) no_time: Option<NoTime>,
    pub(crate) first_call_ns: Option<u64>,
    pub(crate) prints: bool,
    pub(crate) has_one_answer: bool,
    pub(crate) rounds: usize,
    /// Heap bytes of a call, or resident bytes of a process.
    pub(crate) peak_bytes: Option<u64>,
    /// The part of the peak that counts: for a process, what lies above its idle size.
    pub(crate) memory: Option<u64>,
    /// What a call's answer holds, or the structure that it builds.
    pub(crate) answer_bytes: Option<u64>,
    pub(crate) allocations: Option<f64>,
    pub(crate) steps: Option<f64>,
    pub(crate) page_faults: Option<f64>,
    pub(crate) is_unchecked: bool,
    pub(crate) is_long_call: bool,
    pub(crate) has_page_faults: bool,
    pub(crate) is_mostly_overhead: bool,
    pub(crate) is_unreliable_floor: bool,
    /// Whether the CPU met one input again and again, and so may have learned it.
    pub(crate) is_repeated: bool,
    /// How its answer begins, if its time does not grow with what it handles.
    pub(crate) early_answer: Option<String>,
    /// The peak beyond the input and the answer, where the size is a number of elements.
    pub(crate) working_bytes: Option<u64>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    #[default]
    Measured,
    /// Over the time budget.
    Skipped,
    UpperBound,
    OptimizedAway,
    Slowing,
    Failed(Outcome),
}

impl<'a> Series<'a> {
    pub(super) fn of_study(summary: &Rc<Summary<'a>>, source: &Rc<Source<'a>>) -> Vec<Self> {
        let study = &summary.run.study;
        let mut by_series: BTreeMap<[&str; 2], Vec<&Point>> = BTreeMap::new();
        for point in &summary.run.points {
            by_series.entry([&point.name.workload, &point.name.contender]).or_default().push(point);
        }
        let series = |workload: &'a WorkloadInfo, contender: &'a ContenderInfo| {
            let points = by_series.get(&[&*workload.name, &*contender.name]).into_iter().flatten();
            Self {
                study: &study.name,
                workload,
                name: contender.name.clone(),
                run: Some(summary.run),
                summary: Some(summary.clone()),
                source: source.clone(),
                contender: Some(contender),
                limits: &study.limits,
                judged: None,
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
                name: program.name.clone(),
                run: None,
                summary: None,
                source: source.clone(),
                contender: None,
                limits: std::slice::from_ref(&judged.limit),
                judged: Some(judged),
                style: program.style,
                samples: by_size(points.map(sample)),
            }
        };
        let of_solvers = Rc::new(source.of_solvers());
        let mut all = Vec::new();
        for workload in &judged.workloads {
            all.push(series(&judged.program, workload));
            all.extend(judged.beside.iter().map(|ours| Self {
                // The bare name means the in-process figures.
                name: format!("rust-{}", ours.name),
                source: of_solvers.clone(),
                judged: None,
                ..series(ours, workload)
            }));
        }
        all
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.contender.is_some_and(|contender| contender.kind == kind)
    }

    pub(crate) fn scope(&self) -> Scope {
        if self.run.is_some() { Scope::InProcess } else { Scope::WholeProcess }
    }

    /// Whether it is the one that the study's library uses.
    pub(crate) fn is_default(&self) -> bool {
        self.run.is_some_and(|run| run.study.default_contender == self.name)
    }

    /// Whether speedups are over it, unless another is asked for.
    pub(crate) fn is_speedup_base(&self) -> bool {
        self.run.is_some_and(|run| self.is(run.study.naive().map_or(Kind::Baseline, |c| c.kind)))
    }

    /// Whether the heap does not show its working memory at that size.
    pub(crate) fn works_on_the_stack(&self, sample: &Sample) -> bool {
        sample.working_bytes == Some(0)
            && self.contender.is_some_and(|c| c.complexity != Complexity::CONSTANT)
    }

    /// The workload's name, unless it is the study's only one and was given none.
    fn named_workload(&self) -> Option<Line> {
        let is_alone = self.run.is_some_and(|run| run.study.workloads.len() == 1);
        (!is_alone || self.workload.name != "default").then(|| code(&self.workload.name).into())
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

    pub(crate) fn is_floor(&self) -> bool {
        self.is(Kind::Floor)
    }

    /// Whether it is one of countout's solvers, run beside a judged program.
    pub(crate) fn is_countouts_solver(&self) -> bool {
        self.run.is_none() && self.judged.is_none()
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
    /// `under 90 ns`, rounded up to two digits.
    pub(crate) fn upper_bound(&self) -> Option<String> {
        Some(format!("under {}", Unit::Time.roughly(self.upper_bound_ns?, f64::ceil)))
    }

    fn of_call(summary: &Summary<'_>, point: &Point) -> Self {
        let (size, n, k) = (point.name.size, Some(point.shape.n), point.shape.k);
        let Point { no_time, first_call_ns, prints, has_one_answer, .. } = *point;
        let handled = match point.early_answer {
            Some(_) => None,
            None => point.handled.or(Some(point.shape.n as f64)),
        };
        let known = Self {
            size,
            n,
            k,
            handled,
            no_time,
            first_call_ns,
            prints,
            has_one_answer,
            ..Self::default()
        };
        let Some(measured) = summary.point(&point.name) else {
            let status = match no_time {
                Some(NoTime::ShortSamples) => Status::UpperBound,
                Some(NoTime::OptimizedAway) => Status::OptimizedAway,
                Some(NoTime::Slowing) => Status::Slowing,
                _ => Status::Skipped,
            };
            return Self { status, upper_bound_ns: summary.upper_bound_ns(point), ..known };
        };
        let counts = point.counts.unwrap_or_default();
        let peak_bytes = counts.peak_bytes;
        Self {
            status: Status::Measured,
            time: Some(measured.time),
            rounds: measured.rounds(),
            peak_bytes,
            memory: peak_bytes,
            answer_bytes: counts.answer_bytes,
            allocations: counts.allocations,
            steps: counts.steps,
            page_faults: measured.page_faults(),
            is_unchecked: point.unchecked,
            is_long_call: measured.leans_high(),
            has_page_faults: measured.includes_page_faults(),
            is_mostly_overhead: measured.is_mostly_overhead(),
            is_unreliable_floor: summary.is_unreliable_floor(measured),
            is_repeated: point.is_repeated,
            early_answer: point.early_answer.clone(),
            working_bytes: counts.working_bytes().filter(|_| summary.run.size_name.is_none()),
            ..known
        }
    }

    fn of_process(point: &JudgedPoint, axis: Axis, idle_bytes: u64) -> Self {
        Self {
            size: point.size,
            n: (axis == Axis::N).then_some(point.size),
            k: (axis == Axis::K).then_some(point.size),
            handled: (axis == Axis::N).then_some(point.size as f64),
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
            Self::UpperBound => "upper bound",
            Self::OptimizedAway => "probably optimized away",
            Self::Slowing => "gets slower",
            Self::Failed(outcome) => outcome.words(),
        }
    }
}

/// A study's name, with its problem if it has one.
pub(super) fn title(study: &str, limits: &[Limit]) -> String {
    limits.first().map_or(study.into(), |limit| format!("{study} ({})", limit.problem))
}

fn by_size(samples: impl Iterator<Item = Sample>) -> Vec<Sample> {
    let mut samples: Vec<Sample> = samples.collect();
    samples.sort_by_key(|sample| sample.size);
    samples
}
