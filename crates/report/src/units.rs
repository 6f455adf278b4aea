//! Figures as people read them, with no more digits than their bands support.

use countout_results::Estimate;

use crate::lists::ToList;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    /// Given in nanoseconds.
    Time,
    Bytes,
    Count,
    Ratio,
    /// Given per second.
    ByteRate,
    Rate,
    /// A rate that names what it counts, for a sentence.
    ItemRate,
    /// Unlike a count, it may be a fraction.
    Number,
}

impl Unit {
    /// The largest multiple of the unit that a value reaches, and its name.
    pub(crate) fn prefix(self, value: f64) -> (f64, &'static str) {
        const KI: f64 = 1024.0;
        let steps: &[(f64, &str)] = match self {
            Self::Time => &[(1.0, " ns"), (1e3, " µs"), (1e6, " ms"), (1e9, " s")],
            Self::Bytes => &[(1.0, " B"), (KI, " KiB"), (KI * KI, " MiB"), (KI * KI * KI, " GiB")],
            Self::Count | Self::Number => &[(1.0, "")],
            Self::ByteRate => &[(1.0, " B/s"), (1e3, " kB/s"), (1e6, " MB/s"), (1e9, " GB/s")],
            Self::Rate => &[(1.0, "/s"), (1e3, " k/s"), (1e6, " M/s"), (1e9, " G/s")],
            Self::ItemRate => {
                &[(1.0, " items/s"), (1e3, " k items/s"), (1e6, " M items/s"), (1e9, " G items/s")]
            }
            Self::Ratio => &[(1.0, "×"), (1e6, " million×"), (1e9, " billion×")],
        };
        *steps.iter().rfind(|(size, _)| value >= size * 0.9995).unwrap_or(&steps[0])
    }

