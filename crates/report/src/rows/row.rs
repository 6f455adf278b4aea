//! One row of the table: a contender or a program on one workload at one size.

use countout_results::{
    Age, BARE_LOOP_NS, Estimate, JudgedPoint, NoTime, Point, Readings, Run, Timing, sort_with,
};
use countout_results::{Executed, NoCount};
use countout_study::{Axis, Complexity, ContenderInfo, Outcome, WorkloadInfo};

use crate::units::Unit;

/// A call this long cannot dodge a machine's slow phases.
const LONG_CALL_NS: f64 = 1e9;
/// A constant-time call this short is mostly the cost of making a call.
const BARE_CALL_NS: f64 = 20.0;

#[derive(Debug, Default)]
pub(crate) struct Row {
    pub(crate) size: u64,
    pub(crate) n: Option<u64>,
    pub(crate) k: Option<u64>,
    /// The bytes, items, queries or elements that a call handles.
    pub(crate) handled: Option<f64>,
    pub(crate) status: Status,
    pub(crate) timing: Option<Timing>,
    /// Under `--against`, its turns as the other build's are paired with them.
    pub(crate) readings: Option<(Age, Readings)>,
    /// In place of a time.
    pub(crate) upper_bound_ns: Option<f64>,
    pub(crate) no_time: Option<NoTime>,
    pub(crate) first_call_ns: Option<u64>,
    pub(crate) prints: bool,
    pub(crate) has_one_answer: bool,
    /// Heap bytes of a call, or resident bytes of a process.
    pub(crate) peak_bytes: Option<u64>,
    /// The part of the peak that counts: for a process, what lies above its idle size.
    pub(crate) memory: Option<u64>,
    /// What a call's answer holds, or the structure that it builds.
    pub(crate) answer_bytes: Option<u64>,
    pub(crate) allocations: Option<f64>,
    pub(crate) steps: Option<f64>,
    pub(crate) executed: Option<Executed>,
    pub(crate) no_count: Option<NoCount>,
    pub(crate) is_unchecked: bool,
    pub(crate) is_long_call: bool,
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

impl Row {
    pub(crate) fn time(&self) -> Option<Estimate> {
        Some(self.timing.as_ref()?.time)
    }

    /// Those of a call, on average.
    pub(crate) fn page_faults(&self) -> Option<f64> {
        self.timing.as_ref()?.page_faults
    }

    pub(crate) fn has_page_faults(&self) -> bool {
        self.timing.as_ref().is_some_and(|timing| timing.has_page_faults)
    }

    pub(super) fn by_size(mut rows: Vec<Self>) -> Vec<Self> {
        sort_with(&mut rows, |a, b| a.size.cmp(&b.size));
        rows
    }

    /// `under 90 ns`, rounded up to two digits.
    pub(crate) fn upper_bound(&self) -> Option<String> {
        Some(format!("under {}", Unit::Time.roughly(self.upper_bound_ns?, f64::ceil)))
    }

    pub(super) fn of_call(
        run: &Run,
        workload: &WorkloadInfo,
        contender: &ContenderInfo,
        point: &Point,
        timing: Option<Timing>,
    ) -> Self {
        let known = Self {
            size: point.name.size,
            n: Some(point.shape.n),
            k: point.shape.k,
            handled: match point.early_answer {
                Some(_) => None,
                None => point.handled.or(Some(point.shape.n as f64)),
            },
            readings: run
                .settings
                .age
                .and_then(|age| Some((age, Readings::of(&point.turns, &run.settings)?))),
            no_time: point.no_time,
            first_call_ns: point.first_call_ns,
            prints: point.prints,
            executed: point.counts.and_then(|counts| counts.executed),
            no_count: point.no_count,
            has_one_answer: point.has_one_answer,
            ..Self::default()
        };
        let Some(timing) = timing else {
            let status = match point.no_time {
                Some(NoTime::ShortSamples) => Status::UpperBound,
                Some(NoTime::OptimizedAway) => Status::OptimizedAway,
                Some(NoTime::Slowing) => Status::Slowing,
                _ => Status::Skipped,
            };
            return Self { status, upper_bound_ns: run.upper_bound_ns(point), ..known };
        };
        let counts = point.counts.unwrap_or_default();
        let overhead_ns =
            if contender.complexity == Complexity::CONSTANT { BARE_CALL_NS } else { BARE_LOOP_NS };
        let counts_elements = matches!(workload.axis, Axis::N | Axis::K);
        Self {
            peak_bytes: counts.peak_bytes,
            memory: counts.peak_bytes,
            answer_bytes: counts.answer_bytes,
            working_bytes: if counts_elements { counts.working_bytes() } else { None },
            allocations: counts.allocations,
            steps: counts.steps,
            is_unchecked: point.unchecked,
            is_long_call: timing.time.value >= LONG_CALL_NS,
            is_mostly_overhead: timing.time.value < overhead_ns,
            is_repeated: point.is_repeated,
            early_answer: point.early_answer.clone(),
            timing: Some(timing),
            ..known
        }
    }

    pub(super) fn of_process(point: &JudgedPoint, axis: &Axis, idle_bytes: u64) -> Self {
        let (n, k) = match axis {
            Axis::N => (Some(point.size), None),
            Axis::K => (None, Some(point.size)),
            _ => (None, None),
        };
        Self {
            size: point.size,
            n,
            k,
            handled: n.map(|n| n as f64),
            status: match point.outcome {
                Outcome::Accepted => Status::Measured,
                outcome => Status::Failed(outcome),
            },
            timing: point.timing(),
            peak_bytes: point.median_peak(),
            memory: if idle_bytes > 0 { point.extra_bytes(idle_bytes) } else { None },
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
