//! A gate's flags and statuses, for `cargo bench -- --against` and `countout diff` alike.

use std::process::ExitCode;

use anyhow::{Error, Result};
use countout_report::Comparison;
use countout_results::{CountKind, Gate, Ruling};
use countout_system::Interrupted;

use super::console;
use super::exit::{UNDECIDED, usage};
use crate::measure::Blamed;

/// `5%` as 0.05. A bare number could mean either.
pub fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let number = number.filter(|number| number.is_finite() && *number >= 0.0);
    number.map(|number| number / 100.0).ok_or("write a percentage, such as 5% or 2.5%")
}

/// `allocations` or `memory=5%`.
pub fn count_limit(text: &str) -> Result<(CountKind, f64), String> {
    let (name, share) = text.split_once('=').unwrap_or((text, "0%"));
    let Some(kind) = CountKind::ALL.into_iter().find(|kind| kind.name() == name.trim()) else {
        let names = CountKind::ALL.map(CountKind::name).join(", ");
        return Err(format!("choose from {names}; for a time, there is --fail-if-slower"));
    };
    Ok((kind, percentage(share)?))
}

/// Prints the verdict, if a gate is set.
pub fn status(comparison: &Comparison<'_>, gate: &Gate) -> Result<ExitCode> {
    if !gate.is_set() {
        return Ok(ExitCode::SUCCESS);
    }
    let decision = comparison.decide(gate).map_err(usage)?;
    console::note(&decision.sentence);
    Ok(match decision.ruling {
        Ruling::Passed => ExitCode::SUCCESS,
        Ruling::Failed => ExitCode::FAILURE,
        Ruling::Undecided => UNDECIDED.into(),
    })
}

/// Under a gate, only a fault of the new code has the status of a failure.
pub fn not_run(error: Error) -> Error {
    if error.is::<Blamed>() || error.is::<Interrupted>() {
        error
    } else {
        usage(format!("{error:#}"))
    }
}
