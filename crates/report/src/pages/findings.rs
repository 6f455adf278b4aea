//! One plain sentence per result.

use countout_results::{Measured, Speedup};
use countout_study::{ContenderInfo, Kind, WorkloadInfo};

use super::StudyView;
use super::comparison::{compared, factor, takes};
use crate::document::{Finding, Line, code, spans};
use crate::model::{Cites, OF_THOSE_MEASURED, Race, Rivals};
use crate::text::listed;
use crate::units::grouped;

/// The findings under one title.
pub(super) struct Topic {
    pub(super) title: &'static str,
    pub(super) findings: Vec<Finding>,
    /// The anchors of findings that another run could have, but this one has not.
    pub(super) absent: Vec<String>,
}

/// A topic may have no findings.
pub(super) fn by_topic(view: &StudyView<'_>) -> [Topic; 5] {
    let topic = |title, workloads: Vec<&WorkloadInfo>, find: fn(&mut Finder<'_, '_>)| {
        let mut topic = Topic { title, findings: Vec::new(), absent: Vec::new() };
        for (index, workload) in workloads.into_iter().enumerate() {
            find(&mut Finder { view, workload, is_headline: index == 0, topic: &mut topic });
        }
        topic
    };
    [
        topic("The fastest", view.distinct_workloads(), |finder| finder.fastest()),
        topic("One change at a time", view.distinct_workloads(), |finder| finder.changes()),
        topic("Where an article's fix wins", view.workloads(), |finder| finder.fixes()),
        topic("Crossovers", view.workloads(), |finder| finder.crossovers()),
        topic(
            if view.is_own() {
                "Where contenders lose"
            } else {
                "Where the optimized contenders lose"
            },
            view.workloads(),
            |finder| finder.losses(),
        ),
    ]
}

pub(crate) fn all(view: &StudyView<'_>) -> Vec<Finding> {
    by_topic(view).into_iter().flat_map(|topic| topic.findings).collect()
}

/// Those that the overview repeats. A time that is mostly overhead does not lead.
pub(super) fn key(view: &StudyView<'_>) -> Vec<Finding> {
    let mut topics = by_topic(view);
    if view.summary.all().any(|measured| measured.is_mostly_overhead()) {
        topics[..3].rotate_left(1);
    }
    topics.into_iter().flat_map(|topic| topic.findings).filter(|finding| finding.is_key).collect()
}

/// The fastest solver, and those that tie with it. Among them the default goes first, so that a
/// rerun names the same one.
pub(super) fn leaders<'a>(view: &StudyView<'a>, workload: &str, size: u64) -> Vec<Measured<'a>> {
    let mut ranking = view.summary.ranking(workload, size);
    if let Some(&fastest) = ranking.first() {
        ranking.retain(|other| other.time.ties_with(fastest.time));
    }
    ranking.sort_by_key(|measured| measured.name() != view.outline().default_contender);
    ranking
}

struct Finder<'a, 't> {
    view: &'a StudyView<'a>,
    workload: &'a WorkloadInfo,
    is_headline: bool,
    topic: &'t mut Topic,
}

/// A sentence without its full stop, the points that it rests on, and what it asserts.
struct Statement<'a>(Line, Vec<Measured<'a>>, Vec<Race>);

