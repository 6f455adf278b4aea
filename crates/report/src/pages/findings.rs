//! One plain sentence per result.

use countout_results::{Measured, Speedup};
use countout_study::{Kind, WorkloadInfo};

use super::{StudyView, size_of};
use crate::document::{Finding, Line, code, spans};
use crate::text::listed;
use crate::units::{Unit, grouped};

const LEANS_HIGH: &str = "; rests on a call of over a second, whose time leans high";

/// The findings, under the titles of their groups. A group may be empty.
pub(super) fn grouped_by_topic(view: &StudyView<'_>) -> [(&'static str, Vec<Finding>); 4] {
    let each = |workloads: Vec<&WorkloadInfo>, find: fn(&Finder<'_>) -> Vec<Finding>| {
        let finders = workloads.into_iter().enumerate();
        finders
            .flat_map(|(index, workload)| find(&Finder { view, workload, is_headline: index == 0 }))
            .collect()
    };
    [
        ("The fastest", each(view.distinct_workloads(), |finder| finder.fastest())),
        ("One change at a time", each(view.distinct_workloads(), |finder| finder.changes())),
        ("Crossovers", each(view.workloads(), |finder| finder.crossovers())),
        ("Where the optimized contenders lose", each(view.workloads(), |finder| finder.losses())),
    ]
}

pub(super) fn all(view: &StudyView<'_>) -> Vec<Finding> {
    grouped_by_topic(view).into_iter().flat_map(|(_, findings)| findings).collect()
}

/// The fastest solver, and those that tie with it. Among them the default goes first, so that a
/// rerun names the same one.
pub(super) fn leaders<'a>(view: &StudyView<'a>, workload: &str, size: u64) -> Vec<Measured<'a>> {
    let mut ranking = view.summary.ranking(workload, size);
    if let Some(&fastest) = ranking.first() {
        ranking.retain(|other| other.time.overlaps(fastest.time));
    }
    ranking.sort_by_key(|measured| measured.name() != view.outline().default_contender);
    ranking
}

/// `1.3× (rerun band 1.2–1.4×)`, with `between` after the figure.
fn factor(speedup: Speedup<'_>, between: Line) -> Line {
    let caveat = if speedup.rests_on_long_call() { LEANS_HIGH } else { "" };
    let band = format!(" (rerun band {}{caveat})", Unit::Ratio.band(speedup.ratio()));
    spans![Unit::Ratio.value(speedup.ratio()), between, band]
}

/// The verb and what follows it, for `speedup.of` as the subject. `role` introduces the other.
fn compared(speedup: Speedup<'_>, role: &str) -> Line {
    let other = spans![role, code(speedup.over.name())];
    if speedup.is_tie() {
        let [own, others] =
            [speedup.of, speedup.over].map(|measured| Unit::Time.band(measured.time));
        let caveat = if speedup.rests_on_long_call() { LEANS_HIGH } else { "" };
        spans![" ties with ", other, format!(" (rerun bands {own} and {others}{caveat})")]
    } else if speedup.ratio().value > 1.0 {
        spans![" is ", factor(speedup, spans![" as fast as ", other])]
    } else {
        spans![" takes ", factor(speedup.over.over(speedup.of), spans![" as long as ", other])]
    }
}

struct Finder<'a> {
    view: &'a StudyView<'a>,
    workload: &'a WorkloadInfo,
    is_headline: bool,
}

impl<'a> Finder<'a> {
    fn finding(&self, anchor: &[&str], is_key: bool, sentence: Line) -> Finding {
        let anchor = self.view.anchor(&[&[&*self.workload.name], anchor].concat());
        Finding { anchor, sentence: spans![sentence, "."], source: self.view.source(), is_key }
    }

    fn place(&self, size: u64) -> Line {
        let limit = if size == self.view.outline().max_n() { ", the judge's limit" } else { "" };
        spans![
            self.view.case(self.workload),
            format!(" at {}{limit}, ", size_of(self.workload, size))
        ]
    }

