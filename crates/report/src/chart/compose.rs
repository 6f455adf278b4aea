//! From selected series to what a chart shows of them.

use countout_results::{Style, sort_by_number};
use countout_study::Kind;

use super::{
    Bar, Body, Chart, Curve, Dot, Face, Group, Lines, Look, Pen, Ruler, limits, panels, title,
};
use crate::line::Footnote;
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::rows::{Quantity, Scope, Status, Value};
use crate::selection::{SelectedFigures, SelectedSeries};
use crate::text::titled;
use crate::units::Unit;

const DEFAULT_WIDTH: u32 = 960;
/// Past this ratio, the shortest bar could not be told from none.
const WIDEST_RANGE_OF_BARS: f64 = 100.0;

impl Chart {
    pub(crate) fn of(
        selected: &SelectedFigures<'_>,
        look: &Look,
        font: Option<&'static Face>,
    ) -> Self {
        let is_one_size = selected.has_one_size_each() && selected.parameter().is_none();
        let is_log = !look.linear && prefers_log(selected);
        let users_label = if is_one_size { &look.x_label } else { &look.y_label };
        let figures = axis(users_label, &selected.heading(), selected.unit(), is_log);
        let body = if is_one_size {
            Body::Rows(groups(selected, look))
        } else {
            Body::Lines(panels(selected, look, is_log))
        };

        let result = title::result(&selected.main_part());
        let is_described = look.title.is_none() && result.is_none();
        let description = if is_described { String::new() } else { selected.description() + ". " };
        let subtitle =
            format!("{description}{} {}", selected.setting(), reading(selected, is_one_size));
        let sources = selected.sources();
        let mixing = sources.difference().map(|what| format!("These runs are of {what}."));
        Self {
            title: look.title.clone().or(result).unwrap_or_else(|| selected.description()),
            subtitle: look.subtitle.clone().unwrap_or(subtitle),
            warning: sources.unfit().map(|causes| format!("From {causes}: not for citing.")),
            notes: if look.no_notes { None } else { Some(notes(selected, is_one_size, is_log)) },
            footer: mixing.into_iter().chain(selected.inputs()).chain(sources.footer()).to_list(),
            figures,
            levels: limits::levels(selected),
            body,
            width: look.width.unwrap_or(DEFAULT_WIDTH).into(),
            is_dark: look.dark,
            font,
        }
    }
}

fn prefers_log(selected: &SelectedFigures<'_>) -> bool {
    let positive = || selected.values().map(|v| v.estimate.value).filter(|&v| v > 0.0);
    let range = positive().fold(0.0, f64::max) / positive().fold(f64::INFINITY, f64::min);
    match (selected.quantity, selected.scope) {
        (Quantity::Speedup, _) => true,
        // It starts near zero, where a log axis would magnify the noise.
        (Quantity::Memory, Scope::WholeProcess) => false,
        (Quantity::Throughput, _) => range > WIDEST_RANGE_OF_BARS,
        _ if selected.has_one_size_each() => range > WIDEST_RANGE_OF_BARS,
        _ => positive().next().is_some(),
    }
}

fn axis(users_label: &Option<String>, name: &str, unit: Unit, is_log: bool) -> Ruler {
    let label = format!("{name}{}", if is_log { " (log scale)" } else { "" });
    Ruler { label: users_label.clone().unwrap_or(label), unit, is_log }
}

