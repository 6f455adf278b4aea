//! Finds what a run shows.

use countout_study::{Kind, WorkloadInfo};

use super::{Finding, Gist, Rival, leaders};
use crate::analysis::winner_over_next;
use crate::lists::{AddAll, ToList, list_of};
use crate::rows::{Relation, StudyView, Value};

/// What it finds has no subjects where the run does not show it.
pub(super) struct Finder<'a> {
    pub(super) view: StudyView<'a>,
    pub(super) workload: &'a WorkloadInfo,
    pub(super) is_headline: bool,
}

impl<'a> Finder<'a> {
    /// A finding about the figures' own contenders.
    fn finding(&self, kind: Gist<'a>, anchor: &[&str], figures: Vec<Value<'a>>) -> Finding<'a> {
        let anchor = self.view.anchor(&[&[&*self.workload.name], anchor].concat());
        let subjects: Vec<Value<'a>> = figures.iter().map(|figure| figure.time()).to_list();
        Finding { subjects, figures, ..Finding::new(kind, anchor, &self.view.run.source) }
    }

    fn lacks_a_rival(&self, times: &[Value<'_>], rival: Rival) -> bool {
        !times.iter().all(|&time| self.view.run.faced_all(time, &|other| rival.may_be(other)))
    }

    pub(super) fn fastest(&self) -> Vec<Finding<'a>> {
        let sizes = self.view.key_sizes(self.workload).into_iter().enumerate();
        sizes.flat_map(|(index, size)| self.fastest_at(size, index == 0)).to_list()
    }

    fn fastest_at(&self, size: u64, is_in_focus: bool) -> Vec<Finding<'a>> {
        let view = &self.view;
        let place = &*size.to_string();
        let leaders = leaders(view, &self.workload.name, size);
        let Some(&best) = leaders.first() else { return Vec::new() };
        let runner_up = Rival::RunnerUp.time(view, best);
        let has_rivals = runner_up.is_some();
        let is_overhead = best.row.is_mostly_overhead;
        // With no default solver to tell of, the answer over all sizes is the news, unless there is one size.
        let is_headline = match view.outline().default_solver() {
            Some(_) => self.is_headline,
            None => self.set().len() == 1,
        };
        let leads = is_headline && !is_overhead;

        let baseline = Rival::Baseline.time(view, best).map(Value::name);
        let lead = |&rival: &Rival| {
            let other = rival.time(view, best).filter(|other| match rival {
                _ if other.name() == best.name() => false,
                Rival::ScalingBaseline => Some(other.name()) != baseline,
                Rival::RunnerUp => Some(other.name()) != baseline && leaders.len() == 1,
                Rival::Floor => !is_in_focus,
                _ => true,
            });
            let figures = list_of(other.map(|other| best.over(other)));
            let mut found = self.finding(Gist::Lead(rival), &[place, rival.anchor()], figures);
            found.lacks_a_rival = other.is_some_and(|other| rival.is_unproven(view, other));
            found.is_key = match rival {
                Rival::Naive => leads && is_in_focus,
                Rival::ScalingBaseline | Rival::Floor => false,
                _ => leads,
            };
            found
        };
        let fastest = Finding {
            is_key: is_headline
                && !runner_up.is_some_and(|other| best.over(other).may_be_learned())
                && (self.workload.is_fixed() || !has_rivals || is_overhead && is_in_focus),
            subjects: leaders.clone(),
            lacks_a_rival: self.lacks_a_rival(&[best], Rival::RunnerUp),
            ..self.finding(
                Gist::Fastest { has_rivals },
                &[place, "fastest"],
                leaders[1..].iter().map(|&other| best.over(other)).to_list(),
            )
        };
        [fastest].into_iter().chain(Rival::of(view).iter().map(lead)).to_list()
    }

    /// The measured inputs of the set that this workload belongs to.
    fn set(&self) -> Vec<&'a WorkloadInfo> {
        let mut all = self.view.workloads();
        all.retain(|workload| workload.group() == self.workload.group() && workload.is_fixed());
        all
    }

    /// Found once, at the set's first input.
    pub(super) fn across_its_set(&self) -> Option<Finding<'a>> {
        let view = &self.view;
        let inputs = self.set();
        inputs.first().filter(|first| first.name == self.workload.name)?;
        let times = inputs
            .iter()
            .flat_map(|w| w.sizes.iter().flat_map(|&size| view.run.ranking(&w.name, size)));
        let mut figures = winner_over_next(&list_of(times))?;
        let subjects = list_of(figures.iter().map(|speedup| speedup.time()));
        let unclear = subjects.iter().copied().filter(|&time| self.may_lose(time)).to_list();
        let wins =
            subjects.iter().filter_map(|&time| Some(Rival::RunnerUp.time(view, time)?.over(time)));
        figures.add_all(wins.filter(|win| win.relation() == Relation::Faster));
        let set = subjects[0].series.group();
        let found = Finding::new(
            Gist::Across(set),
            view.anchor(&[set, "geometric-mean"]),
            &view.run.source,
        );
        let lacks_a_rival = self.lacks_a_rival(&subjects, Rival::RunnerUp);
        Some(Finding { is_key: true, subjects, figures, unclear, lacks_a_rival, ..found })
    }

    pub(super) fn structures(&self) -> Vec<Finding<'a>> {
        let view = &self.view;
        let name = &*self.workload.name;
        let Some(building) =
            view.workloads().into_iter().find(|w| w.builds_for.as_deref() == Some(name))
        else {
            return Vec::new();
        };
        let build = |time: Value<'_>| view.run.time(&building.name, time.name(), time.size());
        let at = |size: u64| {
            let mut times = view.run.ranking(name, size);
            times.retain(|&time| {
                build(time).is_some()
                    || time.series.contender.is_some_and(|contender| contender.is_unprepared)
            });
            let cost = |time: &Value<'_>| build(*time).map_or(0.0, |build| build.estimate.value);
            let cheapest = times.iter().copied().min_by(|a, b| cost(a).total_cmp(&cost(b)));
            let each = times.iter().filter_map(|&time| {
                let rival = cheapest.filter(|rival| rival.name() != time.name());
                let kind = Gist::PaysOff(build(time)?, rival.and_then(build));
                let figures = list_of(rival.map(|rival| time.over(rival)));
                let found =
                    self.finding(kind, &[&size.to_string(), "pays-off", time.name()], figures);
                Some(Finding { is_key: self.is_headline, subjects: vec![time], ..found })
            });
            list_of(each)
        };
        view.key_sizes(self.workload).into_iter().flat_map(at).to_list()
    }

    pub(super) fn changes(&self) -> Vec<Finding<'a>> {
        let outline = self.view.outline();
        let size = self.view.run.focus_size(&self.workload.name);
        let time = |name: &str| self.view.run.time(&self.workload.name, name, size?);
        let each = outline.changes.iter().map(|change| {
            let speedup = time(&change.to).zip(time(&change.from)).map(|(to, from)| to.over(from));
            let anchor = ["change", &change.from, &change.to];
            let is_from_naive = outline.naive().is_some_and(|naive| naive.name == change.from);
            let found = self.finding(Gist::Change(&change.what), &anchor, list_of(speedup));
            Finding { is_key: is_from_naive && self.is_headline, ..found }
        });
        each.to_list()
    }

    /// Each contender of a variant against itself in the usual build.
    pub(super) fn variants(&self) -> Vec<Finding<'a>> {
        let size = self.view.run.focus_size(&self.workload.name);
        let time = |name: &str| self.view.run.time(&self.workload.name, name, size?);
        let each = self.view.outline().solvers().filter_map(|solver| {
            let speedup = time(&solver.name)?.over(time(&solver.rebuilt.as_ref()?.contender)?);
            let found = self.finding(Gist::Variant, &["variant", &solver.name], vec![speedup]);
            Some(Finding {
                is_key: self.is_headline
                    && self
                        .view
                        .outline()
                        .default_solver()
                        .is_none_or(|default| default.name == solver.usual_name()),
                ..found
            })
        });
        each.to_list()
    }

    pub(super) fn fixes(&self) -> Vec<Finding<'a>> {
        let fixes = self.view.outline().solvers().filter(|solver| solver.kind == Kind::Fix);
        let each = fixes.map(|fix| {
            let wins = self.view.run.wins_over_baselines(&self.workload.name, &fix.name);
            let anchor = ["beats-baselines", &fix.name];
            let mut found = self.finding(Gist::FixWins, &anchor, wins);
            found.lacks_a_rival = self.lacks_a_rival(&found.subjects, Rival::Baseline);
            Finding { is_key: true, ..found }
        });
        each.to_list()
    }

    /// Between contenders one change apart, and between the default and each other one. In a study
    /// that names no changes, between any two.
    pub(super) fn crossovers(&self) -> Vec<Finding<'a>> {
        let outline = self.view.outline();
        let mut pairs: Vec<[&str; 2]> =
            outline.changes.iter().map(|c| [&*c.from, &*c.to]).to_list();
        let is_default = |name: &str| name == outline.default_contender;
        for (place, first) in outline.solvers().enumerate() {
            for second in outline.solvers().skip(place + 1) {
                let first = &*first.name;
                let second = &*second.name;
                let pair = if is_default(first) { [second, first] } else { [first, second] };
                if (is_default(pair[1]) || outline.changes.is_empty()) && !pairs.contains(&pair) {
                    pairs.push(pair);
                }
            }
        }
        let each = pairs.into_iter().map(|[first, second]| {
            let crossovers = self.view.run.crossovers(&self.workload.name, first, second);
            let wins = crossovers.concat();
            self.finding(Gist::Crossovers, &["crossover", first, second], wins)
        });
        each.to_list()
    }

    /// Whether the run tells if a time loses: it has a rival, and no repeated input has a say.
    fn is_decided(&self, time: Value<'a>) -> bool {
        let ranking = self.view.run.ranking(time.workload(), time.size());
        let beats_it = |other: &&Value<'a>| other.beats(time);
        let winners = list_of(ranking.iter().filter(beats_it));
        let has_doubtful_loss =
            !winners.is_empty() && winners.iter().all(|other| other.is_repeated());
        ranking.len() > 1 && !time.is_repeated() && !has_doubtful_loss
    }

    /// Whether the bands leave room for some rival to be well ahead of it.
    fn may_lose(&self, time: Value<'a>) -> bool {
        let ranking = self.view.run.ranking(time.workload(), time.size());
        ranking.into_iter().any(|other| time.over(other).may_lose())
    }

    pub(super) fn losses(&self) -> Vec<Finding<'a>> {
        let view = &self.view;
        let workload = &self.workload.name;
        let optimized = view.run.on(workload).iter().filter(|series| series.aims_to_win());
        let each = optimized.map(|contender| {
            let mut subjects = view.run.times(workload, &contender.name);
            subjects.retain(|&time| self.is_decided(time));
            let wins = view.run.losses(workload, &contender.name);
            let mut found = self.finding(Gist::Losses, &["losses", &contender.name], wins);
            if found.figures.is_empty() {
                found.unclear =
                    subjects.iter().copied().filter(|&time| self.may_lose(time)).to_list();
                found.lacks_a_rival = self.lacks_a_rival(&subjects, Rival::RunnerUp);
            }
            Finding {
                is_key: contender.is_default() && !found.figures.is_empty(),
                subjects,
                ..found
            }
        });
        each.to_list()
    }
}
