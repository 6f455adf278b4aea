//! A chart as part of an HTML page. Unlike a file, it follows the page's theme and width, and its
//! points carry their values. plotters can write none of that.

use super::font::FAMILY;
use super::scene::{Align, Colour, Label, Primitive, Scene, Spot};
use super::{Chart, Look};
use crate::format::markup::Markup;
use crate::lists::{ToList, list_of};
use crate::text::one_line;

/// About what it takes to state a shape as a marker.
const MARKER_BYTES: usize = 150;

impl Chart {
    /// A wide and a narrow layout; the style sheet shows one. `ids` counts those given on the page.
    pub(crate) fn inline(&self, ids: &mut usize) -> Markup {
        let mut layout = |class, width| {
            let [light, dark] = [false, true].map(|is_dark| self.scene_in(width, is_dark));
            svg(class, &self.title, &light, &dark, ids)
        };
        layout("wide", self.width) + layout("narrow", f64::from(*Look::WIDTHS.start()))
    }
}

/// The two scenes differ only in their colours.
fn svg(class: &str, title: &str, light: &Scene, dark: &Scene, ids: &mut usize) -> Markup {
    let shapes = light.shapes.iter().zip(&dark.shapes).map(|(shape, dark)| outline(shape, dark));
    let shapes: Vec<Contour> = shapes.to_list();
    let mut content = Markup::default();
    for alike in shapes.chunk_by(|a, b| a.style == b.style) {
        content.push(path(alike, ids));
    }
    let labels = list_of(light.labels.iter().zip(&dark.labels));
    let look =
        |label: &Label| (label.font.size, label.font.bold, anchor(label.align), label.colour);
    for alike in labels.chunk_by(|a, b| look(a.0) == look(b.0)) {
        content.push(texts(alike));
    }
    let spots = list_of(light.values.iter().map(|&(at, _)| spot(at))).join(" ");
    let values = list_of(light.values.iter().map(|(_, words)| one_line(words))).join("\n");
    content.within(
        "svg",
        &[
            ("class", Some(class)),
            ("viewBox", Some(&format!("0 0 {} {}", light.width, light.height))),
            ("role", Some("img")),
            ("aria-label", Some(&one_line(title))),
            ("font-family", Some(FAMILY)),
            ("data-spots", Some(&spots)),
            // Both layouts have the same points in the same order.
            ("data-values", (class == "wide").then_some(&values)),
        ],
    )
}

/// Labels that look alike, each in the light scene and in the dark one.
fn texts(alike: &[(&Label, &Label)]) -> Markup {
    let (first, dark) = alike[0];
    let mut group = Markup::default();
    for (label, _) in alike {
        let [x, y] = [label.at.0, label.at.1].map(|place| tenths(place).to_string());
        group.push(Markup::text(&label.text).within("text", &[("x", Some(&x)), ("y", Some(&y))]));
    }
    group.within(
        "g",
        &[
            ("font-size", Some(&first.font.size.to_string())),
            ("font-weight", first.font.bold.then_some("bold")),
            ("text-anchor", anchor(first.align)),
            ("style", Some(&format!("fill:{}", either(first.colour, dark.colour)))),
        ],
    )
}

struct Contour {
    style: String,
    start: String,
    /// From each corner to the next.
    steps: String,
}

/// A shape that repeats, as a series' marker does, is stated once.
fn path(alike: &[Contour], ids: &mut usize) -> Markup {
    let first = &alike[0];
    let element = |style: &str, steps: &str| {
        Markup::default().within("path", &[("style", Some(style)), ("d", Some(steps))])
    };
    if (alike.len() - 1) * first.steps.len() < MARKER_BYTES
        || alike.iter().any(|other| other.steps != first.steps)
        || !first.style.starts_with("fill")
    {
        let shapes = alike.iter().map(|each| format!("M{}l{}", each.start, each.steps));
        return element(&first.style, &String::from_iter(shapes));
    }
    *ids += 1;
    let id = format!("shape_{ids}");
    let attributes = [
        ("id", Some(&*id)),
        ("overflow", Some("visible")),
        ("markerUnits", Some("userSpaceOnUse")),
    ];
    let marker =
        element(&first.style, &format!("M0,0l{}", first.steps)).within("marker", &attributes);
    let starts = String::from_iter(alike.iter().map(|each| format!("{} ", each.start)));
    marker + element(&format!("fill:none;marker:url(#{id})"), &format!("M{starts}"))
}

fn spot((x, y): Spot) -> String {
    format!("{},{}", tenths(x), tenths(y))
}

fn outline(shape: &Primitive, dark: &Primitive) -> Contour {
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
    let corners_from_start = list_of(corners.iter().map(from_start));
    let steps = corners_from_start
        .windows(2)
        .map(|pair| spot((pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)));
    Contour { style, start: spot(corners[0]), steps: list_of(steps).join(" ") }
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
