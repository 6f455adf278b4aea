//! One size: a row per series, with its value printed. A linear axis gets bars from zero. A log
//! axis has no zero, so it gets dots.

use countout_results::sort_by_number;

use super::scale::Scale;
use super::scene::{Align, Scene};
use super::{Bar, Chart, Group};
use crate::lists::ToList;

const GAP: f64 = 14.0;
const NARROWEST_PLOT: f64 = 280.0;
const HALF_BAR: f64 = 7.0;

struct RowPlot<'a> {
    chart: &'a Chart,
    x: Scale,
    left: f64,
    right: f64,
    ticks: Vec<(f64, String)>,
}

pub(super) fn draw(scene: &mut Scene, chart: &Chart, groups: &[Group]) {
    let font = scene.body;
    let theme = scene.theme;
    let rows = || groups.iter().flat_map(|group| &group.rows);
    let widest =
        |text: fn(&Bar) -> &str| rows().map(|row| font.width(text(row))).fold(0.0, f64::max);
    let label_width = (widest(|row| &row.label) + 1.0).min(scene.width * 0.3);
    let start = scene.margin;
    let end = scene.width - scene.margin;
    let between_columns = (start + label_width + GAP, end - widest(|row| &row.text) - GAP);
    let has_columns = between_columns.1 - between_columns.0 >= NARROWEST_PLOT;
    let (left, right) = if has_columns { between_columns } else { (start + 2.0, end - 2.0) };

    let figures = rows().filter_map(|row| row.figure).flat_map(|figure| [figure.lo, figure.hi]);
    let levels = chart.levels.iter().map(|level| level.value);
    let x = Scale::new(&chart.figures, figures.chain(levels), (left, right));
    let plot = RowPlot { chart, x, left, right, ticks: x.ticks(|label| font.width(label) + 28.0) };

    let mut flags: Vec<_> = chart.levels.iter().map(|l| (x.place(l.value), &*l.label)).to_list();
    sort_by_number(&mut flags, |&(place, _)| place);
    for group in groups {
        scene.paragraph(&group.label, scene.strong, theme.ink);
        if !group.rows.is_empty() {
            scene.flags(&flags, theme.ink);
        }
        scene.height += 6.0;
        for row in &group.rows {
            if has_columns {
                in_columns(scene, &plot, row, label_width)
            } else {
                stacked(scene, &plot, row)
            }
        }
        if !group.rows.is_empty() {
            scene.tick_labels(&plot.ticks);
            scene.height += 2.0;
        }
    }
    scene.caption(&chart.figures.label, left, right);
}

/// The label, the figure and its value, side by side.
fn in_columns(scene: &mut Scene, plot: &RowPlot<'_>, row: &Bar, label_width: f64) {
    let font = scene.body;
    let ink = scene.theme.ink;
    let top = scene.height;
    let lines = font.wrap(&row.label, label_width);
    for (index, line) in lines.iter().enumerate() {
        let at = (plot.left - GAP, top + font.leading() * (index + 1) as f64 - 1.0);
        scene.text(line, at, font, Align::Right, ink);
    }
    let height = font.leading() * lines.len().max(1) as f64 + 7.0;
    let at = (plot.right + GAP, top + height / 2.0 + font.size * 0.35);
    scene.text(&row.text, at, font, Align::Left, ink);
    strip(scene, plot, row, height);
}

/// The label and the value above the figure.
fn stacked(scene: &mut Scene, plot: &RowPlot<'_>, row: &Bar) {
    let font = scene.body;
    let ink = scene.theme.ink;
    scene.paragraph(&row.label, font, ink);
    let is_beside = font.width(&row.label) + GAP + font.width(&row.text) <= scene.measure();
    for line in font.wrap(&row.text, scene.measure()) {
        scene.height += if is_beside && !row.label.is_empty() { 0.0 } else { font.leading() };
        scene.text(&line, (scene.width - scene.margin, scene.height), font, Align::Right, ink);
    }
    scene.height += 5.0;
    strip(scene, plot, row, 2.0 * HALF_BAR + 6.0);
}

/// One row's part of the plot, below everything so far.
fn strip(scene: &mut Scene, plot: &RowPlot<'_>, row: &Bar, height: f64) {
    let theme = scene.theme;
    let top = scene.height;
    let is_log = plot.chart.figures.is_log;
    let middle = top + height / 2.0;
    let bottom = top + height;
    scene.height = bottom;
    plot.ticks.iter().for_each(|&(at, _)| scene.segment((at, top), (at, bottom), 1.0, theme.grid));
    if is_log {
        scene.segment((plot.left, middle), (plot.right, middle), 1.0, theme.grid)
    } else {
        scene.segment((plot.left, top), (plot.left, bottom), 1.0, theme.soft)
    }
    if let Some(figure) = row.figure.filter(|figure| figure.value > 0.0) {
        let at = plot.x.place(figure.value);
        if !is_log {
            let opacity = if row.pen.is_floor || row.pen.variant % 2 == 1 { 0.45 } else { 0.9 };
            let from = (plot.left, middle - HALF_BAR);
            let to = (at, middle + HALF_BAR);
            scene.rectangle(from, to, scene.colour(row.pen), opacity);
        }
        if figure.hi > figure.lo {
            let [lo, hi] = [figure.lo, figure.hi].map(|value| plot.x.place(value));
            scene.segment((lo, middle), (hi, middle), 1.0, theme.ink);
            for end in [lo, hi] {
                scene.segment((end, middle - 4.0), (end, middle + 4.0), 1.0, theme.ink);
            }
        }
        if is_log {
            scene.mark(row.pen, (at, middle));
        }
    }
    for at in plot.chart.levels.iter().map(|level| plot.x.place(level.value)) {
        scene.dashes((at, top), (at, bottom), theme.ink);
    }
}