impl<'a> Finder<'a, '_> {
    fn add(&mut self, anchor: &[&str], is_key: bool, statement: Option<Statement<'_>>) {
        let anchor = self.view.anchor(&[&[&*self.workload.name], anchor].concat());
        let Some(Statement(sentence, points, races)) = statement else {
            return self.topic.absent.push(anchor);
        };
        let sentence = spans![sentence, ".", self.repeated_input(&points)];
        let run = self.view.source;
        let (source, source_in_brief) = (run.citation(), run.short_citation());
        let finding = Finding { anchor, sentence, source, source_in_brief, is_key, races };
        self.topic.findings.push(finding);
    }

    fn repeated_input(&self, points: &[Measured<'_>]) -> String {
        let repeated = points.iter().filter(|measured| measured.point.pool == 1);
        let Some(first) = repeated.map(Measured::size).min() else { return String::new() };
        let subject = match points.iter().any(|measured| measured.size() < first) {
            true => format!("From {} up, this", self.view.size_of(self.workload, first)),
            false => "This".into(),
        };
        let each = if points.iter().any(|m| m.size() > first) { " per size" } else { "" };
        let is_long = self.workload.random && !self.view.is_own();
        let remark = if is_long { ", too long for the CPU to learn" } else { "" };
        format!(" {subject} rests on one repeated input{each}{remark}.")
    }

    fn place(&self, size: u64) -> Line {
        let limit = if size == self.view.outline().max_n() { ", the judge's limit" } else { "" };
        spans![
            self.view.case_in_full(self.workload),
            format!(", at {}{limit}, ", self.view.size_of(self.workload, size))
        ]
    }

    /// `N = 10 and 20, by most at N = 10`, and the largest of the speedups.
    fn sizes_and_most(&self, speedups: &[Speedup<'a>]) -> Option<(String, Speedup<'a>)> {
        let most = *speedups.iter().max_by(|a, b| a.ratio().value.total_cmp(&b.ratio().value))?;
        let sizes: Vec<String> = speedups.iter().map(|each| grouped(each.of.size())).collect();
        let mut text = format!("{} = {}", self.view.size_name(self.workload), listed(&sizes));
        if sizes.len() > 1 {
            text += &format!(", by most at {}", self.view.size_of(self.workload, most.of.size()));
        }
        Some((text, most))
    }

    fn get(&self, contender: &str, size: u64) -> Option<Measured<'a>> {
        self.view.summary.get(&self.workload.name, contender, size)
    }

    /// Qualifies a superlative if some rival was not measured.
    fn among(
        &self,
        leaders: &[Measured<'_>],
        is_rival: fn(&ContenderInfo) -> bool,
    ) -> &'static str {
        let faced_all = |&leader: &Measured<'_>| self.view.summary.faced_all(leader, is_rival);
        if leaders.iter().all(faced_all) { "" } else { OF_THOSE_MEASURED }
    }

    fn fastest(&mut self) {
        for (index, size) in self.view.key_sizes(self.workload).into_iter().enumerate() {
            self.fastest_at(size, index == 0);
        }
    }

    fn fastest_at(&mut self, size: u64, is_in_focus: bool) {
        let (summary, workload) = (self.view.summary, &self.workload.name);
        let leaders = leaders(self.view, workload, size);
        let Some((&best, tied)) = leaders.split_first() else { return };
        let ranking = summary.ranking(workload, size);
        let among = self.among(&[best], |_| true);
        let standing = match tied {
            _ if ranking.len() == 1 => Line::default(),
            [] => format!(" is the fastest{among} and").into(),
            _ => spans![
                format!(" ties for fastest{among} with "),
                Line::join(tied.iter().map(|m| code(m.name()).into()), " and "),
                ", and"
            ],
        };
        let against = |other: Option<Measured<'a>>, role: &dyn Fn(Measured<'a>) -> String| {
            let other = other.filter(|other| other.name() != best.name())?;
            Some(compared(best.over(other), &role(other)))
        };
        let naive = summary.fastest(Kind::Naive, workload, size);
        let over_naive = against(naive, &|_| "the naive ".into());
        let baseline = summary.fastest(Kind::Baseline, workload, size);
        let is_own = self.view.is_own();
        let over_baseline = against(baseline, &|baseline| match is_own {
            true => "the baseline, ".into(),
            false => format!("the fastest baseline{}, ", self.among(&[baseline], is_baseline)),
        });
        let runner_up = ranking.iter().copied().find(|other| other.name() != best.name());
        let runner_up =
            runner_up.filter(|other| is_own && tied.is_empty() && !is_baseline(other.contender));
        let over_runner_up = against(runner_up, &|_| "the next fastest, ".into());
        let scaling = ranking.iter().copied().find(|m| is_scaling_baseline(m.contender));
        let scaling = scaling.filter(|m| baseline.is_some_and(|b| b.name() != m.name()));
        let over_scaling = against(scaling, &|scaling| {
            let among = self.among(&[scaling], is_scaling_baseline);
            format!("the fastest {} baseline{among}, ", scaling.contender.complexity)
        });
        let floor = summary.floor(workload, size);
        let over_floor = floor.filter(|_| !is_in_focus).map(|floor| {
            let work = &floor.contender.summary;
            match summary.is_unreliable_floor(floor) {
                true => format!(" cannot be compared with the floor, {work}, whose time is unreliable in this run").into(),
                false => compared(best.over(floor), &format!("{work}, the ")),
            }
        });

        let is_overhead = best.is_mostly_overhead();
        let leads = is_own || self.is_headline && !is_overhead;
        let time_leads =
            is_own || self.is_headline && (ranking.len() == 1 || is_overhead && is_in_focus);
        let named =
            |rival: Option<Measured<'_>>| rival.map(|rival| Rivals::Named(rival.name().into()));
        let floor = named(floor.filter(|&floor| !summary.is_unreliable_floor(floor)));
        let clauses = [
            ("fastest", time_leads, Some(spans![standing, takes(best)]), Some(Rivals::Solvers)),
            ("over-naive", leads && is_in_focus, over_naive, named(naive)),
            ("over-baseline", leads, over_baseline, Some(Rivals::Baselines)),
            ("over-scaling-baseline", false, over_scaling, Some(Rivals::ScalingBaselines)),
            ("over-floor", false, over_floor, floor),
        ];
        let of_own = is_own.then(|| ("over-runner-up", true, over_runner_up, named(runner_up)));
        let clauses = clauses
            .into_iter()
            .filter(|(what, ..)| !is_own || ["fastest", "over-baseline"].contains(what));
        for (what, is_key, clause, rivals) in clauses.chain(of_own) {
            let cites = if what == "fastest" { Cites::Time } else { Cites::Speedup };
            let races = Vec::from_iter(rivals.map(|rivals| Race::new(best, rivals, cites)));
            let sentence = |clause| spans!["On ", self.place(size), code(best.name()), clause];
            let statement = clause.map(|clause| Statement(sentence(clause), vec![best], races));
            self.add(&[&size.to_string(), what], is_key, statement);
        }
    }

    fn changes(&mut self) {
        let outline = self.view.outline();
        let Some(size) = self.view.summary.focus_size(&self.workload.name) else { return };
        for change in &outline.changes {
            let pair = self.get(&change.to, size).zip(self.get(&change.from, size));
            let statement = pair.map(|(to, from)| {
                let (start, clause) =
                    (format!("{}: on ", change.what), compared(to.over(from), ""));
                let sentence = spans![start, self.place(size), code(&change.to), clause];
                Statement(sentence, vec![to], vec![Race::of_speedup(to.over(from))])
            });
            let from_naive = outline.naive().is_some_and(|naive| naive.name == change.from);
            self.add(
                &["change", &change.from, &change.to],
                from_naive && self.is_headline,
                statement,
            );
        }
    }

    fn fixes(&mut self) {
        for fix in self.view.outline().solvers().filter(|solver| solver.kind == Kind::Fix) {
            let wins = self.view.summary.wins_over_baselines(&self.workload.name, &fix.name);
            let points: Vec<Measured<'_>> = wins.iter().map(|win| win.of).collect();
            let statement = self.sizes_and_most(&wins).map(|(sizes, most)| {
                let among = self.among(&points, is_baseline);
                let sentence = spans![
                    "On ",
                    self.view.case_in_full(self.workload),
                    ", the article's own fix, ",
                    code(&fix.name),
                    format!(", beats every baseline{among} at {sizes}, where it"),
                    compared(most, "")
                ];
                let leads =
                    points.iter().map(|&win| Race::new(win, Rivals::Baselines, Cites::Lead));
                let races = leads.chain([Race::of_speedup(most)]).collect();
                Statement(sentence, points, races)
            });
            self.add(&["beats-baselines", &fix.name], true, statement);
        }
    }

    /// Between contenders one change apart, and between the default and each other one.
    fn crossovers(&mut self) {
        let outline = self.view.outline();
        let mut pairs: Vec<(&str, &str)> =
            outline.changes.iter().map(|change| (&*change.from, &*change.to)).collect();
        for pair in outline.solvers().map(|other| (&*other.name, &*outline.default_contender)) {
            if pair.0 != pair.1 && !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
        if self.view.is_own() {
            let names: Vec<&str> = outline.solvers().map(|solver| &*solver.name).collect();
            let later = |(place, &first)| names[place + 1..].iter().map(move |&next| (first, next));
            pairs = names.iter().enumerate().flat_map(later).collect();
        }
        let (view, workload) = (self.view, self.workload);
        let lead = |win: Speedup<'_>| {
            let at = format!(" at {} by ", view.size_of(workload, win.of.size()));
            spans![code(win.of.name()), " leads", at, factor(win, Line::default())]
        };
        for (first, second) in pairs {
            let crossovers = self.view.summary.crossovers(&workload.name, first, second);
            let clauses = crossovers.iter().map(|crossover| {
                let [from, to] = [crossover.before, crossover.after]
                    .map(|win| view.size_of(workload, win.of.size()));
                spans![
                    format!("the lead changes between {from} and {to}: "),
                    lead(crossover.before),
                    ", and ",
                    lead(crossover.after)
                ]
            });
            let sentence = spans![
                "On ",
                self.view.case_in_full(workload),
                ", ",
                Line::join(clauses, "; then ")
            ];
            let wins = || crossovers.iter().flat_map(|c| [c.before, c.after]);
            let (points, races) = wins().map(|win| (win.of, Race::of_speedup(win))).unzip();
            let statement = wins().next().map(|_| Statement(sentence, points, races));
            self.add(&["crossover", first, second], false, statement);
        }
    }

    fn losses(&mut self) {
        let (view, workload) = (self.view, self.workload);
        let (outline, summary) = (view.outline(), view.summary);
        for contender in outline.solvers().filter(|solver| solver.kind == Kind::Optimized) {
            let mut contested = summary.series(&workload.name, &contender.name);
            contested.retain(|measured| summary.ranking(&workload.name, measured.size()).len() > 1);
            let losses = summary.losses(&workload.name, &contender.name);
            let start =
                spans!["On ", self.view.case_in_full(workload), ", ", code(&contender.name)];
            let races = contested.iter().map(|&own| Race::new(own, Rivals::Solvers, Cites::Loss));
            let statement = match (self.sizes_and_most(&losses), &contested[..]) {
                (Some((sizes, worst)), _) => {
                    let loses = format!(" loses at {sizes}, where it");
                    let sentence = spans![start, loses, compared(worst.over.over(worst.of), "")];
                    let races = races.chain([Race::of_speedup(worst.over.over(worst.of))]);
                    Some(Statement(
                        sentence,
                        losses.iter().map(|loss| loss.of).collect(),
                        races.collect(),
                    ))
                }
                (None, []) => None,
                (None, [first, later @ ..]) => {
                    let first = view.size_of(workload, first.size());
                    let sizes = later.last().map_or(first.clone(), |last| {
                        format!("any measured size from {first} to {}", grouped(last.size()))
                    });
                    let among = self.among(&contested, |_| true);
                    let sentence =
                        spans![start, format!(" loses to no contender{among} at {sizes}")];
                    Some(Statement(sentence, contested.clone(), races.collect()))
                }
            };
            let is_default = contender.name == outline.default_contender && !view.is_own();
            let is_key = !losses.is_empty() && is_default;
            self.add(&["losses", &contender.name], is_key, statement);
        }
    }
}

pub(super) fn is_baseline(contender: &ContenderInfo) -> bool {
    Rivals::Baselines.include(contender)
}

fn is_scaling_baseline(contender: &ContenderInfo) -> bool {
    Rivals::ScalingBaselines.include(contender)
}
