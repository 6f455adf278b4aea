//! The lines' labels, in the order of the lines.

use countout_results::sort_by_number;

use super::scene::{Align, Scene, Spot};
use super::{Curve, Pen};
use crate::lists::ToList;

const SAMPLE: f64 = 30.0;
const INDENT: f64 = SAMPLE + 7.0;

/// A line of the plot, or a level for whose label the plot has no room.
pub(super) struct KeyItem<'a> {
    pub(super) pen: Option<Pen>,
    pub(super) label: &'a str,
    pub(super) remark: &'a str,
}

/// Lines end at different sizes, so two are compared at the last size that both have. That is no
/// total order; each line is ranked by how many lie above it.
pub(super) fn entries(lines: &[Curve]) -> Vec<KeyItem<'_>> {
    let is_above = |a: &Curve, b: &Curve| {
        let partner = |x| b.dots.iter().find(|other| other.x == x);
        let mut shared = a.dots.iter().rev().filter_map(|dot| Some((dot, partner(dot.x)?)));
        shared.next().is_some_and(|(a, b)| a.figure.value > b.figure.value)
    };
    let mut ordered: Vec<&Curve> = lines.iter().to_list();
    sort_by_number(&mut ordered, |line| {
        lines.iter().filter(|other| is_above(other, line)).count() as f64
    });
    let entries = ordered.into_iter();
    entries
        .map(|line| KeyItem { pen: Some(line.pen), label: &line.label, remark: &line.remark })
        .to_list()
}

/// The width that it takes beside the plot.
pub(super) fn width(scene: &Scene, entries: &[KeyItem<'_>]) -> f64 {
    let each = entries.iter().map(|e| scene.body.width(e.label).max(scene.small.width(e.remark)));
    (INDENT + each.fold(90.0, f64::max) + 1.0).min(scene.width * 0.3)
}

/// Returns where it ends.
pub(super) fn draw(
    scene: &mut Scene,
    entries: &[KeyItem<'_>],
    (left, top): Spot,
    width: f64,
) -> f64 {
    let theme = scene.theme;
    let body = scene.body;
    let small = scene.small;
    let text_left = left + INDENT;
    let text_width = width - INDENT;
    let mut y = top;
    for &KeyItem { pen, label, remark } in entries {
        let middle = y + body.leading() - body.size * 0.35;
        let from = (left, middle);
        let to = (left + SAMPLE, middle);
        match pen {
            Some(pen) => {
                scene.stroke(pen, from, to);
                scene.mark(pen, (left + SAMPLE / 2.0, middle));
            }
            None => scene.dashes(from, to, theme.ink),
        }
        for line in body.wrap(label, text_width) {
            y += body.leading();
            scene.text(&line, (text_left, y), body, Align::Left, theme.ink);
        }
        let after_label = body.width(label) + 8.0;
        let is_beside = scene.is_narrow() && after_label + small.width(remark) <= text_width;
        for line in small.wrap(remark, text_width) {
            let x = if is_beside { text_left + after_label } else { text_left };
            y += if is_beside { 0.0 } else { small.leading() - 1.0 };
            scene.text(&line, (x, y), small, Align::Left, theme.soft);
        }
        y += if scene.is_narrow() { 1.0 } else { 5.0 };
    }
    y
}
