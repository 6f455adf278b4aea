//! The one place that puts a finding into words.

use countout_results::{Estimate, Judged};

use countout_study::Kind;

use super::{Finding, Gist, Rival};
use crate::analysis::{geometric_mean, share_of_inputs};
use crate::document::Citable;
use crate::line::{Line, code, spans, strong};
use crate::lists::distinct;
use crate::rows::{Quantity, Relation, Row, Series, Value};
use crate::text::OF_THOSE_MEASURED;
use crate::units::{Unit, grouped, mebibytes};
use crate::verdict::worst;

impl Finding<'_> {
    pub(crate) fn citable(&self) -> Citable {
        let inputs =
            self.subjects.iter().filter_map(|time| Some(format!("; {}", time.series.input()?)));
        let source = self.source.citation() + &distinct(inputs).concat();
        let source_in_brief = self.source.footer();
        Citable {
            anchor: self.anchor.clone(),
            context: self.context(),
            sentence: self.sentence(),
            source,
            source_in_brief,
        }
    }

    /// What a sentence of an answer needs before it to stand alone.
    pub(crate) fn context(&self) -> String {
        let is_of_an_answer = matches!(self.kind, Gist::Wins | Gist::NoWinner | Gist::Takes);
        if is_of_an_answer {
            format!("On {}: ", self.subjects[0].series.study)
        } else {
            String::new()
        }
    }

    pub(crate) fn sentence(&self) -> Line {
        let subject = match self.kind {
            Gist::Verdict(judged) => return verdict(judged),
            Gist::Outcome(series, row) => return outcome(series, row),
            Gist::Across(set) => return self.across(set),
            Gist::Wins => return self.wins(),
            Gist::NoWinner => return self.no_winner(),
            Gist::Takes => return one_time(self.subjects[0], self.figures.first().copied()),
            _ => self.subjects[0],
        };
        let series = subject.series;
        let name = code(subject.name());
        let among = if self.lacks_a_rival { OF_THOSE_MEASURED } else { "" };
        let is_limit = series.limits.first().is_some_and(|limit| limit.max_n == subject.size());
        let limit = if is_limit { ", the judge's limit" } else { "" };
        let at_size =
            spans![format!("at {}", series.place(subject.size())), limit, ", ", name.clone()];
        let statement = match (self.kind, self.largest_figure()) {
            (Gist::Fastest { has_rivals }, _) => {
                let tied = Line::listed(
                    self.subjects[1..].iter().map(|time| code(time.name()).into()),
                    "and",
                );
                let standing = if !has_rivals {
                    Line::default()
                } else if tied.is_empty() {
                    format!(" is the fastest{among} and").into()
                } else if self.figures.iter().all(|speedup| speedup.relation() == Relation::Tie) {
                    spans![format!(" ties for fastest{among} with "), tied, ", and"]
                } else {
                    let doubt = spans!["; this run cannot tell whether it is faster than ", tied];
                    return spans![
                        "On ",
                        series.case_in_full(),
                        ", ",
                        at_size,
                        takes(subject),
                        doubt,
                        "."
                    ];
                };
                spans![at_size, standing, takes(subject)]
            }
            (Gist::PaysOff(build, theirs), speedup) => {
                spans![at_size, pays_off(build, theirs, speedup)]
            }
            (Gist::Lead(rival), Some(speedup)) => spans![at_size, against(rival, speedup, among)],
            (Gist::Change(_) | Gist::Variant, Some(speedup)) => {
                spans![at_size, compared(speedup, "")]
            }
            (Gist::FixWins, Some(most)) => {
                let wins = format!(", beats every baseline{among} at {}", self.sizes(most));
                spans!["the article's own fix, ", name, wins, compared(most, "")]
            }
            (Gist::Crossovers, _) => Line::join(self.figures.chunks(2).map(crossover), "; then "),
            (_, Some(worst)) => {
                spans![name, " loses at ", self.sizes(worst), compared(worst.inverse(), "")]
            }
            (_, None) => {
                let first = series.place(subject.size());
                let sizes = self.subjects[1..].last().map_or(first.clone(), |last| {
                    format!("any measured size from {first} to {}", series.size(last.size()))
                });
                let unclear = series.places(self.unclear.iter().map(|time| time.size()));
                match self.unclear.len() {
                    0 => spans![name, format!(" loses to no contender{among} at {sizes}")],
                    all if all == self.subjects.len() => spans![
                        "this run cannot tell whether ",
                        name,
                        format!(" loses at {unclear}")
                    ],
                    _ => spans![
                        name,
                        format!(
                            " clearly loses to no contender{among} at {sizes}, but at {unclear} this run cannot tell"
                        )
                    ],
                }
            }
        };
        let start =
            if let Gist::Change(what) = self.kind { format!("{what}: on ") } else { "On ".into() };
        spans![start, series.case_in_full(), ", ", statement, "."]
    }

    /// `N = 10 and 20, by most at N = 10, where it`.
    fn sizes(&self, most: Value<'_>) -> String {
        let places = most.series.places(self.figures.iter().map(|each| each.size()));
        if self.figures.len() == 1 {
            return format!("{places}, where it");
        }
        format!("{places}, by most at {}, where it", most.series.place(most.size()))
    }

    fn across(&self, set: &str) -> Line {
        let (speedups, wins) = self.figures.split_at(self.subjects.len());
        let best = speedups[0];
        let mean = geometric_mean(speedups);
        let among = if self.lacks_a_rival { OF_THOSE_MEASURED } else { "" };
        let (lead, doubt) = match Relation::of(mean) {
            Relation::Faster => {
                (format!(" is the fastest{among}, and {} as fast as ", Unit::Ratio.value(mean)), "")
            }
            Relation::Tie => (format!(" ties for fastest{among} with "), ""),
            _ => (" may be faster or slower than ".into(), "; this run cannot tell"),
        };
        let workloads = best.series.outline.iter().flat_map(|outline| &outline.workloads);
        let in_set = workloads.filter(|workload| workload.group() == set && !workload.is_build());
        let inputs = share_of_inputs(speedups.len(), in_set.count());
        let never_loses = wins.is_empty() && self.unclear.is_empty();
        let losses = wins.iter().map(|win| {
            spans![" On ", code(win.workload()), " it", compared(win.inverse(), ""), "."]
        });
        spans![
            format!("On {}, by geometric mean over {inputs} of ", best.series.study),
            code(set),
            ", ",
            code(best.name()),
            lead,
            code(best.rival().name()),
            format!(" (rerun band {})", Unit::Ratio.band(mean)),
            Line(distinct(speedups.iter().flat_map(|speedup| speedup.marks().0))),
            doubt,
            ".",
            if never_loses { " It loses on none of them." } else { "" },
            Line::join(losses, "")
        ]
    }
}

