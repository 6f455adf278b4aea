//! A point's exact figures, which no noise disturbs.

use serde::{Deserialize, Serialize};

/// What an untimed call did, as a mean over some inputs. The first three are absent where the heap
/// could not be counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// How far the heap rose above what it held as the call began, which includes the input.
    pub peak_bytes: Option<u64>,
    /// The heap bytes of the answer.
    pub answer_bytes: Option<u64>,
    /// Calls that allocated or reallocated.
    pub allocations: Option<f64>,
    /// The contender's own steps, if it counts any.
    pub steps: Option<f64>,
    /// What valgrind counted, under `--instructions`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub executed: Option<Executed>,
}

/// What a call executes, as a mean.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Executed {
    /// The calls that were counted.
    pub calls: u64,
    /// Without those of the loop around a call.
    pub instructions: f64,
    /// Conditional and indirect ones.
    pub branches: f64,
    /// By valgrind's simple predictor.
    pub mispredictions: f64,
}

/// Why a point has no count of instructions, though one was asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoCount {
    /// It crashed under valgrind, and only there.
    CannotRun,
    /// Other threads do part of its work.
    Threads,
    /// Its call would take too long under valgrind.
    SlowCall,
}

/// A count that two runs can be compared by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum CountKind {
    Memory,
    Allocations,
    Steps,
    Instructions,
    Branches,
    Mispredictions,
}

impl CountKind {
    /// Every one.
    pub const ALL: [Self; 6] = [
        Self::Memory,
        Self::Allocations,
        Self::Steps,
        Self::Instructions,
        Self::Branches,
        Self::Mispredictions,
    ];

    /// Whether it comes from valgrind.
    pub fn is_executed(self) -> bool {
        matches!(self, Self::Instructions | Self::Branches | Self::Mispredictions)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Memory => "memory",
            Self::Allocations => "allocations",
            Self::Steps => "steps",
            Self::Instructions => "instructions",
            Self::Branches => "branches",
            Self::Mispredictions => "mispredictions",
        }
    }
}

impl Counts {
    /// The peak beyond the input and the answer.
    pub fn working_bytes(&self) -> Option<u64> {
        Some(self.peak_bytes?.saturating_sub(self.answer_bytes?))
    }

    /// One of them, if it was counted.
    pub fn get(&self, kind: CountKind) -> Option<f64> {
        match kind {
            CountKind::Memory => self.peak_bytes.map(|bytes| bytes as f64),
            CountKind::Allocations => self.allocations,
            CountKind::Steps => self.steps,
            CountKind::Instructions => Some(self.executed?.instructions),
            CountKind::Branches => Some(self.executed?.branches),
            CountKind::Mispredictions => Some(self.executed?.mispredictions),
        }
    }
}