fn reading(selected: &SelectedFigures<'_>, is_one_size: bool) -> &'static str {
    match (selected.quantity, is_one_size) {
        (Quantity::Speedup | Quantity::Throughput, false) => "Higher is faster.",
        (Quantity::Speedup | Quantity::Throughput, true) => "More is faster.",
        (Quantity::Time, false) => "Lower is faster.",
        (Quantity::PerElement, false) => "A flat line is linear time.",
        _ => "Less is better.",
    }
}

/// The series of a single contender get a colour each. Among several contenders, series that would
/// look alike, as in two runs or languages, get other dashes.
fn pens(
    selected: &SelectedFigures<'_>,
    by_workload: bool,
    look: &Look,
) -> impl Fn(&SelectedSeries<'_>) -> Pen {
    let kind = move |entry: &SelectedSeries<'_>| {
        let workload = if by_workload { Some(entry.series.workload.name.clone()) } else { None };
        (entry.origin.clone(), workload, entry.series.is_countouts_solver())
    };
    let kinds = distinct(selected.entries.iter().map(kind));
    let count = |style| {
        distinct(selected.entries.iter().filter(|t| t.series.style == style).map(kind)).len()
    };
    let styles = distinct(selected.entries.iter().map(|entry| entry.series.style));
    let has_namesakes = styles.into_iter().any(|style| count(style) > 1);
    let is_one_contender = distinct(selected.entries.iter().map(SelectedSeries::name)).len() == 1;
    move |entry| {
        let mut variant =
            kinds.iter().position(|known| has_namesakes && *known == kind(entry)).unwrap_or(0);
        let mut style = entry.series.style;
        let chosen =
            look.colors.iter().rfind(|(name, _)| name == entry.name()).map(|&(_, colour)| colour);
        if let Some(colour) = chosen {
            style.colour = colour;
        } else if is_one_contender && has_namesakes {
            (style, variant) = (Style::nth(variant), 0);
        }
        Pen {
            style,
            is_colour_chosen: chosen.is_some(),
            variant,
            is_floor: entry.series.is_floor(),
        }
    }
}

/// What makes a point doubtful. One is for the slowest calls and one for the quickest, so a ring
/// serves both.
const RINGED: [Footnote; 2] = [Footnote::LongCall, Footnote::Repeated];

fn is_ringed(value: Value<'_>) -> bool {
    value.footnotes().iter().any(|footnote| RINGED.contains(footnote))
        || value.row.status != Status::Measured
}

fn panels(selected: &SelectedFigures<'_>, look: &Look, is_log: bool) -> Lines {
    let series = selected.first();
    let is_rate = matches!(selected.quantity, Quantity::PerElement | Quantity::Throughput);
    // Where a figure is per element, the caches are what bends its line.
    let as_bytes = series.bytes_per_size().filter(|&bytes| bytes == 1 || is_rate);
    let (name, unit) = match (selected.parameter(), as_bytes) {
        (Some(parameter), _) => (parameter.into(), Unit::Number),
        (_, Some(1)) => ("Size".into(), Unit::Bytes),
        (_, Some(bytes)) => (format!("Size, at {bytes} bytes per element"), Unit::Bytes),
        (_, None) => (series.size_name().into(), Unit::Count),
    };
    let scale = as_bytes.unwrap_or(1) as f64;
    let x = |value: Value<'_>| match selected.parameter() {
        Some(_) => value.series.parameter().unwrap_or_default(),
        None => value.size() as f64 * scale,
    };
    let xs = || selected.values().map(x);
    let is_wide =
        xs().all(|x| x > 0.0) && xs().fold(0.0, f64::max) >= 100.0 * xs().fold(f64::MAX, f64::min);
    let marks = if selected.parameter().is_none() { limits::marks(selected) } else { Vec::new() };
    let parts = panels::split(selected)
        .into_iter()
        .map(|(title, part)| (title, lines(&part, look, is_log, &x)));
    Lines {
        sizes: axis(&look.x_label, &name, unit, !look.linear && (unit != Unit::Number || is_wide)),
        panels: parts.filter(|(_, lines)| !lines.is_empty()).to_list(),
        marks: marks.into_iter().map(|(size, label)| (size * scale, label)).to_list(),
    }
}

/// Across a parameter, one line joins a contender's workloads.
fn lines(
    selected: &SelectedFigures<'_>,
    look: &Look,
    is_log: bool,
    x: &dyn Fn(Value<'_>) -> f64,
) -> Vec<Curve> {
    let has_workloads = selected.workloads().len() > 1 && selected.parameter().is_none();
    let pen = pens(selected, has_workloads, look);
    let line_of = |entry: &SelectedSeries<'_>| {
        let workload = if has_workloads { Some(entry.series.workload.name.clone()) } else { None };
        (entry.name().to_owned(), entry.origin.clone(), workload)
    };
    let mut curves = Vec::new();
    for line in distinct(selected.entries.iter().map(line_of)) {
        let entries = list_of(selected.entries.iter().filter(|entry| line_of(entry) == line));
        let first = entries[0];
        let (_, origin, workload) = line;
        let values = entries.iter().flat_map(|entry| &entry.values);
        let shown = values.filter(|value| !is_log || value.estimate.value > 0.0);
        let mut dots = list_of(shown.map(|&value| dot(first, value, x(value))));
        sort_by_number(&mut dots, |dot| dot.x);
        let remark = match (workload, &*origin) {
            (None, "") => role(first),
            (None, _) => origin,
            (Some(workload), "") => workload,
            (Some(workload), _) => format!("{workload}, {origin}"),
        };
        if !dots.is_empty() {
            curves.push(Curve { label: first.label.clone(), remark, pen: pen(first), dots });
        }
    }
    curves
}

