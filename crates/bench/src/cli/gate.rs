//! `--fail-if-slower`, for `cargo bench -- --against` and `countout diff` alike.

use std::process::ExitCode;

use anyhow::Result;
use countout_report::Comparison;

use super::console;
use super::exit::usage;

/// `5%` as 0.05. A bare number could mean either.
pub fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let number = number.filter(|number| number.is_finite() && *number >= 0.0);
    number.map(|number| number / 100.0).ok_or("write a percentage, such as 5% or 2.5%")
}

pub fn status(comparison: &Comparison, allowed: Option<f64>) -> Result<ExitCode> {
    let Some(allowed) = allowed else { return Ok(ExitCode::SUCCESS) };
    let (has_passed, verdict) = comparison.gate(allowed).map_err(usage)?;
    console::note(&verdict);
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
