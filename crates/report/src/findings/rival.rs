//! Who leads at a size, and whom a leader is compared with.

use countout_study::{ContenderInfo, Kind};

use crate::lists::ToList;
use crate::rows::{StudyView, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rival {
    Naive,
    FastestBaseline,
    /// The fastest baseline that is O(N·log N) or better.
    ScalingBaseline,
    Floor,
    /// The one that speedups are over where there is no naive code.
    Baseline,
    RunnerUp,
}

impl Rival {
    /// What the study's speedups are over, then a leader's strongest rival, then any others.
    pub(crate) fn of(view: &StudyView<'_>) -> &'static [Self] {
        match view.outline().naive() {
            Some(_) => &[Self::Naive, Self::FastestBaseline, Self::ScalingBaseline, Self::Floor],
            None => &[Self::Baseline, Self::RunnerUp],
        }
    }

    pub(super) fn anchor(self) -> &'static str {
        match self {
            Self::Naive => "over-naive",
            Self::FastestBaseline | Self::Baseline => "over-baseline",
            Self::ScalingBaseline => "over-scaling-baseline",
            Self::Floor => "over-floor",
            Self::RunnerUp => "over-runner-up",
        }
    }

    pub(crate) fn may_be(self, contender: &ContenderInfo) -> bool {
        match self {
            Self::Naive => contender.kind == Kind::Naive,
            Self::FastestBaseline | Self::Baseline => contender.kind == Kind::Baseline,
            Self::ScalingBaseline => {
                contender.kind == Kind::Baseline && contender.complexity.scales()
            }
            Self::Floor => contender.kind == Kind::Floor,
            Self::RunnerUp => contender.kind != Kind::Floor,
        }
    }

    /// Its time at the leader's size. Any but the runner-up may be the leader itself.
    pub(crate) fn time<'a>(self, view: &StudyView<'a>, leader: Value<'_>) -> Option<Value<'a>> {
        let is_excluded = |name: &str| self == Self::RunnerUp && name == leader.name();
        fastest(view, leader, &|other| self.may_be(other) && !is_excluded(&other.name))
    }

    /// Whether it is called the fastest of its kind, though another was not measured.
    pub(crate) fn is_unproven(self, view: &StudyView<'_>, time: Value<'_>) -> bool {
        matches!(self, Self::FastestBaseline | Self::ScalingBaseline)
            && !view.run.faced_all(time, &|other| self.may_be(other))
    }
}

/// The best time among some contenders, on the workload and at the size of `place`.
pub(crate) fn fastest<'a>(
    view: &StudyView<'a>,
    place: Value<'_>,
    is_among: &dyn Fn(&ContenderInfo) -> bool,
) -> Option<Value<'a>> {
    let among = view.outline().contenders.iter().filter(|contender| is_among(contender));
    let times =
        among.filter_map(|other| view.run.time(place.workload(), &other.name, place.size()));
    times.min_by(|a, b| a.estimate.value.total_cmp(&b.estimate.value))
}

/// The fastest solver, and those that it does not clearly beat. The default or else the last listed
/// goes first if none beats it, so that a rerun names the same one.
pub(crate) fn leaders<'a>(view: &StudyView<'a>, workload: &str, size: u64) -> Vec<Value<'a>> {
    let ranking = view.run.ranking(workload, size);
    let Some(&fastest) = ranking.first() else { return ranking };
    let preferred = view.outline().default_solver().or(view.outline().solvers().last());
    let may_go_first = |&time: &Value<'a>| {
        time.series.contender == preferred && !ranking.iter().any(|other| other.beats(time))
    };
    let first = ranking.iter().copied().find(may_go_first).unwrap_or(fastest);
    let is_level = |&other: &Value<'a>| first.over(other).has_no_winner() && !fastest.beats(other);
    [first].into_iter().chain(ranking.iter().copied().filter(is_level)).to_list()
}
