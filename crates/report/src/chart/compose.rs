//! From selected series to what a chart shows of them.

use countout_study::Kind;

use super::{Body, Chart, Curve, Dot, Face, Group, Lines, Look, Pen, Row, Ruler, limits, title};
use crate::model::{Metric, Scope, Shown, Status, Track, Value};
use crate::text::{distinct, language_name, titled};
use crate::units::Unit;

const DEFAULT_WIDTH: u32 = 960;
/// Past this ratio, the shortest bar could not be told from none.
const WIDEST_RANGE_OF_BARS: f64 = 100.0;

impl Chart {
    pub(crate) fn of(shown: &Shown<'_>, look: &Look, font: Option<&'static Face>) -> Self {
        let is_one_size = shown.sizes().len() == 1;
        let is_log = !look.linear && prefers_log(shown, is_one_size);
        let own_label = if is_one_size { &look.x_label } else { &look.y_label };
        let figures = axis(own_label, &shown.quantity(), shown.unit(), is_log);
        let body = match is_one_size {
            true => Body::Rows(groups(shown, look)),
            false => Body::Lines(Lines {
                sizes: axis(&look.x_label, shown.size_name(), Unit::Count, !look.linear),
                lines: lines(shown, is_log),
                marks: limits::marks(shown),
            }),
        };

        let result = title::result(shown);
        let is_described = look.title.is_none() && result.is_none();
        let description = if is_described { String::new() } else { shown.description() + ". " };
        let subtitle = format!("{description}{} {}", shown.setting(), reading(shown, is_one_size));
        let sources = shown.sources();
        let mixing = sources.difference().map(|what| format!("These runs are of {what}."));
        Self {
            title: look.title.clone().or(result).unwrap_or_else(|| shown.description()),
            subtitle: look.subtitle.clone().unwrap_or(subtitle),
            warning: sources.unfit().map(|causes| format!("From {causes}: not for citing.")),
            notes: (!look.no_notes).then(|| notes(shown, is_one_size, is_log)),
            footer: mixing.into_iter().chain(sources.footer()).collect(),
            figures,
            levels: limits::levels(shown),
            body,
            width: look.width.unwrap_or(DEFAULT_WIDTH).into(),
            is_dark: look.dark,
            font,
        }
    }
}

fn prefers_log(shown: &Shown<'_>, is_one_size: bool) -> bool {
    let positive = || shown.values().filter_map(|v| v.figure).map(|f| f.value).filter(|&v| v > 0.0);
    let range = positive().fold(0.0, f64::max) / positive().fold(f64::INFINITY, f64::min);
    match (shown.metric, shown.scope) {
        (Metric::Speedup, _) => true,
        // It starts near zero, where a log axis would magnify the noise.
        (Metric::Memory, Scope::WholeProcess) => false,
        _ if is_one_size => range > WIDEST_RANGE_OF_BARS,
        _ => positive().next().is_some(),
    }
}

fn axis(own_label: &Option<String>, name: &str, unit: Unit, is_log: bool) -> Ruler {
    let label = format!("{name}{}", if is_log { " (log scale)" } else { "" });
    Ruler { label: own_label.clone().unwrap_or(label), unit, is_log }
}

fn reading(shown: &Shown<'_>, is_one_size: bool) -> &'static str {
    match (shown.metric, is_one_size) {
        (Metric::Speedup, false) => "Higher is faster.",
        (Metric::Speedup, true) => "More is faster.",
        (Metric::Time, false) => "Lower is faster.",
        (Metric::PerElement, false) => "A flat line is linear time.",
        _ => "Less is better.",
    }
}

fn pen(shown: &Shown<'_>, track: &Track<'_>, by_workload: bool) -> Pen {
    let kind = |track: &Track<'_>| {
        (track.origin.clone(), by_workload.then(|| track.series.workload.name.clone()))
    };
    let kinds = distinct(shown.tracks.iter().map(kind));
    let count = |name| distinct(shown.tracks.iter().filter(|t| t.name() == name).map(kind)).len();
    let has_namesakes = shown.tracks.iter().any(|track| count(track.name()) > 1);
    let variant =
        kinds.iter().position(|known| has_namesakes && *known == kind(track)).unwrap_or(0);
    Pen { style: track.series.style, variant, is_floor: track.series.is_floor() }
}

