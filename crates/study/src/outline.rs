//! A study's description, free of code, as a run file carries it.

use crate::{Axis, Claim, Complexity, Kind, Story};

/// Everything that a report says of a study besides its measurements.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outline {
    /// The study's name.
    pub name: String,
    /// The problem, in a few sentences.
    pub statement: String,
    /// The study's own limit, then any larger ones.
    pub limits: Vec<Limit>,
    /// In the order of the tables; the floor, if any, is last.
    pub contenders: Vec<ContenderInfo>,
    /// The contender that the library and `countout solve` use; empty if there is none.
    pub default_contender: String,
    /// The first is the headline.
    pub workloads: Vec<WorkloadInfo>,
    /// Pairs of contenders that differ in one thing.
    pub changes: Vec<Change>,
    /// What the articles say.
    pub claims: Vec<Claim>,
    /// The prose of its pages, if the author wrote any.
    pub story: Option<Story>,
    /// What a call's throughput is a count of.
    pub handled: Option<Handled>,
    /// What each unit of the size occupies.
    pub bytes_per_size: Option<u64>,
    /// Whether answers are dropped after the clock has stopped.
    #[cfg_attr(feature = "serde", serde(default))]
    pub keeps_answers: bool,
}

/// What a call handles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Handled {
    /// As many as the study counts in an input.
    Bytes,
    /// Likewise.
    Items,
    /// One each, of the many that are asked of one input.
    Queries,
}

/// A judge's limits for one problem.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Limit {
    /// Such as `BOJ 2164`.
    pub problem: String,
    /// The largest N.
    pub max_n: u64,
    /// The time limit before allowances.
    pub seconds: f64,
    /// Whether slower languages get extra time.
    pub extra_time: bool,
    /// The memory limit before allowances, in units of 2^20 bytes.
    pub megabytes: u64,
}

/// A contender's description.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ContenderInfo {
    /// Its name.
    pub name: String,
    /// Its part in the study.
    pub kind: Kind,
    /// How it works.
    pub summary: String,
    /// Its declared running time.
    pub complexity: Complexity,
    /// What its steps are, if it counts any.
    pub steps: Option<String>,
    /// The text of its file; empty for a floor.
    pub source: String,
    /// Whether it answers queries with no structure of its own, and so has nothing to build.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_unprepared: bool,
    /// Set if it is another contender, in another build.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub rebuilt: Option<Rebuilt>,
}

/// A contender as a variant builds it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rebuilt {
    /// The contender's name in the usual build.
    pub contender: String,
    /// The variant's name.
    pub variant: String,
}

/// A workload's description.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WorkloadInfo {
    /// Its name.
    pub name: String,
    /// Its inputs, in a few words.
    pub summary: String,
    /// What its size stands for.
    pub axis: Axis,
    /// Whether the seed and the index change the input.
    pub random: bool,
    /// The smallest size that it has an input for.
    pub min_size: u64,
    /// The sizes of a default run.
    pub sizes: Vec<u64>,
    /// The name of a second parameter, and the value that this workload gives it.
    pub parameter: Option<(String, f64)>,
    /// The named input that it has, or builds from. Its only size is then that input's length.
    pub fixed: Option<FixedInput>,
    /// If its calls build structures: the workload that queries them.
    pub builds_for: Option<String>,
}

/// One of a set of named inputs.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FixedInput {
    /// The set's name.
    pub set: String,
    /// The checksum of its bytes.
    pub crc32: u32,
}

impl ContenderInfo {
    /// Its name in the usual build.
    pub fn usual_name(&self) -> &str {
        self.rebuilt.as_ref().map_or(&self.name, |rebuilt| &rebuilt.contender)
    }

    /// Its running time, if the author states one.
    pub fn declared(&self) -> Option<Complexity> {
        if self.complexity == Complexity::UNDECLARED { None } else { Some(self.complexity) }
    }
}

impl WorkloadInfo {
    /// Whether its size is that of a named input.
    pub fn is_fixed(&self) -> bool {
        self.fixed.is_some()
    }

    /// Whether its calls build the structures that another workload queries.
    pub fn is_build(&self) -> bool {
        self.builds_for.is_some()
    }

    /// The parameter or the set that it belongs to, or else its own name.
    pub fn group(&self) -> &str {
        match (&self.parameter, &self.fixed) {
            _ if self.is_build() => &self.name,
            (Some((parameter, _)), _) => parameter,
            (_, Some(input)) => &input.set,
            (None, None) => &self.name,
        }
    }
}

/// Two contenders that differ in one thing.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Change {
    /// The contender without the change.
    pub from: String,
    /// The contender with it.
    pub to: String,
    /// The change, as the subject of a sentence.
    pub what: String,
}

impl Limit {
    /// The problem's number, such as `2164`, which stands for its study's name in a command.
    pub fn number(&self) -> Option<&str> {
        let last = self.problem.split_whitespace().next_back();
        last.filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

impl Change {
    /// Describes a change.
    pub fn new(from: &str, to: &str, what: &str) -> Self {
        Self { from: from.into(), to: to.into(), what: what.into() }
    }
}

impl Outline {
    /// What each unit of a workload's size occupies, if that is known.
    pub fn bytes_per_size_on(&self, workload: &WorkloadInfo) -> Option<u64> {
        match workload.axis {
            Axis::Bytes => Some(1),
            Axis::K => None,
            Axis::N | Axis::Named(_) => self.bytes_per_size,
        }
    }

    /// The largest N of the study's own limit.
    pub fn max_n(&self) -> u64 {
        self.limits.first().map_or(0, |limit| limit.max_n)
    }

    /// The position of the contender of this name.
    pub fn contender_index(&self, name: &str) -> Option<usize> {
        self.contenders.iter().position(|contender| contender.name == name)
    }

    /// The position of the workload of this name.
    pub fn workload_index(&self, name: &str) -> Option<usize> {
        self.workloads.iter().position(|workload| workload.name == name)
    }

    /// Whether each of a workload's calls is one query.
    pub fn has_queries(&self, workload: &WorkloadInfo) -> bool {
        self.handled == Some(Handled::Queries) && !workload.is_build()
    }

    /// The contenders without the floor.
    pub fn solvers(&self) -> impl Iterator<Item = &ContenderInfo> {
        self.contenders.iter().filter(|contender| contender.kind != Kind::Floor)
    }

    /// The contender that the study is told around, if there is one.
    pub fn default_solver(&self) -> Option<&ContenderInfo> {
        self.solvers().find(|solver| solver.name == self.default_contender)
    }

    /// The code that the study starts from, if there is any.
    pub fn naive(&self) -> Option<&ContenderInfo> {
        self.contenders.iter().find(|contender| contender.kind == Kind::Naive)
    }
}
