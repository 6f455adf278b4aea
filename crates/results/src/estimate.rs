use crate::sort_with;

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

    /// With a band that reaches this share above it, and by the same factor below.
    pub(crate) fn within(value: f64, share: f64) -> Self {
        Self { value, lo: value / (1.0 + share), hi: value * (1.0 + share) }
    }

    /// How many times faster this time is than `baseline`, which was not measured beside it.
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

    /// How far the band reaches above the figure, as a share of it.
    pub fn half_width(self) -> f64 {
        self.hi / self.value - 1.0
    }

    /// The figure and its band, multiplied.
    pub fn scaled(self, by: f64) -> Self {
        Self { value: self.value * by, lo: self.lo * by, hi: self.hi * by }
    }

    /// Whether a value lies within the band.
    pub fn holds(self, value: f64) -> bool {
        (self.lo..=self.hi).contains(&value)
    }

    /// By what share the larger figure exceeds the smaller.
    pub fn gap(self, other: Self) -> f64 {
        (self.value / other.value).max(other.value / self.value) - 1.0
    }
}

/// Interpolates linearly between the sorted values.
pub fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut sorted = values.to_vec();
    sort_with(&mut sorted, f64::total_cmp);
    let place = share * sorted.len().checked_sub(1)? as f64;
    let below = sorted[place.floor() as usize];
    let above = sorted[place.ceil() as usize];
    Some(below + (above - below) * place.fract())
}