fn is_ringed(value: &Value<'_>) -> bool {
    value.rests_on_long_call() || value.sample.status != Status::Measured
}

fn lines(shown: &Shown<'_>, is_log: bool) -> Vec<Curve> {
    let has_workloads = shown.workloads().len() > 1;
    let line = |track: &Track<'_>| {
        let series = track.series;
        let placeable = track.figures().filter(|(_, figure)| !is_log || figure.value > 0.0);
        let dots = placeable.map(|(value, figure)| {
            let (size, ringed) = (value.size(), is_ringed(value));
            let words =
                format!("{} at {}: {}", track.full_label(), shown.place(size), value.words(true));
            Dot { size, figure, words, ringed }
        });
        let role = match series.contender {
            _ if track.label != series.name => String::new(),
            _ if series.is_floor() => "not a solver".into(),
            _ if series.is_beside() => "countout's own".into(),
            Some(_) if series.is_own() && !series.is(Kind::Baseline) => String::new(),
            Some(contender) => contender.kind.words().into(),
            None => format!("judged as {}", language_name(series.language)),
        };
        let workload = Some(series.workload.name.clone()).filter(|_| has_workloads);
        let origin = Some(track.origin.clone()).filter(|origin| !origin.is_empty());
        let differences = workload.into_iter().chain(origin).reduce(|a, b| format!("{a}, {b}"));
        Curve {
            label: track.label.clone(),
            remark: differences.unwrap_or(role),
            pen: pen(shown, track, true),
            dots: dots.collect(),
        }
    };
    shown.tracks.iter().map(line).filter(|line| !line.dots.is_empty()).collect()
}

fn groups(shown: &Shown<'_>, look: &Look) -> Vec<Group> {
    let (workloads, size) = (shown.workloads(), shown.sizes()[0]);
    let row = |track: &Track<'_>| {
        let value = track.at(size)?;
        let pen = pen(shown, track, false);
        Some(Row { label: track.full_label(), pen, figure: value.figure, text: value.words(true) })
    };
    let groups = workloads.iter().map(|workload| {
        let own = shown.tracks.iter().filter(|track| track.series.workload.name == workload.name);
        let label = titled(&workload.name, &workload.summary);
        let label = if workloads.len() > 1 { label } else { String::new() };
        Group { label, rows: own.filter_map(row).collect() }
    });
    let heading = look.y_label.clone().map(|label| Group { label, rows: Vec::new() });
    heading.into_iter().chain(groups).collect()
}

/// Those on how to read the drawing, then those on the figures.
fn notes(shown: &Shown<'_>, is_one_size: bool, is_log: bool) -> Vec<String> {
    let any = |test: fn(&Value<'_>) -> bool| shown.values().any(|v| v.figure.is_some() && test(v));
    let has_bands = any(|value| value.figure.is_some_and(|figure| figure.hi > figure.lo));
    let has_long_calls = any(|value| value.rests_on_long_call());
    let long_call = "rests on a call of over a second, whose time is probably overestimated.";
    let notes = match is_one_size {
        true => vec![
            (has_bands, "Brackets and whiskers show the band in which a rerun is expected.".into()),
            (has_long_calls, format!("A † marks a figure that {long_call}")),
        ],
        false => vec![
            (has_bands, "Shading shows the band in which a rerun is expected; it may be thinner than the line.".into()),
            (has_long_calls, format!("A ringed point {long_call}")),
            (any(|v| v.sample.status != Status::Measured), "A ringed point was not accepted.".into()),
            (is_log && any(|v| v.figure.is_some_and(|f| f.value == 0.0)), "A count of zero is left out.".into()),
        ],
    };
    let own = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
    own.chain(shown.notes()).collect()
}