    fn get(&self, contender: &str, size: u64) -> Option<Measured<'a>> {
        self.view.summary.get(&self.workload.name, contender, size)
    }

    fn fastest(&self) -> Vec<Finding> {
        let (summary, workload, mut findings) =
            (&self.view.summary, &self.workload.name, Vec::new());
        for (index, size) in self.view.key_sizes(self.workload).into_iter().enumerate() {
            let leaders = leaders(self.view, workload, size);
            let Some((&best, tied)) = leaders.split_first() else { continue };
            let ranking = summary.ranking(workload, size);
            let mut add = |what: &str, is_key: bool, clause: Line| {
                let sentence = spans!["On ", self.place(size), code(best.name()), clause];
                findings.push(self.finding(&[&size.to_string(), what], is_key, sentence));
            };
            let standing = match tied {
                _ if ranking.len() == 1 => Line::default(),
                [] => " is the fastest and".into(),
                _ => spans![
                    " ties for fastest with ",
                    Line::join(tied.iter().map(|m| code(m.name()).into()), " and "),
                    ", and"
                ],
            };
            let caveat = if best.leans_high() { LEANS_HIGH } else { "" };
            let time = format!(
                " takes {} (rerun band {}{caveat})",
                Unit::Time.value(best.time),
                Unit::Time.band(best.time)
            );
            add("fastest", self.is_headline && ranking.len() == 1, spans![standing, time]);

            let other = |m: &Measured<'_>| m.name() != best.name();
            let naive = summary.fastest(Kind::Naive, workload, size).filter(other);
            if let Some(naive) = naive {
                add(
                    "over-naive",
                    self.is_headline && index == 0,
                    compared(best.over(naive), "the naive "),
                );
            }
            let baseline = summary.fastest(Kind::Baseline, workload, size);
            if let Some(baseline) = baseline.filter(other) {
                let is_key = self.is_headline && (index > 0 || naive.is_none());
                add(
                    "over-baseline",
                    is_key,
                    compared(best.over(baseline), "the fastest baseline, "),
                );
            }
            let scaling = ranking
                .iter()
                .copied()
                .find(|m| m.contender.kind == Kind::Baseline && m.contender.complexity.scales());
            if let Some(scaling) =
                scaling.filter(other).filter(|m| baseline.is_some_and(|b| b.name() != m.name()))
            {
                let role = format!("the fastest {} baseline, ", scaling.contender.complexity);
                add("over-scaling-baseline", false, compared(best.over(scaling), &role));
            }
            if let Some(floor) = summary.floor(workload, size).filter(|_| index > 0) {
                add(
                    "over-floor",
                    false,
                    compared(best.over(floor), &format!("{}, the ", floor.contender.summary)),
                );
            }
        }
        findings
    }

    /// Every change on the headline workload; on the others, the changes to the naive contender.
    fn changes(&self) -> Vec<Finding> {
        let (outline, size) =
            (self.view.outline(), self.view.summary.focus_size(&self.workload.name));
        let findings = outline.changes.iter().filter_map(|change| {
            let from_naive = outline.naive().is_some_and(|naive| naive.name == change.from);
            let size = size.filter(|_| from_naive || self.is_headline)?;
            let clause =
                compared(self.get(&change.to, size)?.over(self.get(&change.from, size)?), "");
            let sentence =
                spans![format!("{}: on ", change.what), self.place(size), code(&change.to), clause];
            Some(self.finding(
                &["change", &change.from, &change.to],
                from_naive && self.is_headline,
                sentence,
            ))
        });
        findings.collect()
    }

    /// Between contenders one change apart, and between the default and each other one.
    fn crossovers(&self) -> Vec<Finding> {
        let outline = self.view.outline();
        let mut pairs: Vec<(&str, &str)> =
            outline.changes.iter().map(|change| (&*change.from, &*change.to)).collect();
        for pair in outline.solvers().map(|other| (&*other.name, &*outline.default_contender)) {
            if !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
        let lead = |win: Speedup<'_>| {
            let at = format!(" at {} by ", size_of(self.workload, win.of.size()));
            spans![code(win.of.name()), " leads", at, factor(win, Line::default())]
        };
        let findings = pairs.into_iter().filter_map(|(first, second)| {
            let crossovers = self.view.summary.crossovers(&self.workload.name, first, second);
            let clauses = crossovers.iter().map(|crossover| {
                let [from, to] = [crossover.before, crossover.after]
                    .map(|win| size_of(self.workload, win.of.size()));
                spans![
                    format!("the lead changes between {from} and {to}: "),
                    lead(crossover.before),
                    ", and ",
                    lead(crossover.after)
                ]
            });
            let sentence =
                spans!["On ", self.view.case(self.workload), ", ", Line::join(clauses, "; then ")];
            (!crossovers.is_empty())
                .then(|| self.finding(&["crossover", first, second], false, sentence))
        });
        findings.collect()
    }

    fn losses(&self) -> Vec<Finding> {
        let (summary, workload) = (&self.view.summary, self.workload);
        let optimized =
            self.view.outline().solvers().filter(|contender| contender.kind == Kind::Optimized);
        let findings = optimized.filter_map(|contender| {
            let mut contested = summary.series(&workload.name, &contender.name);
            contested.retain(|measured| summary.ranking(&workload.name, measured.size()).len() > 1);
            let (first, last) = (contested.first()?.size(), contested.last()?.size());
            let losses = summary.losses(&workload.name, &contender.name);
            let worst = losses.iter().max_by(|a, b| a.ratio().value.total_cmp(&b.ratio().value));
            let clause = match worst {
                None if first == last => {
                    spans![format!(" loses to no contender at {}", size_of(workload, first))]
                }
                None => spans![format!(
                    " loses to no contender at any measured size from {} to {}",
                    size_of(workload, first),
                    grouped(last)
                )],
                Some(worst) => {
                    let sizes: Vec<String> =
                        losses.iter().map(|loss| grouped(loss.of.size())).collect();
                    let most = if sizes.len() > 1 {
                        format!(", by most at {}", size_of(workload, worst.of.size()))
                    } else {
                        String::new()
                    };
                    let loses = format!(
                        " loses at {} = {}{most}, where it",
                        workload.axis.letter(),
                        listed(&sizes)
                    );
                    spans![loses, compared(worst.over.over(worst.of), "")]
                }
            };
            let is_key = worst.is_some() && contender.name == self.view.outline().default_contender;
            let sentence =
                spans!["On ", self.view.case(workload), ", ", code(&contender.name), clause];
            Some(self.finding(&["losses", &contender.name], is_key, sentence))
        });
        findings.collect()
    }
}
