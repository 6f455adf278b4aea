//! Lines against size, with the labels beside the plot or, on a narrow chart, under it.

use super::key::{self, KeyItem};
use super::scale::Scale;
use super::scene::{Align, LINE_WIDTH, Scene, Spot};
use super::{Chart, Curve, Dot, Level, Lines};
use crate::lists::{AddAll, ToList, distinct};

const KEY_GAP: f64 = 14.0;

struct Plot {
    x: Scale,
    y: Scale,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Plot {
    fn spot(&self, dot: &Dot, value: f64) -> Spot {
        (self.x.place(dot.x), self.y.place(value))
    }

    fn path(&self, line: &Curve) -> Vec<Spot> {
        line.dots.iter().map(|dot| self.spot(dot, dot.figure.value)).to_list()
    }
}

/// Returns notes on the lines that cannot be seen.
pub(super) fn draw(scene: &mut Scene, chart: &Chart, body: &Lines) -> Vec<String> {
    let widths = body.panels.iter().map(|(_, lines)| key::width(scene, &key::entries(lines)));
    let key_width = if scene.is_narrow() { scene.measure() } else { widths.fold(0.0, f64::max) };
    let mut notes = Vec::new();
    for (index, (title, lines)) in body.panels.iter().enumerate() {
        scene.height += if index > 0 { 14.0 } else { 0.0 };
        scene.paragraph(title, scene.strong, scene.theme.ink);
        notes.add_all(draw_panel(scene, chart, body, lines, key_width));
    }
    distinct(notes)
}

fn draw_panel(
    scene: &mut Scene,
    chart: &Chart,
    body: &Lines,
    lines: &[Curve],
    key_width: f64,
) -> Vec<String> {
    let mut entries = key::entries(lines);
    let right = if scene.is_narrow() {
        scene.width - scene.margin
    } else {
        scene.width - scene.margin / 2.0 - key_width - KEY_GAP
    };
    let plot = draw_axes(scene, chart, body, lines.len(), right);
    let mut taken = Vec::new();
    for level in &chart.levels {
        if !draw_level(scene, &plot, level, lines, &mut taken) {
            entries.push(KeyItem { pen: None, label: &level.label, remark: "" });
        }
    }
    draw_lines(scene, &plot, lines);
    let corner = if scene.is_narrow() {
        (scene.margin, scene.height + 4.0)
    } else {
        (right + KEY_GAP, plot.top - 4.0)
    };
    scene.height = scene.height.max(key::draw(scene, &entries, corner, key_width));
    covered_lines(lines, &plot.y)
}

fn draw_axes(scene: &mut Scene, chart: &Chart, body: &Lines, count: usize, right: f64) -> Plot {
    let theme = scene.theme;
    let font = scene.body;
    let for_the_key = if scene.is_narrow() { 0.0 } else { 39.0 * count as f64 };
    let share = if body.panels.len() > 1 { 0.28 } else { 0.42 };
    let height = (scene.width * share).clamp(240.0, 600.0).max(for_the_key.min(600.0));
    let dots = || body.panels.iter().flat_map(|(_, lines)| lines).flat_map(|line| &line.dots);
    let y_between = |bottom, top| {
        let figures = dots().flat_map(|dot| [dot.figure.lo, dot.figure.hi]);
        Scale::new(
            &chart.figures,
            figures.chain(chart.levels.iter().map(|l| l.value)),
            (bottom, top),
        )
    };
    let y_ticks = |y: Scale| y.ticks(|_| 26.0);
    let widths = y_ticks(y_between(height, 0.0)).into_iter().map(|(_, label)| font.width(&label));
    let left = (scene.margin + widths.fold(0.0, f64::max) + 8.0).min(scene.width / 3.0).round();
    let x = Scale::new(&body.sizes, dots().map(|dot| dot.x), (left, right));

    scene.paragraph(&chart.figures.label, font, theme.ink);
    let marks: Vec<(f64, &str)> =
        body.marks.iter().map(|(at, label)| (x.place(*at), &**label)).to_list();
    scene.flags(&marks, theme.soft);
    let top = scene.height + if marks.is_empty() { 14.0 } else { 10.0 };
    let bottom = top + height;
    let y = y_between(top + height, top);
    for (at, label) in y_ticks(y) {
        scene.segment((left, at), (right, at), 1.0, theme.grid);
        scene.text(&label, (left - 8.0, at + font.size * 0.35), font, Align::Right, theme.ink);
    }
    let x_ticks = x.ticks(|label| font.width(label) + 16.0);
    x_ticks.iter().for_each(|&(at, _)| scene.segment((at, top), (at, bottom), 1.0, theme.grid));
    scene.segment((left, top), (left, bottom), 1.0, theme.soft);
    scene.segment((left, bottom), (right, bottom), 1.0, theme.soft);
    marks.iter().for_each(|&(at, _)| scene.dashes((at, top - 6.0), (at, bottom), theme.soft));
    scene.height = bottom + 2.0;
    scene.tick_labels(&x_ticks);
    scene.caption(&body.sizes.label, left, right);
    Plot { x, y, left, right, top, bottom }
}

/// Labels it at the first place along it that nothing crosses. Returns whether there was one.
/// `taken` holds the corners of the labels so far.
fn draw_level(
    scene: &mut Scene,
    plot: &Plot,
    level: &Level,
    lines: &[Curve],
    taken: &mut Vec<(Spot, Spot)>,
) -> bool {
    let theme = scene.theme;
    let font = scene.small;
    let [from, to] = [level.span.0, level.span.1].map(|size| plot.x.place(size as f64));
    let y = plot.y.place(level.value);
    let width = font.width(&level.label) + 6.0;
    let paths: Vec<Vec<Spot>> = lines.iter().map(|line| plot.path(line)).to_list();
    let is_free = |&(a, b): &(Spot, Spot)| {
        a.0 > plot.left
            && b.0 <= plot.right
            && a.1 >= plot.top
            && b.1 < plot.bottom
            && !paths.iter().any(|path| crosses(path, a, b))
            && !taken.iter().any(|(c, d)| a.0 < d.0 && c.0 < b.0 && a.1 < d.1 && c.1 < b.1)
    };
    // A label that is longer than its line may stick out at either end.
    let first = (from + 4.0).min(to - width);
    let last = (to - width).max(from);
    let lefts = (0..=20).map(|step| first + (last - first) * f64::from(step) / 20.0);
    let tops = [y - 2.0 - font.leading(), y + 2.0];
    let mut places =
        lefts.flat_map(|left| tops.map(|top| ((left, top), (left + width, top + font.leading()))));
    let place = places.find(is_free);
    if let Some((a, b)) = place {
        scene.rectangle(a, b, theme.page, 1.0);
        scene.text(&level.label, (a.0 + 3.0, a.1 + font.size), font, Align::Left, theme.ink);
    }
    scene.dashes((from, y), (to, y), theme.ink);
    taken.add_all(place);
    place.is_some()
}

/// Whether a line, with its markers, enters the box between two corners.
fn crosses(path: &[Spot], a: Spot, b: Spot) -> bool {
    const REACH: f64 = 7.0;
    const SAMPLES: u32 = 40;
    let is_inside = |(x, y): Spot| {
        (a.0 - REACH..b.0 + REACH).contains(&x) && (a.1 - REACH..b.1 + REACH).contains(&y)
    };
    let between = |pair: &[Spot]| {
        let from = pair[0];
        let to = pair[1];
        let shares = (0..SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES));
        shares
            .map(move |share| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share))
    };
    path.iter().copied().chain(path.windows(2).flat_map(between)).any(is_inside)
}

