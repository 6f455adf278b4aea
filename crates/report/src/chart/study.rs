//! Which charts a study gets, and what each shows.

use countout_results::{Counts, Estimate, Measured};
use countout_study::{Axis, ContenderInfo, Kind, WorkloadInfo};

use super::{Body, Chart, Dot, Group, Level, Lines, Series, footer};
use crate::pages::StudyView;
use crate::pages::findings::{OF_THOSE_MEASURED, is_baseline};
use crate::text::{listed, slug};
use crate::units::{Unit, grouped};

/// A time limit further above the slowest point than this would only squash the lines.
const NEAR_THE_TIME_LIMIT: f64 = 30.0;

/// Title, what the figures are, and their unit.
struct Topic(String, String, Unit);

/// The bars at the judge's limit: time, memory and allocations.
pub(crate) fn at_the_limit(view: &StudyView<'_>) -> Vec<Chart> {
    let (summary, name) = (&view.summary, &view.outline().name);
    let swept = view.distinct_workloads();
    let at_focus: Vec<(&WorkloadInfo, u64)> =
        swept.iter().filter_map(|&w| Some((w, summary.focus_size(&w.name)?))).collect();
    let at_largest = swept.iter().take(1).filter_map(|&w| Some((w, view.size_past_limit(w)?)));
    let with_largest: Vec<(&WorkloadInfo, u64)> =
        at_focus.iter().copied().chain(at_largest).collect();
    let place = match at_focus.iter().all(|&(_, size)| size == view.outline().max_n()) {
        true => "at the judge's limit",
        false => "at the largest size measured",
    };
    let count = |of: fn(Counts) -> u64| {
        move |m: Measured<'_>| Some(dot(m, Estimate::exact(of(m.point.counts?) as f64), false))
    };
    let topic = |title: String, quantity: &str, unit| Topic(title, quantity.into(), unit);
    let time = topic(format!("Time to solve {name} {place}"), "Time per input", Unit::Time);
    let memory = topic(
        format!("Peak memory to solve {name}"),
        "Peak heap bytes, with the answer but not the input",
        Unit::Bytes,
    );
    let allocations =
        topic(format!("Allocations to solve {name} {place}"), "Allocations per input", Unit::Count);
    let charts = [
        bars(view, "limit-time", time, &at_focus, &|m| Some(dot(m, m.time, m.leans_high()))),
        bars(view, "peak-memory", memory, &with_largest, &count(|counts| counts.peak_bytes))
            .map(|chart| Chart { notes: Vec::from_iter(view.stack_note(&with_largest)), ..chart }),
        bars(view, "allocations", allocations, &at_focus, &count(|counts| counts.allocations)),
    ];
    charts.into_iter().flatten().collect()
}

/// A workload's charts, its time first.
pub(crate) fn of_workload(view: &StudyView<'_>, workload: &WorkloadInfo) -> Vec<Chart> {
    let sweep = Sweep { view, workload };
    let mut charts = vec![sweep.time(), sweep.over_naive()];
    if view.summary.sizes(&workload.name).last() > Some(&view.outline().max_n()) {
        charts.extend([sweep.over_baseline(), sweep.per_element()]);
    }
    charts.push(sweep.steps());
    charts.into_iter().flatten().collect()
}

fn dot(measured: Measured<'_>, figure: Estimate, ringed: bool) -> Dot {
    Dot { size: measured.size(), figure, ringed }
}

fn series(view: &StudyView<'_>, contender: &ContenderInfo, dots: Vec<Dot>) -> Series {
    let is_floor = contender.kind == Kind::Floor;
    let remark = if is_floor { "not a solver" } else { contender.kind.words() }.into();
    Series {
        label: contender.name.clone(),
        remark,
        style: view.summary.style(&contender.name),
        is_floor,
        dots,
    }
}

fn chart(
    view: &StudyView<'_>,
    file: &str,
    Topic(title, quantity, unit): Topic,
    subtitle: String,
    body: Body,
) -> Chart {
    let mut chart = Chart {
        path: format!("{}/{file}", view.folder),
        title,
        subtitle,
        warning: view.unfit().map(|causes| format!("From {causes}: not for citing.")),
        notes: Vec::new(),
        footer: footer(&view.summary.run.provenance),
        quantity,
        unit,
        body,
    };
    if chart.dots().any(|dot| dot.ringed) {
        let mark = if matches!(chart.body, Body::Bars(_)) {
            "A † marks a figure that"
        } else {
            "A ringed point"
        };
        chart.notes.push(format!(
            "{mark} rests on a call of over a second, whose time is probably overestimated."
        ));
    }
    if chart.series().iter().any(|series| series.is_floor) {
        let floors =
            view.outline().contenders.iter().filter(|contender| contender.kind == Kind::Floor);
        chart.notes.extend(floors.map(|floor| format!("The floor is {}.", floor.summary)));
    }
    chart
}

