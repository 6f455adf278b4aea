//! What a finding asserts, in a form that another run can be asked about.

use countout_results::{Measured, Speedup, Summary};
use countout_study::{ContenderInfo, Kind, PointName};

/// One point against the fastest of its rivals.
#[derive(Debug, Clone)]
pub(crate) struct Race {
    pub(crate) point: PointName,
    pub(crate) rivals: Rivals,
    pub(crate) cites: Cites,
}

#[derive(Debug, Clone)]
pub(crate) enum Rivals {
    Named(String),
    Baselines,
    ScalingBaselines,
    Solvers,
}

/// What the finding says of a race.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cites {
    Speedup,
    /// That it leads, and its time.
    Time,
    /// Only that it leads.
    Lead,
    /// Only whether it loses.
    Loss,
}

impl Rivals {
    pub(crate) fn include(&self, contender: &ContenderInfo) -> bool {
        let is_baseline = contender.kind == Kind::Baseline;
        match self {
            Self::Named(name) => contender.name == *name,
            Self::Baselines => is_baseline,
            Self::ScalingBaselines => is_baseline && contender.complexity.scales(),
            Self::Solvers => contender.kind != Kind::Floor,
        }
    }
}

impl Race {
    pub(crate) fn new(of: Measured<'_>, rivals: Rivals, cites: Cites) -> Self {
        Self { point: of.point.name.clone(), rivals, cites }
    }

    pub(crate) fn of_speedup(speedup: Speedup<'_>) -> Self {
        Self::new(speedup.of, Rivals::Named(speedup.over.name().into()), Cites::Speedup)
    }

    pub(crate) fn result<'a>(&self, summary: &Summary<'a>) -> Option<Speedup<'a>> {
        let PointName { workload, contender, size } = &self.point;
        let all = summary.run.study.contenders.iter();
        let rivals = all.filter(|rival| rival.name != *contender && self.rivals.include(rival));
        let timed = rivals.filter_map(|rival| summary.get(workload, &rival.name, *size));
        let fastest = timed.min_by(|a, b| a.time.value.total_cmp(&b.time.value))?;
        Some(summary.point(&self.point)?.over(fastest))
    }
}
