use countout_study::Metric;

use crate::units::Unit;

/// What is shown of a contender at a size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Quantity {
    /// The time for one input.
    #[default]
    Time,
    /// That time divided by N, or by the bytes or items that the study counts.
    PerElement,
    /// A baseline's time divided by that time.
    Speedup,
    /// Peak heap bytes; for a judged program, resident bytes above its idle size.
    Memory,
    /// Calls that allocate or reallocate.
    Allocations,
    /// The contender's own steps.
    Steps,
    /// Bytes, items, queries or elements per second.
    Throughput,
    /// What valgrind counted of a call.
    Instructions,
    /// Likewise.
    Branches,
    /// Likewise, by its own predictor.
    Mispredictions,
}

impl Quantity {
    /// Every metric.
    pub const ALL: &[Self] = &[
        Self::Time,
        Self::PerElement,
        Self::Speedup,
        Self::Memory,
        Self::Allocations,
        Self::Steps,
        Self::Throughput,
        Self::Instructions,
        Self::Branches,
        Self::Mispredictions,
    ];

    /// Those that valgrind counts.
    pub(crate) const EXECUTED: [Self; 3] =
        [Self::Instructions, Self::Branches, Self::Mispredictions];

    /// That which a claim means.
    pub(crate) fn of(metric: Metric) -> Self {
        match metric {
            Metric::Time => Self::Time,
            Metric::PeakBytes => Self::Memory,
            Metric::Allocations => Self::Allocations,
            Metric::Steps => Self::Steps,
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::PerElement => "per-element",
            Self::Memory => "memory",
            other => other.noun(),
        }
    }

    pub(crate) fn unit(self) -> Unit {
        match self {
            Self::Time | Self::PerElement => Unit::Time,
            Self::Throughput => Unit::Rate,
            Self::Speedup => Unit::Ratio,
            Self::Memory => Unit::Bytes,
            Self::Allocations
            | Self::Steps
            | Self::Instructions
            | Self::Branches
            | Self::Mispredictions => Unit::Count,
        }
    }

    pub(crate) fn is_timed(self) -> bool {
        matches!(self, Self::Time | Self::PerElement | Self::Speedup | Self::Throughput)
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::PerElement => "time per element",
            Self::Speedup => "speedup",
            Self::Memory => "peak memory",
            Self::Allocations => "allocations",
            Self::Steps => "steps",
            Self::Throughput => "throughput",
            Self::Instructions => "instructions",
            Self::Branches => "branches",
            Self::Mispredictions => "mispredictions",
        }
    }
}