fn bars(
    view: &StudyView<'_>,
    file: &str,
    topic: Topic,
    cases: &[(&WorkloadInfo, u64)],
    figure: &dyn Fn(Measured<'_>) -> Option<Dot>,
) -> Option<Chart> {
    let group = |&(workload, size): &(&WorkloadInfo, u64)| {
        let bar = |contender| {
            Some(series(
                view,
                contender,
                vec![figure(view.summary.get(&workload.name, &contender.name, size)?)?],
            ))
        };
        let bars: Vec<Series> =
            view.outline().contenders.iter().filter_map(|c: &ContenderInfo| bar(c)).collect();
        let label = format!(
            "{} ({}), {} = {}",
            workload.name,
            workload.summary,
            workload.axis.letter(),
            grouped(size)
        );
        (!bars.is_empty()).then_some(Group { label, bars })
    };
    let groups: Vec<Group> = cases.iter().filter_map(group).collect();
    let subtitle = format!("{}, solved in Rust. Shorter is better.", view.problem());
    let is_time = topic.2 == Unit::Time;
    let mut chart =
        (!groups.is_empty()).then(|| chart(view, file, topic, subtitle, Body::Bars(groups)))?;
    let unreliable = cases.iter().filter(|(workload, size)| {
        view.summary
            .floor(&workload.name, *size)
            .is_some_and(|floor| view.summary.is_unreliable_floor(floor))
    });
    let unreliable: Vec<String> = unreliable.map(|(workload, _)| workload.name.clone()).collect();
    if is_time && !unreliable.is_empty() {
        chart.notes.push(format!("Its time is unreliable on {}.", listed(&unreliable)));
    }
    Some(chart)
}

struct Sweep<'a> {
    view: &'a StudyView<'a>,
    workload: &'a WorkloadInfo,
}

impl<'a> Sweep<'a> {
    fn time(&self) -> Option<Chart> {
        let series = self.series(|m| Some(dot(m, m.time, m.leans_high())));
        let limits = self.view.outline().limits.iter();
        let steps: Vec<(u64, f64)> =
            limits.map(|limit| (limit.max_n, limit.seconds * 1e9)).collect();
        let is_near = |dot: &Dot| {
            let limit = steps.iter().find(|&&(max_n, _)| dot.size <= max_n);
            limit.is_some_and(|(_, limit_ns)| dot.figure.value * NEAR_THE_TIME_LIMIT > *limit_ns)
        };
        let shown =
            self.workload.axis == Axis::N && series.iter().flat_map(|s| &s.dots).any(is_near);
        let level = shown
            .then(|| Level { label: "the judge's time limit, for a whole program".into(), steps });
        let topic =
            Topic(format!("Time to solve {}", self.subject()), "Time per input".into(), Unit::Time);
        self.chart("time", topic, "Lower is faster.", series, level)
    }

    fn over_naive(&self) -> Option<Chart> {
        let naive = &self.view.outline().naive()?.name;
        let series = self.speedups(|m| {
            self.view
                .summary
                .get(&self.workload.name, naive, m.size())
                .filter(|_| m.name() != naive)
        });
        let title = format!("Speedup over the naive solution of {}", self.subject());
        let topic = Topic(title, format!("Speedup over {naive}"), Unit::Ratio);
        self.chart(
            "speedup",
            topic,
            "Higher is faster.",
            series,
            Some(Level::flat(1.0, format!("1×: as fast as {naive}"))),
        )
    }

    fn over_baseline(&self) -> Option<Chart> {
        let fastest = |size| self.view.summary.fastest(Kind::Baseline, &self.workload.name, size);
        let series = self.speedups(|m| {
            fastest(m.size())
                .filter(|_| matches!(m.contender.kind, Kind::Baseline | Kind::Optimized))
        });
        let leaders: Vec<Measured<'_>> =
            self.view.summary.sizes(&self.workload.name).into_iter().filter_map(fastest).collect();
        if series.iter().filter(|series| !series.dots.is_empty()).count() < 2 {
            return None;
        }
        let spans = leaders.chunk_by(|a, b| a.name() == b.name()).map(|span| {
            let [from, to] = [span[0], span[span.len() - 1]].map(|m| grouped(m.size()));
            format!(
                "{} at {}",
                span[0].name(),
                if from == to { from } else { format!("{from} to {to}") }
            )
        });
        let faced_all =
            leaders.iter().all(|&leader| self.view.summary.faced_all(leader, is_baseline));
        let among = if faced_all { "" } else { OF_THOSE_MEASURED };
        let title = format!("Speedup over the fastest baseline{among} for {}", self.subject());
        let topic =
            Topic(title, "Speedup over the fastest baseline at each size".into(), Unit::Ratio);
        let level = Some(Level::flat(1.0, "1×: as fast as the fastest baseline".into()));
        let mut chart =
            self.chart("speedup-over-baseline", topic, "Higher is faster.", series, level)?;
        chart.notes.push(format!(
            "The baseline with the best time is {}.",
            listed(&spans.collect::<Vec<String>>())
        ));
        Some(chart)
    }

