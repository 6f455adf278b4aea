use super::Ruler;
use crate::lists::ToList;
use crate::units::Unit;

/// Powers of ten round differently on different systems.
const NEARLY_ONE: f64 = 0.999;

/// Places values along an axis: a logarithmic one, or a linear one from zero.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    /// Logarithms, if the axis is logarithmic.
    range: (f64, f64),
    pixels: (f64, f64),
    unit: Unit,
    is_log: bool,
}

impl Scale {
    /// Holds `values` with a little room at the ends. A log axis spans a factor of at least four.
    pub(super) fn new(
        axis: &Ruler,
        values: impl IntoIterator<Item = f64>,
        pixels: (f64, f64),
    ) -> Self {
        let mut scale = Self { range: (0.0, 1.0), pixels, unit: axis.unit, is_log: axis.is_log };
        let along = values.into_iter().map(|value| scale.along(value));
        let along: Vec<f64> = along.filter(|value| value.is_finite()).to_list();
        let low = along.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = along.iter().copied().reduce(f64::max).unwrap_or(0.0);
        if axis.is_log {
            let room = ((high - low) * 0.035).max((4f64.ln() - (high - low)) / 2.0);
            scale.range = (low - room, high + room);
        } else {
            scale.range = (0.0, if high > 0.0 { high } else { 1.0 } * 1.05);
        }
        scale
    }

    fn has_fractions(&self) -> bool {
        !matches!(self.unit, Unit::Bytes | Unit::Count)
    }

    fn along(&self, value: f64) -> f64 {
        if self.is_log { value.ln() } else { value }
    }

    /// Values out of range, such as zero on a log axis, land on the nearer end.
    pub(super) fn place(&self, value: f64) -> f64 {
        let share = (self.along(value) - self.range.0) / (self.range.1 - self.range.0);
        self.pixels.0 + share.clamp(0.0, 1.0) * (self.pixels.1 - self.pixels.0)
    }

    /// The densest round values whose labels each get the `room` that they need: places and labels.
    pub(super) fn ticks(&self, room: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
        let candidates = if self.is_log { self.log_ticks() } else { self.linear_ticks() };
        let mut candidates = candidates.into_iter().map(|mut values| {
            values.retain(|&value| (self.range.0..=self.range.1).contains(&self.along(value)));
            values.retain(|&value| self.has_fractions() || value == 0.0 || value > NEARLY_ONE);
            let labels = self.unit.ticks(&values, self.is_log);
            values.into_iter().map(|value| self.place(value)).zip(labels).to_list()
        });
        let is_spaced = |ticks: &Vec<(f64, String)>| {
            let has_room = |(a, b): (&(f64, String), &(f64, String))| {
                (b.0 - a.0).abs() >= room(&a.1).midpoint(room(&b.1))
            };
            ticks.iter().zip(ticks.iter().skip(1)).all(has_room)
        };
        candidates.find(is_spaced).unwrap_or_default()
    }

    fn log_ticks(&self) -> Vec<Vec<f64>> {
        // A stride of three would give bytes ticks such as 4 KiB, 32 KiB and 2 MiB.
        let (base, finest, strides): (f64, &[f64], &[i32]) = match self.unit {
            Unit::Bytes => (2.0, &[1.0], &[2, 5, 10, 20, 50]),
            _ => (10.0, &[1.0, 2.0, 5.0], &[1, 2, 3, 5, 10, 20, 50]),
        };
        let powers =
            (self.range.0 / base.ln()).floor() as i32..=(self.range.1 / base.ln()).ceil() as i32;
        let values = |stride: i32, digits: &[f64]| {
            let powers = powers.clone().filter(|power| power % stride == 0);
            powers
                .flat_map(|power| digits.iter().map(move |digit| digit * base.powi(power)))
                .to_list()
        };
        let sparser = strides.iter().map(|&stride| values(stride, &[1.0]));
        // Ratios often lie within a factor of a few.
        let finer: &[&[f64]] = match self.unit {
            Unit::Ratio => &[&[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0], &[1.0, 2.0, 3.0, 5.0], finest],
            _ => &[finest],
        };
        finer.iter().map(|digits| values(1, digits)).chain(sparser).to_list()
    }

    fn linear_ticks(&self) -> Vec<Vec<f64>> {
        const MOST_TICKS: f64 = 11.0;
        let high = self.range.1;
        let prefix = self.unit.prefix(self.range.1).0;
        let decade = prefix * 10f64.powf((high / prefix / MOST_TICKS).log10().floor());
        let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0].map(|digits| digits * decade);
        let is_whole = |step: f64| step > NEARLY_ONE || self.has_fractions();
        let steps = steps.into_iter().filter(|&step| high / step <= MOST_TICKS && is_whole(step));
        steps
            .map(|step| (0..=(high / step) as u32).map(|i| f64::from(i) * step).to_list())
            .to_list()
    }
}

#[test]
fn awkward_ranges_get_ticks_in_one_notation() {
    let labels = |values: &[f64], unit, is_log| {
        let axis = Ruler { label: String::new(), unit, is_log };
        let ticks = Scale::new(&axis, values.iter().copied(), (0.0, 400.0)).ticks(|_| 50.0);
        ticks.into_iter().map(|(_, label)| label).collect::<Vec<String>>().join("; ")
    };
    assert_eq!(labels(&[200.0, 900.0], Unit::Time, true), "200 ns; 500 ns");
    assert_eq!(labels(&[7.0, 7.0], Unit::Ratio, true), "4×; 5×; 7×; 10×");
    assert_eq!(labels(&[0.0, f64::INFINITY], Unit::Count, true), "1; 2");
    assert_eq!(labels(&[10.0, 1e6], Unit::Count, true), "10; 100; 1k; 10k; 100k; 1M");
    assert_eq!(labels(&[1000.0, 5000.0], Unit::Bytes, true), "1 KiB; 2 KiB; 4 KiB");
    assert_eq!(labels(&[1.0, 1e4], Unit::Ratio, true), "1×; 10×; 100×; 1,000×; 10,000×");
    assert_eq!(labels(&[0.01, 1e9], Unit::Ratio, true), "10⁻²×; 10⁰×; 10²×; 10⁴×; 10⁶×; 10⁸×");
    assert_eq!(labels(&[3.0, 1.6e6], Unit::Time, false), "0; 0.5 ms; 1 ms; 1.5 ms");
    assert_eq!(
        labels(&[13e6], Unit::Bytes, false),
        "0; 2 MiB; 4 MiB; 6 MiB; 8 MiB; 10 MiB; 12 MiB"
    );
    assert_eq!(labels(&[1e6], Unit::Count, false), "0; 0.2M; 0.4M; 0.6M; 0.8M; 1M");
    assert_eq!(labels(&[2.0], Unit::Count, false), "0; 1; 2");
    assert_eq!(labels(&[0.0], Unit::Count, false), "0; 1");
}
