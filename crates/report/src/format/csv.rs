use anyhow::Result;
use countout_results::Estimate;

use crate::text::one_line;

pub(crate) fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub(crate) fn count(count: Option<u64>) -> String {
    count.map(|count| count.to_string()).unwrap_or_default()
}

/// A mean count, which is whole where it does not vary.
pub(crate) fn mean(count: Option<f64>) -> String {
    count.map(|count| ((count * 1e3).round() / 1e3).to_string()).unwrap_or_default()
}

/// The figure and its band, to at least six digits: these are for computing with, not for reading.
pub(crate) fn estimate(estimate: Option<Estimate>) -> [String; 3] {
    let is_whole = estimate.is_some_and(|e| e.lo == e.hi && e.value.fract() == 0.0);
    let number = |value: f64| format!("{value:.*}", if is_whole { 0 } else { places(value) });
    estimate.map(|e| [e.value, e.lo, e.hi].map(number)).unwrap_or_default()
}

/// To the digits that [`estimate`] writes.
pub(crate) fn rounded(value: f64) -> f64 {
    let scale = 10f64.powi(places(value) as i32);
    (value * scale).round() / scale
}

fn places(value: f64) -> usize {
    (5.0 - value.abs().log10().floor()).clamp(0.0, 30.0) as usize
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let cell = one_line(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err() {
        format!("'{cell}")
    } else {
        cell
    }
}
