//! A chart as plain shapes, in pixels from its top left corner.

use std::f64::consts::TAU;

use countout_results::Marker;

use super::Pen;
use super::font::{Face, Type};
use crate::lists::ToList;
use crate::text::SIGNATURE;

/// Below this width, what would lie beside the plot goes under or above it.
const NARROW: f64 = 640.0;
pub(super) const LINE_WIDTH: f64 = 2.0;

pub(super) type Colour = [u8; 3];
pub(super) type Spot = (f64, f64);

#[derive(Debug, Clone, Copy)]
pub(super) struct Theme {
    pub(super) page: Colour,
    pub(super) ink: Colour,
    pub(super) soft: Colour,
    pub(super) grid: Colour,
    pub(super) alert: Colour,
}

const LIGHT: Theme = Theme {
    page: [0xff, 0xff, 0xff],
    ink: [0x1c, 0x21, 0x26],
    soft: [0x55, 0x5d, 0x66],
    grid: [0xe2, 0xe5, 0xe9],
    alert: [0xb3, 0x26, 0x1e],
};
const DARK: Theme = Theme {
    page: [0x14, 0x18, 0x1d],
    ink: [0xe6, 0xea, 0xee],
    soft: [0xa6, 0xaf, 0xb9],
    grid: [0x30, 0x38, 0x41],
    alert: [0xff, 0x8a, 0x80],
};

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
pub(super) enum Primitive {
    Segment { from: Spot, to: Spot, width: f64, colour: Colour },
    Polygon { corners: Vec<Spot>, colour: Colour, opacity: f64 },
}

/// Labels are drawn over the shapes.
#[derive(Debug)]
pub(crate) struct Scene {
    pub(crate) width: f64,
    /// Grows as things are added below one another.
    pub(crate) height: f64,
    pub(crate) signature: &'static str,
    pub(super) margin: f64,
    pub(super) theme: Theme,
    pub(super) title: Type,
    pub(super) strong: Type,
    pub(super) body: Type,
    pub(super) small: Type,
    pub(super) shapes: Vec<Primitive>,
    pub(crate) labels: Vec<Label>,
    /// Not drawn: what a page shows when a point is pointed at.
    pub(super) values: Vec<(Spot, String)>,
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
    pub(super) fn new(width: f64, is_dark: bool, custom: Option<&'static Face>) -> Self {
        let (margin, title, body, small) =
            if width < NARROW { (12.0, 17.0, 13.0, 11.0) } else { (24.0, 20.0, 14.0, 12.0) };
        Self {
            width,
            height: margin / 2.0,
            signature: SIGNATURE,
            margin,
            theme: if is_dark { DARK } else { LIGHT },
            title: Type { size: title, bold: true, custom },
            strong: Type { size: body, bold: true, custom },
            body: Type { size: body, bold: false, custom },
            small: Type { size: small, bold: false, custom },
            shapes: Vec::new(),
            labels: Vec::new(),
            values: Vec::new(),
        }
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.width < NARROW
    }

    /// The width within the margins.
    pub(super) fn measure(&self) -> f64 {
        self.width - 2.0 * self.margin
    }

    /// The first character that no font has.
    pub(crate) fn missing_character(&self) -> Option<char> {
        self.labels.iter().find_map(|label| label.text.chars().find(|&c| label.font.lacks(c)))
    }

    /// On a dark page, an older run's colour is lightened until it can be seen.
    pub(super) fn colour(&self, Pen { style, is_colour_chosen, .. }: Pen) -> Colour {
        const LEAST_BRIGHTNESS: f64 = 135.0;
        let [red, green, blue] = style.colour.map(f64::from);
        let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
        let white = ((LEAST_BRIGHTNESS - brightness) / (255.0 - brightness)).max(0.0);
        let lightened = style.colour.map(|part| part + (f64::from(255 - part) * white) as u8);
        if is_colour_chosen || self.theme.page == LIGHT.page {
            style.colour
        } else {
            style.dark_colour().unwrap_or(lightened)
        }
    }

    pub(super) fn text(&mut self, text: &str, at: Spot, font: Type, align: Align, colour: Colour) {
        if !text.is_empty() {
            self.labels.push(Label { text: text.into(), at, font, align, colour });
        }
    }

    /// Adds full-width text below everything so far.
    pub(super) fn paragraph(&mut self, text: &str, font: Type, colour: Colour) {
        for line in font.wrap(text, self.measure()) {
            self.height += font.leading();
            self.text(&line, (self.margin, self.height), font, Align::Left, colour);
        }
    }

    /// The nearest place to `x` at which centred text stays on the page.
    pub(super) fn centre_for(&self, text: &str, font: Type, x: f64) -> f64 {
        let reach = font.width(text) / 2.0 + self.margin / 2.0;
        x.min(self.width - reach).max(reach)
    }

    /// Adds the label of an axis between two places, below everything so far.
    pub(super) fn caption(&mut self, text: &str, left: f64, right: f64) {
        for line in self.body.wrap(text, right - left) {
            self.height += self.body.leading();
            let at = (left.midpoint(right), self.height);
            self.text(&line, at, self.body, Align::Centre, self.theme.ink);
        }
    }

