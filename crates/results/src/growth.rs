use countout_study::{Complexity, Shape};

use crate::{Measured, Summary};

/// How far a slope may lie from the declared one, beyond its uncertainty, without a flag.
pub const SLOPE_TOLERANCE: f64 = 0.1;
const SIZES_FITTED: usize = 4;
/// Below this, fixed costs bend every line.
const SMALLEST_SIZE: u64 = 100;
const USUAL: [Complexity; 8] = [
    Complexity::CONSTANT,
    Complexity::LOG_N,
    Complexity::SQRT_N,
    Complexity::LINEAR,
    Complexity::N_LOG_N,
    Complexity::N_SQRT_N,
    Complexity::QUADRATIC,
    Complexity::new(3, 0, 0),
];

/// A contender's log-log slope of time against N over its largest sizes.
#[derive(Debug, Clone, Copy)]
pub struct Growth {
    /// The smallest N fitted.
    pub from: u64,
    /// The largest.
    pub to: u64,
    /// The least-squares slope.
    pub slope: f64,
    /// The bands' effect on the slope and twice its standard error, in quadrature.
    pub uncertainty: f64,
    /// The slope of the declared complexity over the same inputs.
    pub declared: f64,
}

impl Growth {
    /// Whether the measured slope contradicts the declared one.
    pub fn disagrees(&self) -> bool {
        (self.slope - self.declared).abs() > self.uncertainty + SLOPE_TOLERANCE
    }

    /// The usual complexities that the slope fits: the nearest, and any within its uncertainty.
    pub fn fits(&self) -> Vec<Complexity> {
        let distance = |complexity: &Complexity| {
            let [from, to] = [self.from, self.to].map(|n| complexity.ln_at(Shape { n, k: None }));
            ((to - from) / (self.to as f64 / self.from as f64).ln() - self.slope).abs()
        };
        let nearest = USUAL.iter().map(distance).fold(f64::INFINITY, f64::min);
        let reach = nearest.min(self.uncertainty + SLOPE_TOLERANCE).max(self.uncertainty);
        USUAL.into_iter().filter(|complexity| distance(complexity) <= reach).collect()
    }
}

impl Summary<'_> {
    /// `None` without three different N from 100 up.
    pub fn growth(&self, workload: &str, contender: &str) -> Option<Growth> {
        let mut points = self.series(workload, contender);
        points.retain(|measured| measured.point.shape.n >= SMALLEST_SIZE);
        // Naming a growth takes a wider range than testing one: O(log N) is so near to O(1).
        let is_declared = points.first()?.contender.complexity != Complexity::UNDECLARED;
        let count = SIZES_FITTED.max(if is_declared { 0 } else { points.len().div_ceil(2) });
        let points = &points[points.len().saturating_sub(count)..];
        let (from, to) = (points.first()?.point.shape.n, points.last()?.point.shape.n);
        if points.len() < 3 || to / 2 < from {
            return None;
        }
        let centred = |of: fn(&Measured<'_>) -> f64| {
            let mean = points.iter().map(of).sum::<f64>() / points.len() as f64;
            points.iter().map(|point| of(point) - mean).collect::<Vec<f64>>()
        };
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let x = centred(|m| (m.point.shape.n as f64).ln());
        let y = centred(|m| m.time.value.ln());
        let spread = dot(&x, &x);
        let slope = dot(&x, &y) / spread;

        let residual: f64 = x.iter().zip(&y).map(|(x, y)| (y - slope * x).powi(2)).sum();
        let standard_error = (residual / (points.len() - 2) as f64 / spread).sqrt();
        let from_bands: f64 =
            x.iter().zip(points).map(|(x, m)| (x * m.time.log_width()).powi(2)).sum();
        let uncertainty = (from_bands.sqrt() / spread).hypot(2.0 * standard_error);
        let declared = dot(&x, &centred(|m| m.contender.complexity.ln_at(m.point.shape))) / spread;
        Some(Growth { from, to, slope, uncertainty, declared })
    }
}