fn draw_lines(scene: &mut Scene, plot: &Plot, lines: &[Curve]) {
    for line in
        lines.iter().filter(|line| line.dots.iter().any(|dot| dot.figure.hi > dot.figure.lo))
    {
        let upper = line.dots.iter().map(|dot| plot.spot(dot, dot.figure.hi));
        let lower = line.dots.iter().rev().map(|dot| plot.spot(dot, dot.figure.lo));
        scene.polygon(upper.chain(lower).to_list(), scene.colour(line.pen), 0.25);
    }
    for line in lines {
        let path = plot.path(line);
        path.windows(2).for_each(|pair| scene.stroke(line.pen, pair[0], pair[1]));
        for (dot, &at) in line.dots.iter().zip(&path) {
            scene.mark(line.pen, at);
            scene.values.push((at, dot.words.clone()));
        }
    }
    // Apart from the markers, so that a page can state each shape once.
    for line in lines {
        for (_, at) in line.dots.iter().zip(plot.path(line)).filter(|(dot, _)| dot.ringed) {
            scene.ring(at, scene.colour(line.pen));
        }
    }
}

/// Names each line that runs under one drawn later at several of its points.
fn covered_lines(lines: &[Curve], y: &Scale) -> Vec<String> {
    let meets = |a: &Dot, b: &Dot| {
        a.x == b.x && (y.place(a.figure.value) - y.place(b.figure.value)).abs() < LINE_WIDTH
    };
    let name = |line: &Curve| match lines.iter().filter(|other| other.label == line.label).count() {
        1 => line.label.clone(),
        _ => format!("{} ({})", line.label, line.remark),
    };
    let note = |(index, line): (usize, &Curve)| {
        let hidden = |other: &Curve| {
            line.dots
                .iter()
                .filter(|dot| other.dots.iter().any(|theirs| meets(dot, theirs)))
                .count()
        };
        let cover = lines[index + 1..].iter().max_by_key(|other| hidden(other))?;
        let extent = match hidden(cover) {
            count if 3 * count >= 2 * line.dots.len() => "mostly",
            // Lines that cross may meet at a point or two.
            3.. => "partly",
            _ => return None,
        };
        Some(format!("{} lies {extent} under {}.", name(line), name(cover)))
    };
    lines.iter().enumerate().filter_map(note).to_list()
}