    /// Adds an axis' tick labels below everything so far.
    pub(super) fn tick_labels(&mut self, ticks: &[(f64, String)]) {
        self.height += self.body.leading() + 2.0;
        for (x, label) in ticks {
            let at = (self.centre_for(label, self.body, *x), self.height);
            self.text(label, at, self.body, Align::Centre, self.theme.ink);
        }
        self.height += 3.0;
    }

    /// Labels upright lines that start below, left to right, on as many rows as keep them apart.
    pub(super) fn flags(&mut self, flags: &[(f64, &str)], colour: Colour) {
        let font = self.small;
        let mut row_ends = Vec::<f64>::new();
        for (x, label) in flags {
            let mut first_free = 0;
            for line in font.wrap(label, self.measure()) {
                let centre = self.centre_for(&line, font, *x);
                let half = font.width(&line) / 2.0;
                let has_room = |&row: &usize| row_ends[row] + 8.0 < centre - half;
                let row = (first_free..row_ends.len()).find(has_room).unwrap_or(row_ends.len());
                row_ends.resize(row_ends.len().max(row + 1), 0.0);
                (row_ends[row], first_free) = (centre + half, row + 1);
                let at = (centre, self.height + font.leading() * (row + 1) as f64);
                self.text(&line, at, font, Align::Centre, colour);
            }
        }
        self.height += font.leading() * row_ends.len() as f64;
    }

    pub(super) fn segment(&mut self, from: Spot, to: Spot, width: f64, colour: Colour) {
        self.shapes.push(Primitive::Segment { from, to, width, colour });
    }

    /// A guide, such as a limit.
    pub(super) fn dashes(&mut self, from: Spot, to: Spot, colour: Colour) {
        self.broken(from, to, 1.25, colour, (5.5, 3.5));
    }

    fn broken(&mut self, from: Spot, to: Spot, width: f64, colour: Colour, (on, off): (f64, f64)) {
        let count = ((to.0 - from.0).hypot(to.1 - from.1) / (on + off)).round().max(1.0);
        let along = |dashes: f64| {
            (from.0 + (to.0 - from.0) * dashes / count, from.1 + (to.1 - from.1) * dashes / count)
        };
        let gap = off / (on + off) / 2.0;
        for dash in (0..count as u32).map(f64::from) {
            self.segment(along(dash + gap), along(dash + 1.0 - gap), width, colour);
        }
    }

    /// A piece of a series' line.
    pub(super) fn stroke(&mut self, pen: Pen, from: Spot, to: Spot) {
        const PATTERNS: [(f64, f64); 4] = [(6.0, 3.5), (2.0, 3.0), (12.0, 3.0), (2.0, 7.0)];
        let colour = self.colour(pen);
        match (pen.variant + usize::from(pen.is_floor)).checked_sub(1) {
            None => self.segment(from, to, LINE_WIDTH, colour),
            Some(index) => {
                self.broken(from, to, LINE_WIDTH, colour, PATTERNS[index % PATTERNS.len()])
            }
        }
    }

    /// One of a series' points.
    pub(super) fn mark(&mut self, pen: Pen, at: Spot) {
        let colour = self.colour(pen);
        if pen.is_floor {
            return self.segment((at.0, at.1 - 4.5), (at.0, at.1 + 4.5), 1.5, colour);
        }
        self.marker(at, pen.style.marker, 1.0, colour);
        if pen.variant % 2 == 1 {
            self.marker(at, pen.style.marker, 0.55, self.theme.page);
        }
    }

    pub(super) fn rectangle(&mut self, from: Spot, to: Spot, colour: Colour, opacity: f64) {
        self.polygon(vec![from, (to.0, from.1), to, (from.0, to.1)], colour, opacity);
    }

    pub(super) fn polygon(&mut self, corners: Vec<Spot>, colour: Colour, opacity: f64) {
        self.shapes.push(Primitive::Polygon { corners, colour, opacity });
    }

    pub(super) fn ring(&mut self, centre: Spot, colour: Colour) {
        let circle =
            |radius| (0..=16).map(move |index| around(centre, radius, f64::from(index) / 16.0));
        self.polygon(circle(9.1).chain(circle(7.9).rev()).to_list(), colour, 1.0);
    }

    fn marker(&mut self, centre: Spot, marker: Marker, scale: f64, colour: Colour) {
        // Corners go round at these radii in turn, starting this share of a turn from the top.
        let (corners, radii, start): (u32, &[f64], f64) = match marker {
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
                radii[index as usize % radii.len()] * scale,
                start + f64::from(index) / f64::from(corners),
            )
        };
        self.polygon((0..corners).map(corner).to_list(), colour, 1.0);
    }
}

fn around(centre: Spot, radius: f64, turns: f64) -> Spot {
    (centre.0 + radius * (turns * TAU).sin(), centre.1 - radius * (turns * TAU).cos())
}