    fn per_element(&self) -> Option<Chart> {
        let series = self
            .series(|m| Some(dot(m, m.time.scaled(1.0 / m.point.shape.n as f64), m.leans_high())));
        let topic = Topic(
            format!("Time per element for {}", self.subject()),
            "Time divided by N".into(),
            Unit::Time,
        );
        self.chart("time-per-element", topic, "A flat line is linear time.", series, None)
    }

    fn steps(&self) -> Option<Chart> {
        let steps = |m: Measured<'_>| m.point.counts?.steps;
        let mut series = self.series(|m| {
            Some(dot(m, Estimate::exact(steps(m).filter(|&count| count > 0)? as f64), false))
        });
        for (series, contender) in series.iter_mut().zip(&self.view.outline().contenders) {
            series.remark = contender.steps.clone().unwrap_or_default();
        }
        let mut notes = vec!["Steps of different kinds take different times.".to_owned()];
        if self
            .view
            .summary
            .all()
            .any(|m| m.point.name.workload == self.workload.name && steps(m) == Some(0))
        {
            notes.push("A count of zero is left out.".into());
        }
        let topic = Topic(
            format!("Steps taken to solve {}", self.subject()),
            "Steps on one input".into(),
            Unit::Count,
        );
        let mut chart = self.chart("steps", topic, "Exact counts.", series, None)?;
        chart.notes.extend(notes);
        Some(chart)
    }

    fn subject(&self) -> String {
        format!("{}: {}", self.view.outline().name, self.workload.summary)
    }

    /// One series per contender, in the outline's order; some may be empty.
    fn series(&self, figure: impl Fn(Measured<'a>) -> Option<Dot>) -> Vec<Series> {
        let of = |contender: &ContenderInfo| {
            let points = self.view.summary.series(&self.workload.name, &contender.name);
            series(self.view, contender, points.into_iter().filter_map(&figure).collect())
        };
        self.view.outline().contenders.iter().map(of).collect()
    }

    fn speedups(&self, baseline: impl Fn(Measured<'a>) -> Option<Measured<'a>>) -> Vec<Series> {
        self.series(|m| {
            let speedup = m.over(baseline(m).filter(|_| m.contender.kind != Kind::Floor)?);
            Some(match speedup.over.name() == m.name() {
                true => dot(m, Estimate::exact(1.0), false),
                false => dot(m, speedup.ratio(), speedup.rests_on_long_call()),
            })
        })
    }

    fn chart(
        &self,
        file: &str,
        topic: Topic,
        reading: &str,
        series: Vec<Series>,
        level: Option<Level>,
    ) -> Option<Chart> {
        let (view, workload) = (self.view, self.workload);
        let limits = view.outline().limits.iter().filter(|_| workload.axis == Axis::N);
        let limits =
            limits.map(|limit| (limit.max_n, format!("{} limit", limit.problem))).collect();
        let body = Lines { letter: workload.axis.letter(), series, limits, level }.into_body()?;
        let subtitle =
            format!("{}, workload {}, solved in Rust. {reading}", view.problem(), workload.name);
        let mut chart =
            chart(view, &format!("{}-{file}", slug(&workload.name)), topic, subtitle, body);
        let own = || view.summary.all().filter(|m| m.point.name.workload == workload.name);
        if let Some(bare) =
            own().find(Measured::is_mostly_overhead).filter(|_| chart.unit == Unit::Ratio)
        {
            chart.notes.push(format!(
                "The time of {} is mostly the overhead of a call: read its speedup as an order of magnitude.",
                bare.name()
            ));
        }
        let unreliable: Vec<String> = own()
            .filter(|&m| view.summary.is_unreliable_floor(m))
            .map(|m| grouped(m.size()))
            .collect();
        if !unreliable.is_empty() && chart.series().iter().any(|series| series.is_floor) {
            chart.notes.push(format!(
                "Its time is unreliable at {} = {}.",
                workload.axis.letter(),
                listed(&unreliable)
            ));
        }
        let points = &view.summary.run.points;
        if points
            .iter()
            .any(|point| point.name.workload == workload.name && point.rounds.is_empty())
        {
            chart.notes.push("Calls over the time budget were skipped.".into());
        }
        if !workload.random && chart.unit != Unit::Count {
            chart.notes.push(
                "Each size is one repeated input, which flatters branchy code at small N.".into(),
            );
        }
        Some(chart)
    }
}
