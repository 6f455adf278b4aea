//! How a contender's time grows with the size.

use countout_study::{Complexity, Shape};

use crate::rows::Series;

/// How far a slope may lie from the declared one, beyond its uncertainty, without a flag.
pub(crate) const SLOPE_TOLERANCE: f64 = 0.1;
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
pub(crate) struct Growth {
    /// The smallest N fitted.
    pub(crate) from: u64,
    /// The largest.
    pub(crate) to: u64,
    /// The least-squares slope.
    pub(crate) slope: f64,
    /// The bands' effect on the slope and twice its standard error, in quadrature.
    pub(crate) uncertainty: f64,
    /// The slope of the declared complexity over the same inputs.
    pub(crate) declared: f64,
}

impl Growth {
    /// Whether the measured slope contradicts the declared one.
    pub(crate) fn disagrees(&self) -> bool {
        (self.slope - self.declared).abs() > self.uncertainty + SLOPE_TOLERANCE
    }

    /// The usual complexities that the slope fits: the nearest, and any within its uncertainty.
    pub(crate) fn fits(&self) -> Vec<Complexity> {
        let distance = |complexity: &Complexity| {
            let [from, to] = [self.from, self.to].map(|n| complexity.ln_at(Shape { n, k: None }));
            ((to - from) / (self.to as f64 / self.from as f64).ln() - self.slope).abs()
        };
        let nearest = USUAL.iter().map(distance).fold(f64::INFINITY, f64::min);
        let reach = nearest.min(self.uncertainty + SLOPE_TOLERANCE).max(self.uncertainty);
        USUAL.into_iter().filter(|complexity| distance(complexity) <= reach).collect()
    }

    /// `None` without three different N from 100 up.
    pub(crate) fn of(series: &Series<'_>) -> Option<Self> {
        let complexity = series.contender?.complexity;
        let timed =
            series.rows.iter().filter_map(|row| Some((Shape { n: row.n?, k: row.k }, row.time()?)));
        let points = Vec::from_iter(timed.filter(|(shape, _)| shape.n >= SMALLEST_SIZE));
        // Naming a growth takes a wider range than testing one: O(log N) is so near to O(1).
        let count = match complexity {
            Complexity::UNDECLARED => SIZES_FITTED.max(points.len().div_ceil(2)),
            _ => SIZES_FITTED,
        };
        let points = &points[points.len().saturating_sub(count)..];
        let (from, to) = (points.first()?.0.n, points.last()?.0.n);
        if points.len() < 3 || to / 2 < from {
            return None;
        }
        let x = centred(points.iter().map(|(shape, _)| (shape.n as f64).ln()).collect());
        let y = centred(points.iter().map(|(_, time)| time.value.ln()).collect());
        let spread = dot(&x, &x);
        let slope = dot(&x, &y) / spread;

        let residual: f64 = x.iter().zip(&y).map(|(x, y)| (y - slope * x).powi(2)).sum();
        let standard_error = (residual / (points.len() - 2) as f64 / spread).sqrt();
        let widths = points.iter().map(|(_, time)| (time.hi / time.value).ln());
        let from_bands: f64 = x.iter().zip(widths).map(|(x, width)| (x * width).powi(2)).sum();
        let uncertainty = (from_bands.sqrt() / spread).hypot(2.0 * standard_error);

        let expected = centred(points.iter().map(|&(shape, _)| complexity.ln_at(shape)).collect());
        Some(Self { from, to, slope, uncertainty, declared: dot(&x, &expected) / spread })
    }
}

fn centred(values: Vec<f64>) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.into_iter().map(|value| value - mean).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