fn one_time(time: Value<'_>, best_over_it: Option<Value<'_>>) -> Line {
    let is_alone = time
        .series
        .outline
        .is_none_or(|outline| outline.workloads.iter().filter(|w| !w.is_build()).count() == 1);
    let on = if is_alone { Line::default() } else { spans![" on ", code(time.workload())] };
    let role = if time.series.is(Kind::Baseline) { "the baseline " } else { "" };
    spans![
        format!("At {}", time.series.place(time.size())),
        on,
        ", ",
        role,
        code(time.name()),
        takes(time),
        best_over_it.map(|speedup| spans![", so ", code(speedup.name()), compared(speedup, "")]),
        "."
    ]
}

fn against(rival: Rival, speedup: Value<'_>, among: &str) -> Option<Line> {
    let other = speedup.rival();
    let (work, complexity) = other.series.contender.map(|c| (&c.summary, c.complexity))?;
    let role = match rival {
        Rival::Floor if other.row.is_unreliable_floor => {
            let why = "whose time is unreliable in this run";
            return Some(format!(" cannot be compared with the floor, {work}, {why}").into());
        }
        Rival::Floor => format!("{work}, the "),
        Rival::Naive => "the naive ".into(),
        Rival::FastestBaseline => format!("the fastest baseline{among}, "),
        Rival::ScalingBaseline => format!("the fastest {complexity} baseline{among}, "),
        Rival::Baseline => "the baseline, ".into(),
        Rival::RunnerUp => "the next fastest, ".into(),
    };
    Some(compared(speedup, &role))
}

fn pays_off(build: Value<'_>, theirs: Option<Value<'_>>, speedup: Option<Value<'_>>) -> Line {
    let held = build
        .row
        .answer_bytes
        .map(|bytes| format!(", which holds {}", Unit::Bytes.exact(bytes as f64)));
    let outlook = speedup.map(|speedup| {
        let other = code(speedup.rival().name());
        let [ours, rivals] = [speedup.time(), speedup.rival()].map(|time| time.estimate);
        let theirs = theirs.map_or(Estimate::exact(0.0), |build| build.estimate);
        let queries = |extra_ns: f64, saved_ns: f64| {
            Unit::Count.roughly((extra_ns / saved_ns).max(1.0), f64::round)
        };
        let saved = rivals.value - ours.value;
        let outlook = match speedup.relation() {
            Relation::Faster if build.estimate.lo > theirs.hi => {
                format!(
                    ", that pays off after about {} queries",
                    queries(build.estimate.value - theirs.value, saved)
                )
            }
            // The two builds may take equally long, so only the worst case can be told.
            Relation::Faster => format!(
                ", that pays off within about {} queries",
                queries(build.estimate.hi - theirs.lo, saved)
            ),
            Relation::Slower => ", its queries are slower".into(),
            Relation::Tie => ", its queries tie, so this run shows nothing to pay for that".into(),
            Relation::Unclear => ", this run cannot tell whether that pays off".into(),
        };
        spans![". Against ", other, outlook]
    });
    spans![takes(build), " to build its structure", held, outlook]
}

