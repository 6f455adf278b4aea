//! A chart as part of an HTML page. Unlike a file, it follows the page's theme and width, and its
//! points carry their values. plotters can write none of that.

use std::fmt::Write;

use maud::{Markup, html};

use super::font::FAMILY;
use super::scene::{Align, Colour, Label, Primitive, Scene};
use super::{Chart, Look};
use crate::text::one_line;

impl Chart {
    /// A wide and a narrow layout; the style sheet shows one.
    pub(crate) fn inline(&self) -> Markup {
        let layout = |class, width| {
            let [light, dark] =
                [false, true].map(|is_dark| Self { width, is_dark, ..self.clone() }.scene());
            svg(class, &self.title, &light, &dark)
        };
        html! { (layout("wide", self.width)) (layout("narrow", f64::from(*Look::WIDTHS.start()))) }
    }
}

/// The two scenes differ only in their colours.
fn svg(class: &str, title: &str, light: &Scene, dark: &Scene) -> Markup {
    let shapes = light.shapes.iter().zip(&dark.shapes).map(|(shape, dark)| outline(shape, dark));
    let shapes: Vec<(String, String)> = shapes.collect();
    let labels: Vec<_> = light.labels.iter().zip(&dark.labels).collect();
    let look =
        |label: &Label| (label.font.size, label.font.bold, anchor(label.align), label.colour);
    html! {
        svg class=(class) viewBox={ "0 0 " (light.width) " " (light.height) } role="img"
            aria-label=(one_line(title)) font-family=(FAMILY) {
            @for alike in shapes.chunk_by(|a, b| a.0 == b.0) {
                path style=(alike[0].0) d={ @for (_, path) in alike { (path) } } {}
            }
            @for alike in labels.chunk_by(|a, b| look(a.0) == look(b.0)) {
                @let (first, dark) = alike[0];
                g font-size=(first.font.size) font-weight=[first.font.bold.then_some("bold")]
                    text-anchor=[anchor(first.align)] style={ "fill:" (either(first.colour, dark.colour)) } {
                    @for (label, _) in alike {
                        text x=(tenths(label.at.0)) y=(tenths(label.at.1)) { (label.text) }
                    }
                }
            }
            @for ((x, y), value) in &light.values {
                circle cx=(tenths(*x)) cy=(tenths(*y)) r="7" data-value=(one_line(value)) {}
            }
        }
    }
}

/// A style, and path data.
fn outline(shape: &Primitive, dark: &Primitive) -> (String, String) {
    let (Primitive::Segment { colour: dark, .. } | Primitive::Polygon { colour: dark, .. }) = dark;
    let (style, corners) = match shape {
        Primitive::Segment { from, to, width, colour } => {
            (format!("stroke:{};stroke-width:{width}", either(*colour, *dark)), &[*from, *to][..])
        }
        Primitive::Polygon { corners, colour, opacity } => {
            (format!("fill:{};opacity:{opacity}", either(*colour, *dark)), &corners[..])
        }
    };
    let path = corners.iter().fold(String::from("M"), |mut path, &(x, y)| {
        let _ = write!(path, "{},{} ", tenths(x), tenths(y));
        path
    });
    (style, path)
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
    (value * 10.0).round() / 10.0
}
