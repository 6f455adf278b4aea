//! A letter's outline, in pixels.

use ttf_parser::OutlineBuilder;

use crate::lists::ToList;

/// A line or a curve: where it starts, any control points, and where it ends.
pub(super) type Segment = Vec<(f64, f64)>;

pub(super) struct Tracer {
    pub(super) segments: Vec<Segment>,
    origin: (f64, f64),
    /// Pixels per unit of the font.
    scale: f64,
    start: (f32, f32),
    pen: (f32, f32),
}

impl Tracer {
    pub(super) fn new(origin: (f64, f64), scale: f64) -> Self {
        Self { segments: Vec::new(), origin, scale, start: (0.0, 0.0), pen: (0.0, 0.0) }
    }

    /// A font's y runs upwards.
    fn add(&mut self, points: &[(f32, f32)]) {
        let place = |&(x, y): &(f32, f32)| {
            (self.origin.0 + f64::from(x) * self.scale, self.origin.1 - f64::from(y) * self.scale)
        };
        self.segments.push([self.pen].iter().chain(points).map(place).to_list());
        self.pen = points[points.len() - 1];
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.pen) = ((x, y), (x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(&[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(&[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        if self.pen != self.start {
            self.add(&[self.start]);
        }
    }
}
