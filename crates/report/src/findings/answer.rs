//! Who wins over which sizes, and by how much: what a study with no default solver opens with.

use countout_results::sort_by_number;

use super::{Finding, Gist, Rival};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::rows::{StudyView, Value};

/// One workload at one size.
struct Podium<'a> {
    best: Value<'a>,
    /// The best, and all that it does not clearly beat, in the order of the study's contenders.
    winners: Vec<&'a str>,
    /// The best over the fastest of the others, if there are any.
    lead: Option<Value<'a>>,
}

impl Podium<'_> {
    fn is_repeated(&self) -> bool {
        self.lead.unwrap_or(self.best).is_repeated()
    }
}

/// For each sweep, or all those of a parameter.
pub(super) fn find<'a>(view: &StudyView<'a>) -> Vec<Finding<'a>> {
    let mut found = Vec::new();
    if view.outline().default_solver().is_some() {
        return found;
    }
    for group in view.groups() {
        let workloads =
            view.workloads().into_iter().filter(|w| w.group() == group && !w.is_fixed());
        let cases =
            workloads.flat_map(|w| view.sizes(&w.name).into_iter().map(|size| (&w.name, size)));
        let mut standings =
            list_of(cases.filter_map(|(workload, size)| standing(view, workload, size)));
        let Some(first_workload) = standings.first().map(|first| first.best.workload()) else {
            continue;
        };
        if standings.iter().all(Podium::is_repeated) {
            standings.retain(|standing| standing.lead.is_some_and(|lead| !lead.may_be_learned()));
        } else {
            standings.retain(|standing| !standing.is_repeated());
        }
        found.add_all(wins(view, group, &standings));
        found.add_all(no_winner(view, group, &standings));
        found.add_all(times(view, first_workload));
    }
    found.into_iter().map(|finding| Finding { is_key: true, ..finding }).to_list()
}

fn standing<'a>(view: &StudyView<'a>, workload: &str, size: u64) -> Option<Podium<'a>> {
    let ranking = view.run.ranking(workload, size);
    let &best = ranking.first()?;
    let (beaten, level): (Vec<Value<'a>>, Vec<_>) =
        ranking.iter().partition(|&&other| best.beats(other));
    let names = view.outline().solvers().map(|solver| &*solver.name);
    let winners = names.filter(|&name| level.iter().any(|time| time.name() == name)).to_list();
    Some(Podium { best, winners, lead: beaten.first().map(|&next| best.over(next)) })
}

/// One for each winner, those first that win the most.
fn wins<'a>(view: &StudyView<'a>, group: &str, standings: &[Podium<'a>]) -> Vec<Finding<'a>> {
    let decided = list_of(standings.iter().filter(|standing| standing.lead.is_some()));
    let mut found = Vec::new();
    for winners in distinct(decided.iter().map(|standing| &standing.winners)) {
        let theirs = || decided.iter().filter(|standing| standing.winners == *winners);
        let anchor = view.anchor(&[&[group, "wins"], &winners[..]].concat());
        found.push(Finding {
            subjects: theirs().map(|standing| standing.best).to_list(),
            figures: theirs().filter_map(|standing| standing.lead).to_list(),
            winners: winners.clone(),
            lacks_a_rival: theirs().any(|standing| !view.run.faced_all(standing.best, &|_| true)),
            ..Finding::new(Gist::Wins, anchor, &view.run.source)
        });
    }
    sort_by_number(&mut found, |finding| -(finding.subjects.len() as f64));
    found
}

fn no_winner<'a>(
    view: &StudyView<'a>,
    group: &str,
    standings: &[Podium<'a>],
) -> Option<Finding<'a>> {
    let level =
        standings.iter().filter(|standing| standing.lead.is_none() && standing.winners.len() > 1);
    let subjects = list_of(level.map(|standing| standing.best));
    subjects.first()?;
    let over_all = |best: &Value<'a>| {
        let others = view.run.ranking(best.workload(), best.size()).into_iter().skip(1);
        list_of(others.map(|other| best.over(other)))
    };
    let figures = subjects.iter().flat_map(over_all).to_list();
    Some(Finding {
        subjects,
        figures,
        ..Finding::new(Gist::NoWinner, view.anchor(&[group, "no-winner"]), &view.run.source)
    })
}

/// At the size in focus: the best, and the baseline or else the next.
fn times<'a>(view: &StudyView<'a>, workload: &str) -> Vec<Finding<'a>> {
    let ranking =
        view.run.focus_size(workload).map_or(Vec::new(), |size| view.run.ranking(workload, size));
    let Some(&best) = ranking.first() else { return Vec::new() };
    let baseline = Rival::Baseline.time(view, best).filter(|time| time.name() != best.name());
    let each =
        [Some(best), baseline.or(ranking.get(1).copied())].into_iter().flatten().map(|time| {
            let anchor = view.anchor(&[workload, &time.size().to_string(), "takes", time.name()]);
            // The wins are over the next fastest, which leaves the factor over a slower baseline untold.
            let is_further_behind = ranking.iter().skip(2).any(|other| other.name() == time.name());
            let figures = if is_further_behind { vec![best.over(time)] } else { Vec::new() };
            Finding {
                subjects: vec![time],
                figures,
                ..Finding::new(Gist::Takes, anchor, &view.run.source)
            }
        });
    each.to_list()
}
