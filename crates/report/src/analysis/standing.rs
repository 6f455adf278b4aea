//! Who leads where. None of it rests on a repeated input, which the CPU may have learned.

use countout_study::{ContenderInfo, Kind};

use crate::lists::{ToList, list_of};
use crate::rows::{Series, Status, StudyRun, Value};

impl<'a> StudyRun<'a> {
    /// Every solver against the naive one, each baseline, and whatever it is one change from; in a
    /// study that names no changes, against every other. A pair appears once: the optimized or
    /// later-listed contender against the other.
    pub(crate) fn speedups(&'a self) -> Vec<Value<'a>> {
        let mut speedups = Vec::new();
        for workload in &self.outline().workloads {
            let solvers = list_of(self.on(&workload.name).iter().filter(|s| !s.is_floor()));
            for size in self.sizes(&workload.name) {
                let times = list_of(solvers.iter().filter_map(|s| Value::time_at(s, size)));
                for (place, &time) in times.iter().enumerate() {
                    for (other_place, &other) in times.iter().enumerate() {
                        if place != other_place
                            && self.is_compared(time.series, other.series, place > other_place)
                        {
                            speedups.push(time.over(other));
                        }
                    }
                }
            }
        }
        speedups
    }

    fn is_compared(&self, solver: &Series<'_>, other: &Series<'_>, is_listed_later: bool) -> bool {
        let changes = &self.outline().changes;
        let is_rebuilt =
            solver.contender.is_some_and(|contender| contender.usual_name() == other.name);
        if is_rebuilt
            || changes.iter().any(|change| change.from == other.name && change.to == solver.name)
        {
            return true;
        }
        if other.contender.is_some_and(|contender| contender.usual_name() == solver.name) {
            return false;
        }
        let comes_after = match (solver.aims_to_win(), other.aims_to_win()) {
            (ours, theirs) if ours == theirs => is_listed_later,
            (ours, _) => ours,
        };
        comes_after && (changes.is_empty() || other.is(Kind::Naive) || other.is(Kind::Baseline))
    }

    /// Where the lead between two contenders changes hands: the old leader's last clear win, and the
    /// new one's first. Any sizes between them are ties.
    pub(crate) fn crossovers(
        &'a self,
        workload: &str,
        first: &str,
        second: &str,
    ) -> Vec<[Value<'a>; 2]> {
        let mut wins = Vec::new();
        for a in self.times(workload, first) {
            let Some(b) = self.time(workload, second, a.size()) else { continue };
            let win = if a.estimate.value < b.estimate.value { a.over(b) } else { b.over(a) };
            if !win.has_no_winner() && !win.is_repeated() {
                wins.push(win);
            }
        }
        let changes = wins.windows(2).filter(|pair| pair[0].name() != pair[1].name());
        changes.map(|pair| [pair[0], pair[1]]).to_list()
    }

    /// For each size at which a contender is clearly beaten, the fastest solver against it.
    pub(crate) fn losses(&'a self, workload: &str, contender: &str) -> Vec<Value<'a>> {
        let loss = |loser: Value<'a>| {
            let winners =
                self.ranking(workload, loser.size()).into_iter().filter(|other| other.beats(loser));
            winners.map(|winner| winner.over(loser)).find(|win| !win.is_repeated())
        };
        self.times(workload, contender).into_iter().filter_map(loss).to_list()
    }

    /// For each size at which a contender beats every baseline measured, it against the fastest.
    pub(crate) fn wins_over_baselines(&'a self, workload: &str, contender: &str) -> Vec<Value<'a>> {
        let mut wins = Vec::new();
        for time in self.times(workload, contender) {
            let mut baselines = self.ranking(workload, time.size());
            baselines.retain(|other| other.series.is(Kind::Baseline));
            let Some(&fastest) = baselines.first() else { continue };
            if baselines.iter().all(|&other| time.beats(other)) && !time.over(fastest).is_repeated()
            {
                wins.push(time.over(fastest));
            }
        }
        wins
    }

    /// Whether a leader met every rival, so that a superlative needs no qualifier. A rival that was
    /// skipped counts only if it already lost at the last size that it has.
    pub(crate) fn faced_all(
        &'a self,
        leader: Value<'_>,
        is_rival: &dyn Fn(&ContenderInfo) -> bool,
    ) -> bool {
        let workload = leader.workload();
        let was_faced = |rival: &ContenderInfo| {
            let row = self.find(workload, &rival.name)?.at(leader.size())?;
            if row.status != Status::Skipped {
                return Some(row.timing.is_some());
            }
            let last = self.times(workload, &rival.name).pop()?;
            Some(self.time(workload, leader.name(), last.size())?.beats(last))
        };
        let mut rivals = self.outline().solvers().filter(|solver| is_rival(solver));
        rivals.all(|rival| was_faced(rival) == Some(true))
    }
}
