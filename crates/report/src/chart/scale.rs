use crate::units::Unit;

/// A logarithmic axis.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    ln_range: (f64, f64),
    pixels: (f64, f64),
    unit: Unit,
}

impl Scale {
    /// Holds all positive `values`, with a little room at both ends, over a factor of at least four.
    pub(super) fn new(
        values: impl IntoIterator<Item = f64>,
        pixels: (f64, f64),
        unit: Unit,
    ) -> Self {
        let logs: Vec<f64> =
            values.into_iter().map(f64::ln).filter(|log| log.is_finite()).collect();
        let low = logs.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = logs.iter().copied().reduce(f64::max).unwrap_or(0.0);
        let room = ((high - low) * 0.035).max((4f64.ln() - (high - low)) / 2.0);
        Self { ln_range: (low - room, high + room), pixels, unit }
    }

    /// Values out of range, such as zero, land on the nearer end.
    pub(super) fn place(&self, value: f64) -> f64 {
        let share = (value.ln() - self.ln_range.0) / (self.ln_range.1 - self.ln_range.0);
        self.pixels.0 + share.clamp(0.0, 1.0) * (self.pixels.1 - self.pixels.0)
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        (self.ln_range.0..=self.ln_range.1).contains(&value.ln())
    }

    /// The densest round values that stay `gap` pixels apart: their places and labels.
    pub(super) fn ticks(&self, gap: f64) -> Vec<(f64, String)> {
        let (base, finest): (f64, &[f64]) =
            if self.unit == Unit::Bytes { (2.0, &[1.0]) } else { (10.0, &[1.0, 2.0, 5.0]) };
        let powers = (self.ln_range.0 / base.ln()).floor() as i32
            ..=(self.ln_range.1 / base.ln()).ceil() as i32;
        let patterns = [(1, finest)]
            .into_iter()
            .chain([1, 2, 3, 5, 10, 20, 50].map(|stride| (stride, &[1.0][..])));
        // A stride of three would give bytes ticks such as 4 KiB, 32 KiB and 2 MiB.
        let mut candidates =
            patterns.filter(|&(stride, _)| stride != 3 || base == 10.0).map(|(stride, digits)| {
                let powers = powers.clone().filter(|power| power % stride == 0);
                let values = powers
                    .flat_map(|power| digits.iter().map(move |digit| digit * base.powi(power)));
                let is_whole =
                    |value: &f64| *value >= 1.0 || matches!(self.unit, Unit::Time | Unit::Ratio);
                values.filter(|&value| self.holds(value)).filter(is_whole).collect::<Vec<f64>>()
            });
        let is_spaced = |values: &Vec<f64>| {
            values.windows(2).all(|pair| (self.place(pair[1]) - self.place(pair[0])).abs() >= gap)
        };
        let values = candidates.find(is_spaced).unwrap_or_default();
        values.into_iter().map(|value| (self.place(value), self.unit.tick(value))).collect()
    }
}

#[test]
fn awkward_ranges_get_ticks() {
    let labels = |values: &[f64], unit| {
        let ticks = Scale::new(values.iter().copied(), (0.0, 400.0), unit).ticks(30.0);
        ticks.into_iter().map(|(_, label)| label).collect::<Vec<String>>().join(", ")
    };
    assert_eq!(labels(&[200.0, 900.0], Unit::Time), "200 ns, 500 ns");
    assert_eq!(labels(&[7.0, 7.0], Unit::Ratio), "5×, 10×");
    assert_eq!(labels(&[0.0, f64::INFINITY], Unit::Count).split(", ").next(), Some("1"));
    assert_eq!(labels(&[10.0, 1e6], Unit::Count), "10, 100, 1k, 10k, 100k, 1M");
    assert_eq!(labels(&[1000.0, 5000.0], Unit::Bytes), "1 KiB, 2 KiB, 4 KiB");
}
