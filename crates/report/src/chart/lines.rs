//! Lines against size, on log axes, with the labels beside the plot.

use super::font::Type;
use super::scale::Scale;
use super::scene::{Align, GRID, INK, MARGIN, SOFT, Scene, Spot, WIDTH};
use super::{Chart, Dot, Level, Lines, Series};
use crate::units::Unit;

const PLOT_LEFT: f64 = 92.0;
const PLOT_RIGHT: f64 = 748.0;
const PLOT_HEIGHT: f64 = 400.0;
const KEY_LEFT: f64 = PLOT_RIGHT + 14.0;
const KEY_TEXT: f64 = KEY_LEFT + 36.0;
const KEY_WIDTH: f64 = WIDTH - KEY_TEXT - MARGIN / 2.0;
const LINE_WIDTH: f64 = 2.0;
const KEY_ROW: f64 = 40.0;

/// Returns notes on the lines that cannot be seen.
pub(super) fn draw(scene: &mut Scene, chart: &Chart, lines: &Lines) -> Vec<String> {
    let x =
        Scale::new(chart.dots().map(|dot| dot.size as f64), (PLOT_LEFT, PLOT_RIGHT), Unit::Count);
    scene.paragraph(&format!("{} (log scale)", chart.quantity), Type::BODY, INK);
    let limits = label_limits(scene, lines, &x);

    let key_rows = lines.series.len() + usize::from(lines.level.is_some());
    let top = scene.height + 8.0;
    let bottom = top + PLOT_HEIGHT.max(KEY_ROW * key_rows as f64);
    let figures = chart.dots().flat_map(|dot| [dot.figure.lo, dot.figure.hi]);
    let levels = level_segments(lines, &x);
    let y = Scale::new(
        figures.chain(levels.iter().map(|&(.., value)| value)),
        (bottom, top),
        chart.unit,
    );

    for (at, label) in y.ticks(26.0) {
        scene.segment((PLOT_LEFT, at), (PLOT_RIGHT, at), 1.0, GRID);
        let label = Type::BODY.fit(&label, PLOT_LEFT - 12.0);
        scene.text(&label, (PLOT_LEFT - 8.0, at + 5.0), Type::BODY, Align::Right, INK);
    }
    for (at, label) in x.ticks(48.0) {
        scene.segment((at, top), (at, bottom), 1.0, GRID);
        scene.text(&label, (at, bottom + 22.0), Type::BODY, Align::Centre, INK);
    }
    scene.segment((PLOT_LEFT, top), (PLOT_LEFT, bottom), 1.0, SOFT);
    scene.segment((PLOT_LEFT, bottom), (PLOT_RIGHT, bottom), 1.0, SOFT);
    scene.height = bottom + 44.0;
    let middle = (PLOT_LEFT.midpoint(PLOT_RIGHT), scene.height);
    scene.text(&format!("{} (log scale)", lines.letter), middle, Type::BODY, Align::Centre, INK);
    for at in limits {
        scene.dashes((at, top - 4.0), (at, bottom), 1.25, SOFT);
    }
    for (from, to, value) in levels {
        scene.dashes((from, y.place(value)), (to, y.place(value)), 1.25, INK);
    }

    let spot = |dot: &Dot, value: f64| (x.place(dot.size as f64), y.place(value));
    for series in lines
        .series
        .iter()
        .filter(|series| series.dots.iter().any(|dot| dot.figure.hi > dot.figure.lo))
    {
        let upper = series.dots.iter().map(|dot| spot(dot, dot.figure.hi));
        let lower = series.dots.iter().rev().map(|dot| spot(dot, dot.figure.lo));
        scene.polygon(upper.chain(lower).collect(), series.style.colour, 0.25);
    }
    for series in &lines.series {
        let spots: Vec<Spot> = series.dots.iter().map(|dot| spot(dot, dot.figure.value)).collect();
        spots.windows(2).for_each(|pair| stroke(scene, series, pair[0], pair[1]));
        for (dot, &at) in series.dots.iter().zip(&spots) {
            mark(scene, series, at);
            if dot.ringed {
                scene.ring(at, series.style.colour);
            }
        }
    }
    draw_key(scene, lines, top);
    covered_lines(&lines.series, &y)
}

