//! How a contender's time grows with the size.

use countout_study::Shape;

use crate::lists::{ToList, list_of};
use crate::rows::{MemoryLevel, Series};

/// How far a slope may lie from the declared one, beyond its uncertainty, without a flag.
pub(crate) const SLOPE_TOLERANCE: f64 = 0.1;
const SIZES_FITTED: usize = 4;
/// Below this, fixed costs bend every line.
const SMALLEST_SIZE: u64 = 100;

/// A contender's log-log slope of time against N over a few of its sizes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Growth {
    /// The smallest N fitted.
    pub(crate) from: u64,
    /// The largest.
    pub(crate) to: u64,
    /// Where the data of those sizes lies, if that is known.
    pub(crate) level: Option<MemoryLevel>,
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

    /// A time jumps where the data outgrows a cache, so the sizes are of one level, where that is
    /// known. `None` without two different N from 100 up.
    pub(crate) fn of(series: &Series<'_>) -> Option<Self> {
        let complexity = series.contender?.complexity;
        let timed =
            series.rows.iter().filter(|row| row.n >= Some(SMALLEST_SIZE) && row.timing.is_some());
        let timed = list_of(timed);
        let levels = timed.chunk_by(|a, b| series.level(a.size) == series.level(b.size));
        // The last level that has three sizes, or else the last that has two.
        let rows = levels.max_by_key(|rows| rows.len().min(3))?;
        let rows = &rows[rows.len().saturating_sub(SIZES_FITTED)..];
        let points = list_of(
            rows.iter().filter_map(|row| Some((Shape { n: row.n?, k: row.k }, row.time()?))),
        );
        let from = points.first()?.0.n;
        let to = points.last()?.0.n;
        if to / 2 < from {
            return None;
        }
        let x = centred(points.iter().map(|(shape, _)| (shape.n as f64).ln()).to_list());
        let y = centred(points.iter().map(|(_, time)| time.value.ln()).to_list());
        let spread = dot(&x, &x);
        let slope = dot(&x, &y) / spread;

        let residual: f64 = x.iter().zip(&y).map(|(x, y)| (y - slope * x).powi(2)).sum();
        let standard_error = (residual / (points.len() - 2).max(1) as f64 / spread).sqrt();
        let widths = points.iter().map(|(_, time)| (time.hi / time.value).ln());
        let from_bands: f64 = x.iter().zip(widths).map(|(x, width)| (x * width).powi(2)).sum();
        let uncertainty = (from_bands.sqrt() / spread).hypot(2.0 * standard_error);

        let expected = centred(points.iter().map(|&(shape, _)| complexity.ln_at(shape)).to_list());
        Some(Self {
            from,
            to,
            level: series.level(rows[0].size),
            slope,
            uncertainty,
            declared: dot(&x, &expected) / spread,
        })
    }
}

fn centred(values: Vec<f64>) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.into_iter().map(|value| value - mean).to_list()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
