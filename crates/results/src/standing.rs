//! What may be said of a ranking, given who took part in it.

use countout_study::{ContenderInfo, Kind, PointName};

use crate::{Measured, Speedup, Summary};

/// A floor further above a solver than this, or with a wider band, is no floor.
const FLOOR_TOLERANCE: f64 = 0.05;
const WIDEST_FLOOR_BAND: f64 = 0.25;

impl<'a> Summary<'a> {
    /// Whether `leader` faced every solver that `is_rival`. One that was skipped counts only if it
    /// already lost to `leader` at the last size that both have.
    pub fn faced_all(
        &self,
        leader: Measured<'_>,
        is_rival: impl Fn(&ContenderInfo) -> bool,
    ) -> bool {
        let (workload, size) = (&*leader.point.name.workload, leader.size());
        self.run.study.solvers().filter(|rival| is_rival(rival)).all(|rival| {
            let name = PointName::new(workload, &rival.name, size);
            let already_lost = || {
                let last = self.series(workload, &rival.name).pop()?;
                Some(self.get(workload, leader.name(), last.size())?.beats(last))
            };
            let was_skipped = || self.run.points.iter().any(|p| p.name == name && p.is_skipped());
            self.point(&name).is_some() || (was_skipped() && already_lost() == Some(true))
        })
    }

    /// For each size at which a contender beats every baseline measured, it against the fastest.
    pub fn wins_over_baselines(&self, workload: &str, contender: &str) -> Vec<Speedup<'a>> {
        let win = |candidate: Measured<'a>| {
            let mut baselines = self.ranking(workload, candidate.size());
            baselines.retain(|other| other.contender.kind == Kind::Baseline);
            let beats_all = baselines.iter().all(|other| candidate.beats(*other));
            let win = candidate.over(*baselines.first()?);
            (beats_all && !win.rests_on_repeated_input()).then_some(win)
        };
        self.series(workload, contender).into_iter().filter_map(win).collect()
    }

    /// Whether a floor's time cannot be trusted: a solver is faster, or its rounds disagree. Both
    /// happen when other programs compete for the cache.
    pub fn is_unreliable_floor(&self, floor: Measured<'_>) -> bool {
        let fastest = self.ranking(&floor.point.name.workload, floor.size()).into_iter().next();
        let is_undercut = fastest
            .is_some_and(|solver| floor.time.value > solver.time.value * (1.0 + FLOOR_TOLERANCE));
        floor.contender.kind == Kind::Floor
            && (is_undercut || floor.time.half_width() > WIDEST_FLOOR_BAND)
    }
}
