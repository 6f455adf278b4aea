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
}

/// A count that two runs can be compared by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum CountKind {
    Memory,
    Allocations,
    Steps,
}

impl CountKind {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Memory, Self::Allocations, Self::Steps];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Memory => "memory",
            Self::Allocations => "allocations",
            Self::Steps => "steps",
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
        }
    }
}
