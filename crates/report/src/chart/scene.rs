//! A chart as plain shapes, in pixels from its top left corner.

use std::f64::consts::TAU;

use countout_results::{Marker, Style};

use super::font::Type;

pub(crate) const WIDTH: f64 = 960.0;
pub(super) const MARGIN: f64 = 24.0;

pub(super) type Colour = [u8; 3];
pub(super) type Spot = (f64, f64);

pub(super) const INK: Colour = [0x1c, 0x21, 0x26];
pub(super) const SOFT: Colour = [0x55, 0x5d, 0x66];
pub(super) const GRID: Colour = [0xe2, 0xe5, 0xe9];

#[derive(Debug, Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone)]
pub(crate) struct Label {
    pub(crate) text: String,
    /// On the baseline.
    pub(crate) at: Spot,
    pub(crate) font: Type,
    pub(super) align: Align,
    pub(super) colour: Colour,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    Segment { from: Spot, to: Spot, width: f64, colour: Colour },
    Polygon { corners: Vec<Spot>, colour: Colour, opacity: f64 },
}

/// Labels are drawn over the shapes.
#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub(crate) height: f64,
    pub(super) shapes: Vec<Shape>,
    pub(crate) labels: Vec<Label>,
}

impl Label {
    pub(crate) fn left(&self) -> f64 {
        match self.align {
            Align::Left => self.at.0,
            Align::Centre => self.at.0 - self.font.width(&self.text) / 2.0,
            Align::Right => self.at.0 - self.font.width(&self.text),
        }
    }
}

impl Scene {
    pub(super) fn text(&mut self, text: &str, at: Spot, font: Type, align: Align, colour: Colour) {
        if !text.is_empty() {
            self.labels.push(Label { text: text.into(), at, font, align, colour });
        }
    }

    /// Adds full-width text below everything so far.
    pub(super) fn paragraph(&mut self, text: &str, font: Type, colour: Colour) {
        for line in font.wrap(text, WIDTH - 2.0 * MARGIN) {
            self.height += font.size * 1.4;
            self.text(&line, (MARGIN, self.height), font, Align::Left, colour);
        }
    }

    pub(super) fn segment(&mut self, from: Spot, to: Spot, width: f64, colour: Colour) {
        self.shapes.push(Shape::Segment { from, to, width, colour });
    }

    pub(super) fn dashes(&mut self, from: Spot, to: Spot, width: f64, colour: Colour) {
        let count = ((to.0 - from.0).hypot(to.1 - from.1) / 9.0).round().max(1.0);
        let along = |dashes: f64| {
            (from.0 + (to.0 - from.0) * dashes / count, from.1 + (to.1 - from.1) * dashes / count)
        };
        for dash in (0..count as u32).map(f64::from) {
            self.segment(along(dash + 0.2), along(dash + 0.8), width, colour);
        }
    }

    pub(super) fn polygon(&mut self, corners: Vec<Spot>, colour: Colour, opacity: f64) {
        self.shapes.push(Shape::Polygon { corners, colour, opacity });
    }

    pub(super) fn ring(&mut self, centre: Spot, colour: Colour) {
        let corner = |index: u32| around(centre, 8.5, f64::from(index) / 20.0);
        (0..20).for_each(|index| self.segment(corner(index), corner(index + 1), 1.25, colour));
    }

    pub(super) fn marker(&mut self, centre: Spot, style: Style) {
        // Corners go round at these radii in turn, starting this share of a turn from the top.
        let (corners, radii, start): (u32, &[f64], f64) = match style.marker {
            Marker::Circle => (16, &[4.2], 0.0),
            Marker::Square => (4, &[5.2], 0.125),
            Marker::Diamond => (4, &[5.4], 0.0),
            Marker::TriangleUp => (3, &[5.8], 0.0),
            Marker::TriangleRight => (3, &[5.8], 0.25),
            Marker::TriangleDown => (3, &[5.8], 0.5),
            Marker::TriangleLeft => (3, &[5.8], 0.75),
            Marker::Plus => (12, &[5.8, 2.4, 5.8], 0.042),
            Marker::Cross => (12, &[5.8, 2.4, 5.8], 0.167),
            Marker::Star => (10, &[6.2, 2.7], 0.0),
        };
        let corner = |index: u32| {
            around(
                centre,
                radii[index as usize % radii.len()],
                start + f64::from(index) / f64::from(corners),
            )
        };
        self.polygon((0..corners).map(corner).collect(), style.colour, 1.0);
    }
}

fn around(centre: Spot, radius: f64, turns: f64) -> Spot {
    (centre.0 + radius * (turns * TAU).sin(), centre.1 - radius * (turns * TAU).cos())
}
