//! Sizes as people type them.

use countout_study::MAX_ELEMENTS;

pub const LARGEST: u64 = 10u64.pow(18);
const FORMS: &str = "such as 1000, 10k, 1e6, 4KiB or 1_000_000";

/// Any size from 1 up, which may have thousands separators.
pub fn any(text: &str) -> Result<u64, String> {
    let (first, rest) = text.trim().split_once(',').unwrap_or((text, "000"));
    let is_grouped =
        !text.contains(',') || first.len() <= 3 && rest.split(',').all(|group| group.len() == 3);
    let size = if is_grouped { number(&text.replace(',', "")) } else { None };
    size.ok_or(format!("a size is a whole number from 1 up, {FORMS}"))
}

/// The size of an input to make.
pub fn of_input(text: &str) -> Result<u64, String> {
    let size = any(text).ok().filter(|&size| size <= MAX_ELEMENTS);
    size.ok_or(format!("a size is a whole number from 1 to {MAX_ELEMENTS}, {FORMS}"))
}

/// One of a list with commas. `1,500` cannot be told from two sizes, but `1,000` and `2,048` can.
pub fn in_list(text: &str) -> Result<u64, String> {
    if text.trim().starts_with('0') && !text.contains('.') {
        return Err("a size is a whole number from 1 up, without thousands separators".into());
    }
    let size = any(text)?;
    if size <= LARGEST { Ok(size) } else { Err("a size is at most 10^18".into()) }
}

/// Exact, where a float would round past 2^53.
fn number(text: &str) -> Option<u64> {
    let mut text = text.trim().to_lowercase().replace('_', "");
    for (suffix, power) in [("kib", 10), ("mib", 20), ("gib", 30)] {
        if let Some(count) = text.strip_suffix(suffix) {
            return number(count)?.checked_mul(1 << power);
        }
    }
    for (short, long) in [("k", "e3"), ("m", "e6"), ("g", "e9")] {
        text = text.replace(short, long);
    }
    let text = text.strip_prefix("10^").map_or(text.clone(), |power| format!("1e{power}"));
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let size =
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)?;
    if size == 0 { None } else { Some(size) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_ways_to_write_a_size_agree() {
        for text in
            ["1000000", "1e6", "1E+6", "1_000_000", "1,000,000", "1000k", "1M", "10^6", " 0.001g "]
        {
            assert_eq!(any(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(["4KiB", "1 mib"].map(any), [Ok(4096), Ok(1 << 20)]);
        assert_eq!(any("999999999999999999"), Ok(999_999_999_999_999_999));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "", "0", "-1", "1.5", "1.000", "1e-3", "10,20", "1000,000", "1e20", "k", "1kk", "1e3k",
            "５",
        ] {
            assert!(any(text).is_err(), "{text}");
        }
    }
}