fn crossover(wins: &[Value<'_>]) -> Line {
    let place = |win: Value<'_>| win.series.place(win.size());
    let lead = |win: Value<'_>| {
        spans![
            code(win.name()),
            format!(" leads at {} by ", place(win)),
            factor(win, Line::default())
        ]
    };
    let sizes = format!("the lead changes between {} and {}: ", place(wins[0]), place(wins[1]));
    spans![sizes, lead(wins[0]), ", and ", lead(wins[1])]
}

/// ` takes 12 µs (rerun band 11–13 µs)`.
pub(crate) fn takes(time: Value<'_>) -> Line {
    let overhead = if time.row.is_mostly_overhead { "; mostly the overhead of a call" } else { "" };
    let value = Unit::Time.value(time.estimate);
    let band = Unit::Time.band(time.estimate);
    let per_query = if time.series.has_queries() { " per query" } else { "" };
    let rate = time.other(time.series.usual_quantity).filter(|rate| rate.unit() != Unit::Time).map(
        |rate| {
            let unit = if rate.unit() == Unit::Rate { Unit::ItemRate } else { rate.unit() };
            format!(", which is {}", unit.banded(rate.estimate))
        },
    );
    spans![format!(" takes {value}{per_query} (rerun band {band}{overhead})"), rate, time.marks()]
}

/// `1.3× (rerun band 1.2–1.4×)`, with `between` after the figure.
fn factor(speedup: Value<'_>, between: Line) -> Line {
    if speedup.is_order_of_magnitude() {
        return spans![speedup.factor(), between, speedup.marks()];
    }
    let band = format!(" (rerun band {})", Unit::Ratio.band(speedup.estimate));
    spans![speedup.factor(), between, band, speedup.marks()]
}

/// The verb and what follows it, for the speedup's own contender. `role` introduces the other.
pub(crate) fn compared(speedup: Value<'_>, role: &str) -> Line {
    let other = spans![role, code(speedup.rival().name())];
    match speedup.relation() {
        Relation::Tie => {
            let [a, b] =
                [speedup.time(), speedup.rival()].map(|time| Unit::Time.band(time.estimate));
            spans![" ties with ", other, format!(" (rerun bands {a} and {b})"), speedup.marks()]
        }
        Relation::Unclear => {
            let band = format!(
                "; this run cannot tell (rerun band of its speedup {})",
                Unit::Ratio.band(speedup.estimate)
            );
            spans![" may be faster or slower than ", other, band, speedup.marks()]
        }
        Relation::Faster => spans![" is ", factor(speedup, spans![" as fast as ", other])],
        Relation::Slower => {
            spans![" takes ", factor(speedup.inverse(), spans![" as long as ", other])]
        }
    }
}

fn verdict(judged: &Judged) -> Line {
    let reason = match &judged.failure {
        Some(failure) => format!(": {}.", failure.detail),
        None => format!(" after {} inputs.", grouped(judged.inputs_tried)),
    };
    let rules =
        format!(" under {}'s limits for {} is ", judged.limit.problem, judged.language_in_prose());
    spans![
        "The verdict on ",
        code(&judged.program.name),
        rules,
        strong(judged.verdict().words()),
        reason,
        String::from_iter(
            worst(judged).into_iter().map(|(what, words)| format!(" Its {what} is {words}."))
        )
    ]
}

fn outcome(series: &Series<'_>, row: &Row) -> Line {
    let time = Value::of(Quantity::Time, series, row).map(takes);
    let used = time.zip(row.memory.map(mebibytes));
    spans![
        "On ",
        series.case_in_full(),
        format!(", at {}, ", series.place(row.size)),
        code(&series.name),
        used.map(|(time, extra)| spans![time, format!(" and {extra} more than idle, and")]),
        format!(" gets the verdict {}.", row.status.outcome().words())
    ]
}