/// Names each line that runs under one drawn later at most of its points.
fn covered_lines(series: &[Series], y: &Scale) -> Vec<String> {
    let note = |(index, line): (usize, &Series)| {
        let covers = |other: &&Series| {
            let meets = |a: &Dot, b: &Dot| {
                a.size == b.size
                    && (y.place(a.figure.value) - y.place(b.figure.value)).abs() < LINE_WIDTH
            };
            let hidden =
                line.dots.iter().filter(|dot| other.dots.iter().any(|theirs| meets(dot, theirs)));
            3 * hidden.count() >= 2 * line.dots.len()
        };
        let cover = series[index + 1..].iter().rfind(covers)?;
        Some(format!("{} lies mostly under {}.", line.label, cover.label))
    };
    series.iter().enumerate().filter_map(note).collect()
}

/// Labels the limits above the plot, on as many rows as keep them apart. Returns their places.
fn label_limits(scene: &mut Scene, lines: &Lines, x: &Scale) -> Vec<f64> {
    let (mut row_ends, mut places) = (Vec::<f64>::new(), Vec::new());
    for (size, label) in lines.limits.iter().filter(|(size, _)| x.holds(*size as f64)) {
        let (at, label) = (x.place(*size as f64), Type::SMALL.fit(label, 160.0));
        let half = Type::SMALL.width(&label) / 2.0;
        let row = row_ends.iter().position(|&end| end + 8.0 < at - half).unwrap_or_else(|| {
            row_ends.push(0.0);
            row_ends.len() - 1
        });
        row_ends[row] = at + half;
        scene.text(
            &label,
            (at, scene.height + 17.0 * (row + 1) as f64),
            Type::SMALL,
            Align::Centre,
            SOFT,
        );
        places.push(at);
    }
    scene.height += (17.0 * row_ends.len() as f64).max(6.0);
    places
}

/// The parts of the level within the plot: from, to and value.
fn level_segments(lines: &Lines, x: &Scale) -> Vec<(f64, f64, f64)> {
    let mut from = PLOT_LEFT;
    let segments = lines.level.iter().flat_map(|level| &level.steps).map(|&(size, value)| {
        let to = x.place(size as f64);
        (std::mem::replace(&mut from, to), to, value)
    });
    segments.filter(|(from, to, _)| to > from).collect()
}

fn stroke(scene: &mut Scene, series: &Series, from: Spot, to: Spot) {
    if series.is_floor {
        scene.dashes(from, to, LINE_WIDTH, series.style.colour);
    } else {
        scene.segment(from, to, LINE_WIDTH, series.style.colour);
    }
}

fn mark(scene: &mut Scene, series: &Series, at: Spot) {
    if series.is_floor {
        scene.segment((at.0, at.1 - 4.0), (at.0, at.1 + 4.0), 1.5, series.style.colour);
    } else {
        scene.marker(at, series.style);
    }
}

fn draw_key(scene: &mut Scene, lines: &Lines, top: f64) {
    let mut row = top + 12.0;
    for series in top_to_bottom(&lines.series) {
        stroke(scene, series, (KEY_LEFT, row), (KEY_LEFT + 28.0, row));
        mark(scene, series, (KEY_LEFT + 14.0, row));
        scene.text(
            &Type::BODY.fit(&series.label, KEY_WIDTH),
            (KEY_TEXT, row + 5.0),
            Type::BODY,
            Align::Left,
            INK,
        );
        scene.text(
            &Type::SMALL.fit(&series.remark, KEY_WIDTH),
            (KEY_TEXT, row + 20.0),
            Type::SMALL,
            Align::Left,
            SOFT,
        );
        row += KEY_ROW;
    }
    if let Some(Level { label, .. }) = &lines.level {
        scene.dashes((KEY_LEFT, row), (KEY_LEFT + 28.0, row), 1.25, INK);
        for (index, line) in Type::SMALL.wrap(label, KEY_WIDTH).iter().take(2).enumerate() {
            scene.text(
                line,
                (KEY_TEXT, row + 4.0 + 15.0 * index as f64),
                Type::SMALL,
                Align::Left,
                SOFT,
            );
        }
    }
}

/// Lines end at different sizes, so two are compared at the last size that both have. That is no
/// total order; each line is ranked by how many lie above it.
fn top_to_bottom(series: &[Series]) -> Vec<&Series> {
    let is_above = |a: &Series, b: &Series| {
        let mut shared = a
            .dots
            .iter()
            .rev()
            .filter_map(|dot| Some((dot, b.dots.iter().find(|other| other.size == dot.size)?)));
        shared.next().is_some_and(|(a, b)| a.figure.value > b.figure.value)
    };
    let mut ordered: Vec<&Series> = series.iter().collect();
    ordered.sort_by_cached_key(|line| series.iter().filter(|other| is_above(other, line)).count());
    ordered
}
