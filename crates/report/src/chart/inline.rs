//! A chart as part of an HTML page. Unlike a file, it follows the page's theme and width, and its
//! points carry their values. plotters can write none of that.

use maud::{Markup, html};

use super::font::FAMILY;
use super::scene::{Align, Colour, Label, Primitive, Scene, Spot};
use super::{Chart, Look};
use crate::text::one_line;

/// About what it takes to state a shape as a marker.
const MARKER_BYTES: usize = 150;

impl Chart {
    /// A wide and a narrow layout; the style sheet shows one. `ids` counts those given on the page.
    pub(crate) fn inline(&self, ids: &mut usize) -> Markup {
        let mut layout = |class, width| {
            let [light, dark] =
                [false, true].map(|is_dark| Self { width, is_dark, ..self.clone() }.scene());
            svg(class, &self.title, &light, &dark, ids)
        };
        html! { (layout("wide", self.width)) (layout("narrow", f64::from(*Look::WIDTHS.start()))) }
    }
}

/// The two scenes differ only in their colours.
fn svg(class: &str, title: &str, light: &Scene, dark: &Scene, ids: &mut usize) -> Markup {
    let shapes = light.shapes.iter().zip(&dark.shapes).map(|(shape, dark)| outline(shape, dark));
    let shapes: Vec<Outline> = shapes.collect();
    let spots = light.values.iter().map(|&(at, _)| spot(at));
    // Both layouts have the same points in the same order.
    let values = (class == "wide")
        .then(|| Vec::from_iter(light.values.iter().map(|(_, words)| one_line(words))).join("\n"));
    let labels: Vec<_> = light.labels.iter().zip(&dark.labels).collect();
    let look =
        |label: &Label| (label.font.size, label.font.bold, anchor(label.align), label.colour);
    html! {
        svg class=(class) viewBox={ "0 0 " (light.width) " " (light.height) } role="img"
            aria-label=(one_line(title)) font-family=(FAMILY) data-spots=(Vec::from_iter(spots).join(" ")) data-values=[values] {
            @for alike in shapes.chunk_by(|a, b| a.style == b.style) { (path(alike, ids)) }
            @for alike in labels.chunk_by(|a, b| look(a.0) == look(b.0)) {
                @let (first, dark) = alike[0];
                g font-size=(first.font.size) font-weight=[first.font.bold.then_some("bold")]
                    text-anchor=[anchor(first.align)] style={ "fill:" (either(first.colour, dark.colour)) } {
                    @for (label, _) in alike {
                        text x=(tenths(label.at.0)) y=(tenths(label.at.1)) { (label.text) }
                    }
                }
            }
        }
    }
}

struct Outline {
    style: String,
    start: String,
    /// From each corner to the next.
    steps: String,
}

/// A shape that repeats, as a series' marker does, is stated once.
fn path(alike: &[Outline], ids: &mut usize) -> Markup {
    let first = &alike[0];
    if (alike.len() - 1) * first.steps.len() < MARKER_BYTES
        || alike.iter().any(|other| other.steps != first.steps)
        || !first.style.starts_with("fill")
    {
        return html! { path style=(first.style) d={ @for each in alike { "M" (each.start) "l" (each.steps) } } {} };
    }
    *ids += 1;
    html! {
        marker id={ "shape_" (ids) } overflow="visible" markerUnits="userSpaceOnUse" { path style=(first.style) d={ "M0,0l" (first.steps) } {} }
        path style={ "fill:none;marker:url(#shape_" (ids) ")" } d={ "M" @for each in alike { (each.start) " " } } {}
    }
}

fn spot((x, y): Spot) -> String {
    format!("{},{}", tenths(x), tenths(y))
}

fn outline(shape: &Primitive, dark: &Primitive) -> Outline {
    let (Primitive::Segment { colour: dark, .. } | Primitive::Polygon { colour: dark, .. }) = dark;
    let (style, corners) = match shape {
        Primitive::Segment { from, to, width, colour } => {
            (format!("stroke:{};stroke-width:{width}", either(*colour, *dark)), &[*from, *to][..])
        }
        Primitive::Polygon { corners, colour, opacity } => {
            (format!("fill:{};opacity:{opacity}", either(*colour, *dark)), &corners[..])
        }
    };
    // The small nudge makes a marker round the same way wherever it lies.
    let from_start =
        |&(x, y): &Spot| (tenths(x - corners[0].0 + 1e-6), tenths(y - corners[0].1 + 1e-6));
    let corners_from_start = Vec::from_iter(corners.iter().map(from_start));
    let steps = corners_from_start
        .windows(2)
        .map(|pair| spot((pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)));
    Outline { style, start: spot(corners[0]), steps: Vec::from_iter(steps).join(" ") }
}

fn either(light: Colour, dark: Colour) -> String {
    let hex = |[red, green, blue]: Colour| format!("#{red:02x}{green:02x}{blue:02x}");
    format!("light-dark({},{})", hex(light), hex(dark))
}

fn anchor(align: Align) -> Option<&'static str> {
    match align {
        Align::Left => None,
        Align::Centre => Some("middle"),
        Align::Right => Some("end"),
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}