    /// An exact figure: a count in full, anything else to three digits.
    pub(crate) fn exact(self, value: f64) -> String {
        let (size, suffix) = self.prefix(value);
        let scaled = value / size;
        let digits = fixed(scaled, (magnitude(scaled) - 2).min(0));
        let trimmed = if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            &digits
        };
        format!("{trimmed}{suffix}")
    }

    /// A rough figure, to two digits.
    pub(crate) fn roughly(self, value: f64, round: fn(f64) -> f64) -> String {
        let step = 10f64.powi(magnitude(value) - 1);
        self.exact(round(value / step) * step)
    }

    /// An axis' labels, all in one notation. On a linear axis they also share one prefix.
    pub(crate) fn ticks(self, values: &[f64], is_log: bool) -> Vec<String> {
        const TINY_TIMES: [(f64, &str); 2] = [(1e-6, " fs"), (1e-3, " ps")];
        const COUNTS: [(f64, &str); 5] =
            [(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T")];
        let largest = values.iter().copied().fold(0.0, f64::max);
        // `1k×` is too easily read as `1×`, so ratios are written out, or as powers of ten.
        let is_plain = |&value: &f64| value == 0.0 || (0.000_999..=1.001e5).contains(&value);
        let as_powers = match self {
            Self::Ratio => !values.iter().all(is_plain),
            Self::Count => largest > 1.001e12,
            _ => false,
        };
        let label = |&value: &f64| {
            let guide = if is_log { value } else { largest };
            let reached = |steps: &[(f64, &'static str)]| {
                *steps.iter().rfind(|(size, _)| guide >= size * 0.9995).unwrap_or(&steps[0])
            };
            let (size, suffix) = match self {
                _ if value == 0.0 => return "0".into(),
                _ if as_powers => {
                    let power = magnitude(guide);
                    let digits = Self::Count.exact(value / 10f64.powi(power));
                    let factor = if digits == "1" { String::new() } else { format!("{digits}·") };
                    return format!("{factor}10{}{}", raised(power), self.prefix(1.0).1);
                }
                Self::Count if !is_log && largest < 1e4 => (1.0, ""),
                Self::Count => reached(&COUNTS),
                Self::Time if guide < 0.09995 => reached(&TINY_TIMES),
                _ => self.prefix(guide),
            };
            Self::Count.exact(value / size) + suffix
        };
        values.iter().map(label).to_list()
    }

    /// The multiple to show a figure in. 999.7 µs may round to 1,000 µs, which is 1.0 ms.
    fn prefix_of(self, estimate: Estimate) -> (f64, &'static str) {
        let size = self.prefix(estimate.value).0;
        let step = size * 10f64.powi(self.last_place(estimate.scaled(1.0 / size)));
        self.prefix(estimate.value.max((estimate.value / step).round() * step))
    }

    /// The figure, whose last digit is the first one that its band leaves in doubt.
    pub(crate) fn value(self, estimate: Estimate) -> String {
        let (size, suffix) = self.prefix_of(estimate);
        self.digits(estimate, size) + suffix
    }

    /// The figure as so many of `size`.
    pub(crate) fn digits(self, estimate: Estimate, size: f64) -> String {
        let scaled = estimate.scaled(1.0 / size);
        if estimate.hi == estimate.lo {
            Self::Count.exact(scaled.value)
        } else {
            fixed(scaled.value, self.last_place(scaled))
        }
    }

    pub(crate) fn band(self, estimate: Estimate) -> String {
        let (size, suffix) = self.prefix_of(estimate);
        self.band_digits(estimate, size) + suffix
    }

    /// The band as so many of `size`, rounded outwards to the figure's last digit.
    pub(crate) fn band_digits(self, estimate: Estimate, size: f64) -> String {
        let scaled = estimate.scaled(1.0 / size);
        let end = |value: f64, round: fn(f64) -> f64| {
            // One digit at each end would widen a wide band much further.
            let place =
                self.last_place(scaled).min(magnitude(scaled.value) - 1).min(magnitude(value));
            let rounded = |place| round(value / 10f64.powi(place)) * 10f64.powi(place);
            // A ratio's band that seemed to reach 1 would read as a tie.
            let misleads = |&place: &i32| {
                self == Self::Ratio
                    && !(estimate.lo..=estimate.hi).contains(&1.0)
                    && (rounded(place) * size - 1.0).abs() < 1e-9
            };
            let place = (place - 4..=place).rfind(|place| !misleads(place)).unwrap_or(place);
            fixed(rounded(place), place)
        };
        format!(
            "{}–{}",
            end(scaled.lo, |v| (v + 1e-9).floor()),
            end(scaled.hi, |v| (v - 1e-9).ceil())
        )
    }

    /// `12.3× (11.9–12.8×)`, or an exact figure by itself.
    pub(crate) fn banded(self, estimate: Estimate) -> String {
        if estimate.hi > estimate.lo {
            format!("{} ({})", self.value(estimate), self.band(estimate))
        } else {
            self.value(estimate)
        }
    }

    /// The power of ten of a figure's last digit. A ratio has at least two, or 1.48 would read as 1.
    fn last_place(self, estimate: Estimate) -> i32 {
        let leading = magnitude(estimate.value);
        // A lopsided band goes by its shorter side, or the figure could be rounded out of it.
        let doubt = (estimate.hi - estimate.value).min(1.5 * (estimate.value - estimate.lo));
        magnitude(doubt).clamp(leading - 2, leading - i32::from(self == Self::Ratio))
    }

    /// What plain numbers are in.
    pub(crate) fn base(self) -> &'static str {
        match self {
            Self::Time => "ns",
            Self::Bytes => "bytes",
            Self::Ratio => "ratio",
            Self::ByteRate => "bytes/s",
            Self::Rate | Self::ItemRate => "1/s",
            Self::Count | Self::Number => "",
        }
    }
}

/// A ratio as the power of ten that it safely exceeds: `over 10⁹×`.
pub(crate) fn order_of_magnitude(ratio: Estimate) -> String {
    match magnitude(ratio.lo) {
        ..=0 => format!("under {}", Unit::Ratio.exact(10f64.powi(magnitude(ratio.hi) + 1))),
        power @ 1..=3 => format!("over {}", Unit::Ratio.exact(10f64.powi(power))),
        power => format!("over 10{}×", raised(power)),
    }
}

/// `⁻¹²`.
fn raised(power: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    power.to_string().chars().map(raise).collect()
}

/// The power of ten of the leading digit.
pub(crate) fn magnitude(value: f64) -> i32 {
    if value > 0.0 { (value.log10() + 1e-9).floor().clamp(-30.0, 300.0) as i32 } else { 0 }
}

/// Rounds to a multiple of 10^place.
fn fixed(value: f64, place: i32) -> String {
    let step = 10f64.powi(place);
    let text = format!("{:.*}", (-place).max(0) as usize, (value / step).round() * step);
    match text.split_once('.') {
        Some((whole, fraction)) => format!("{}.{fraction}", with_commas(whole)),
        None => with_commas(&text),
    }
}

fn with_commas(whole: &str) -> String {
    let mut text = String::new();
    for (index, c) in whole.chars().enumerate() {
        if text.ends_with(|c: char| c.is_ascii_digit()) && (whole.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(c);
    }
    text
}

/// `1,000,000`.
pub(crate) fn grouped(count: u64) -> String {
    with_commas(&count.to_string())
}

/// `4 KiB`, or `5,000 bytes` where no larger unit is exact.
pub(crate) fn whole_bytes(bytes: u64) -> String {
    let mut units = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter();
    let (power, unit) =
        units.find(|(power, _)| bytes.trailing_zeros() >= *power).unwrap_or((0, "bytes"));
    format!("{} {}", grouped(bytes >> power), if bytes == 1 { "byte" } else { unit })
}

/// `13.2 MiB`. A process' memory varies by too many pages for more digits.
pub(crate) fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

/// How far a band reaches, given as factors of its figure: `from −17% to +98%`.
pub(crate) fn reach(lo: f64, hi: f64) -> String {
    format!("from −{:.0}% to +{:.0}%", (1.0 - lo) * 100.0, (hi - 1.0) * 100.0)
}

/// `2.5%`.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

#[cfg(test)]
mod tests {
    use super::Unit::{Bytes, Count, Ratio, Time};
    use super::*;

    fn within(value: f64, factor: f64) -> Estimate {
        Estimate { value, lo: value / factor, hi: value * factor }
    }

    #[test]
    fn a_wider_band_leaves_fewer_digits() {
        assert_eq!(Ratio.banded(within(13.274, 1.0001)), "13.3× (13.2–13.3×)");
        assert_eq!(Ratio.banded(within(13.274, 1.02)), "13.3× (13.0–13.6×)");
        assert_eq!(Ratio.banded(within(13.274, 1.1)), "13× (12–15×)");
        assert_eq!(Ratio.banded(within(13.274, 3.0)), "13× (4–40×)");
        assert_eq!(Ratio.banded(within(5_812_345_678.0, 1.05)), "5.8 billion× (5.5–6.2 billion×)");
        assert_eq!(Ratio.banded(within(5.2, 1.37)), "5.2× (3.7–7.2×)");
        assert_eq!(Ratio.banded(within(0.05321, 1.05)), "0.053× (0.050–0.056×)");
        assert_eq!(Time.banded(within(998_000.0, 1.05)), "1.00 ms (0.95–1.05 ms)");
        assert_eq!(Time.banded(within(1_010_000.0, 1.03)), "1.01 ms (0.98–1.05 ms)");
        assert_eq!(Time.banded(Estimate { value: 14.0, lo: 12.0, hi: 30.0 }), "14 ns (12–30 ns)");
    }

    #[test]
    fn a_band_reaches_1_only_in_a_tie() {
        assert_eq!(Ratio.band(within(1.034, 1.03)), "1.003–1.07×");
        assert_eq!(Ratio.band(within(0.967, 1.03)), "0.93–0.997×");
        assert_eq!(Ratio.band(within(1.025, 1.03)), "0.99–1.06×");
    }

    #[test]
    fn an_order_of_magnitude_claims_no_more_than_the_band() {
        assert_eq!(
            [4.7e9, 1.01e12, 2500.0, 5.0, 0.02].map(|v| order_of_magnitude(within(v, 1.05))),
            ["over 10⁹×", "over 10¹¹×", "over 1,000×", "under 10×", "under 0.1×"]
        );
    }

    #[test]
    fn exact_figures_and_ticks() {
        assert_eq!(Time.ticks(&[1e-6, 1e-3, 0.01], true), ["1 fs", "1 ps", "10 ps"]);
        assert_eq!(
            [0.0, 999.0, 4000.0, 4_194_304.0].map(|v| Bytes.exact(v)),
            ["0 B", "999 B", "3.91 KiB", "4 MiB"]
        );
        assert_eq!(Count.ticks(&[1e3, 1e15], true), ["10³", "10¹⁵"]);
        assert_eq!(Count.exact(124_999_250_001.0), "124,999,250,001");
        assert_eq!(Time.ticks(&[0.1, 9_999.999_999, 2e9], true), ["0.1 ns", "10 µs", "2 s"]);
    }
}