fn dot(entry: &SelectedSeries<'_>, value: Value<'_>, x: f64) -> Dot {
    let case = value.series.case().plain();
    let place = value.series.place(value.size());
    let words =
        format!("{} on {case} at {place}: {}", entry.full_label(), value.cell(true).plain());
    Dot { x, figure: value.estimate, words, ringed: is_ringed(value) }
}

/// What a line's key says under its name, unless the user has labelled it.
fn role(entry: &SelectedSeries<'_>) -> String {
    let series = entry.series;
    match (series.contender.map(|contender| contender.kind), series.judged) {
        _ if entry.label != series.name => String::new(),
        (Some(Kind::Floor), _) => "not a solver".into(),
        (Some(Kind::Challenger), _) => {
            series.variant().and_then(|name| series.source.variant(name)).unwrap_or_default()
        }
        (Some(kind), _) => kind.words().into(),
        (None, Some(judged)) => format!("judged as {}", judged.language_in_prose()),
        (None, None) => "countout's own".into(),
    }
}

fn groups(selected: &SelectedFigures<'_>, look: &Look) -> Vec<Group> {
    let workloads = selected.workloads();
    let pen = pens(selected, false, look);
    let row = |entry: &SelectedSeries<'_>| {
        let size = entry.only_size();
        let figure = entry.at(size).map(|value| value.estimate);
        let text = entry.cell(selected.quantity, size, true)?.plain();
        Some(Bar { label: entry.full_label(), pen: pen(entry), figure, text })
    };
    let groups = workloads.iter().map(|workload| {
        let entries =
            selected.entries.iter().filter(|entry| entry.series.workload.name == workload.name);
        let label = if selected.first().workload.is_fixed() {
            format!(
                "{} ({})",
                workload.name,
                Unit::Bytes.exact(workload.sizes.first().map_or(0.0, |&size| size as f64))
            )
        } else {
            titled(&workload.name, &workload.summary)
        };
        let label = if workloads.len() > 1 { label } else { String::new() };
        Group { label, rows: entries.filter_map(row).to_list() }
    });
    let heading = look.y_label.clone().map(|label| Group { label, rows: Vec::new() });
    heading.into_iter().chain(groups).to_list()
}

/// Those on how to read the drawing, then those on the figures.
fn notes(selected: &SelectedFigures<'_>, is_one_size: bool, is_log: bool) -> Vec<String> {
    let any = |test: fn(Value<'_>) -> bool| selected.values().any(test);
    let has_bands = any(|value| value.estimate.hi > value.estimate.lo);
    let band = if is_one_size {
        "Brackets and whiskers show the band in which a rerun is expected."
    } else {
        "Shading shows the band in which a rerun is expected; it may be thinner than the line."
    };
    let is_used =
        |footnote: &&Footnote| selected.values().any(|v| v.footnotes().contains(footnote));
    let mut notes = if is_one_size {
        let shown = [Footnote::LongCall, Footnote::PageFaults, Footnote::Repeated];
        list_of(shown.iter().filter(is_used).map(|footnote| footnote.explained()))
    } else {
        let meanings = list_of(RINGED.iter().filter(is_used).map(|footnote| footnote.meaning()));
        if meanings.is_empty() {
            Vec::new()
        } else {
            vec![format!("Ringed: {}.", meanings.join("; or "))]
        }
    };
    if has_bands {
        notes.insert(0, band.into());
    }
    if !is_one_size && any(|v| v.row.status != Status::Measured) {
        notes.push("A ringed point was not accepted.".into());
    }
    if !is_one_size && is_log && any(|v| v.estimate.value == 0.0) {
        notes.push("A count of zero is left out.".into());
    }
    notes.add_all(selected.notes());
    notes
}
