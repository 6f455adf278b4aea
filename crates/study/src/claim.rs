//! Claims as data, so that a verdict is computed from a run and never typed in.

/// Something that an article says, with the tests that decide it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Claim {
    /// Part of the claim's anchor; keep it stable.
    pub id: String,
    /// The claim in one sentence.
    pub statement: String,
    /// How to read the figures. It must hold whatever they turn out to be.
    pub note: String,
    /// Tests on the Rust contenders.
    pub checks: Vec<Check>,
    /// Tests on judged programs.
    pub judged: Vec<JudgedCheck>,
}

/// One test of a claim.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Check {
    /// What the claim requires, in words.
    pub requires: String,
    /// The figure to look at.
    pub figure: Figure,
    /// Where it must lie. Without one, the figure is only shown.
    pub threshold: Option<Threshold>,
}

/// A metric of one point, or its ratio to another contender's on the same input.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Figure {
    /// What is read.
    pub metric: Metric,
    /// Where it is read.
    pub point: PointName,
    /// The contender to divide by.
    pub over: Option<String>,
}

/// One contender on one workload at one size.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PointName {
    /// The workload's name.
    pub workload: String,
    /// The contender's name.
    pub contender: String,
    /// N, or K where the workload sweeps K.
    pub size: u64,
}

/// What is recorded of a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Metric {
    /// Nanoseconds per input.
    Time,
    /// The most heap bytes held at once, the answer included.
    PeakBytes,
    /// Calls that allocate or reallocate.
    Allocations,
    /// The contender's own steps.
    Steps,
}

/// The side of a value on which a figure must lie.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Threshold {
    /// Strictly above.
    Above(f64),
    /// Strictly below.
    Below(f64),
}

/// A test of a claim on a program that `countout judge` ran.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JudgedCheck {
    /// The name that the program was judged under.
    pub program: String,
    /// The workload to look at.
    pub workload: String,
    /// The outcome that the claim requires there.
    pub requires: Outcome,
}

/// What the judge says of a program, mildest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Outcome {
    /// Right, and within the limits.
    Accepted,
    /// Used too much memory.
    MemoryLimit,
    /// Took too long.
    TimeLimit,
    /// Crashed or exited with a failure status.
    RuntimeError,
    /// Printed something other than the answer.
    WrongAnswer,
}

impl Outcome {
    /// The verdict as the judge prints it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::MemoryLimit => "memory limit",
            Self::TimeLimit => "time limit",
            Self::RuntimeError => "runtime error",
            Self::WrongAnswer => "wrong answer",
        }
    }
}

impl Claim {
    /// A claim with no tests yet.
    pub fn new(id: &str, statement: &str, note: &str) -> Self {
        let id = id.into();
        let statement = statement.into();
        let note = note.into();
        Self { id, statement, note, checks: Vec::new(), judged: Vec::new() }
    }

    /// Adds a test on the Rust contenders.
    pub fn check(mut self, requires: &str, figure: Figure, threshold: Threshold) -> Self {
        self.checks.push(Check { requires: requires.into(), figure, threshold: Some(threshold) });
        self
    }

    /// Adds a figure that is shown with the claim but does not decide it.
    pub fn show(mut self, label: &str, figure: Figure) -> Self {
        self.checks.push(Check { requires: label.into(), figure, threshold: None });
        self
    }

    /// Adds a test on a judged program.
    pub fn judged(mut self, program: &str, workload: &str, requires: Outcome) -> Self {
        self.judged.push(JudgedCheck {
            program: program.into(),
            workload: workload.into(),
            requires,
        });
        self
    }
}

impl Metric {
    /// This metric at one point.
    pub fn of(self, contender: &str, workload: &str, size: u64) -> Figure {
        Figure { metric: self, point: PointName::new(workload, contender, size), over: None }
    }
}

impl Figure {
    /// This figure divided by another contender's.
    pub fn over(self, contender: &str) -> Self {
        Self { over: Some(contender.into()), ..self }
    }
}

impl PointName {
    /// Names a point.
    pub fn new(workload: &str, contender: &str, size: u64) -> Self {
        Self { workload: workload.into(), contender: contender.into(), size }
    }
}

/// `workload/contender/size`.
impl std::fmt::Display for PointName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}/{}", self.workload, self.contender, self.size)
    }
}
