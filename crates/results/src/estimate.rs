/// By this factor at most, a time's band reaches below the best sample.
const FURTHEST_BELOW: f64 = 1.2;

/// A figure with the band in which a rerun is expected. The band is no confidence interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// The band's lower end.
    pub lo: f64,
    /// The band's upper end.
    pub hi: f64,
}

impl Estimate {
    /// A figure that a rerun repeats exactly.
    pub fn exact(value: f64) -> Self {
        Self { value, lo: value, hi: value }
    }

    /// A time from each round's best: the best of them all, since noise only ever adds time.
    ///
    /// The band reaches up to a quantile of the rounds. The fewer they are, the less their best is
    /// to be trusted, so the higher that quantile and the wider the narrowest band. It reaches down
    /// by the same factor, but not far: slow rounds are no evidence of a time that none came near.
    pub fn from_rounds(bests: &[f64]) -> Option<Self> {
        let (share, narrowest) = match bests.len() {
            13.. => (0.25, 1.02),
            5.. => (0.5, 1.05),
            3.. => (1.0, 1.1),
            _ => (1.0, 1.5),
        };
        let best = quantile(bests, 0.0)?;
        let factor = (quantile(bests, share)? / best).max(narrowest);
        Some(Self { value: best, lo: best / factor.min(FURTHEST_BELOW), hi: best * factor })
    }

    /// With a band that reaches at least this factor to either side.
    pub(crate) fn widened(self, factor: f64) -> Self {
        let lo = self.lo.min(self.value / factor.min(FURTHEST_BELOW));
        Self { lo, hi: self.hi.max(self.value * factor), ..self }
    }

    /// How many times faster this time is than `baseline`.
    pub fn speedup_over(self, baseline: Self) -> Self {
        let value = baseline.value / self.value;
        let factor = |slower: Self, faster: Self| {
            (slower.hi / slower.value).ln().hypot((faster.value / faster.lo).ln()).exp()
        };
        Self { value, lo: value / factor(self, baseline), hi: value * factor(baseline, self) }
    }

    /// The one rule for a tie: the band of the two figures' ratio includes 1.
    pub fn ties_with(self, other: Self) -> bool {
        self.value == other.value || self.speedup_over(other).holds(1.0)
    }

    /// Whether the two bands meet. That is necessary for a [tie](Self::ties_with), but not enough.
    pub fn overlaps(self, other: Self) -> bool {
        self.lo <= other.hi && other.lo <= self.hi
    }

    /// Whether this time is shorter, and no tie.
    pub fn beats(self, other: Self) -> bool {
        self.value < other.value && !self.ties_with(other)
    }

    /// How far the band reaches above the figure, as a share of it.
    pub fn half_width(self) -> f64 {
        self.hi / self.value - 1.0
    }

    /// The figure and its band, multiplied.
    pub fn scaled(self, by: f64) -> Self {
        Self { value: self.value * by, lo: self.lo * by, hi: self.hi * by }
    }

    pub(crate) fn holds(self, value: f64) -> bool {
        (self.lo..=self.hi).contains(&value)
    }

    /// By what share the larger figure exceeds the smaller.
    pub(crate) fn gap(self, other: Self) -> f64 {
        (self.value / other.value).max(other.value / self.value) - 1.0
    }

    pub(crate) fn log_width(self) -> f64 {
        (self.hi / self.value).ln()
    }
}

/// Interpolates linearly between the sorted values.
pub(crate) fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = share * sorted.len().checked_sub(1)? as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}
