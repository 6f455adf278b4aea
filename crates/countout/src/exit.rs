//! Which error gets which exit status.

use std::fmt;
use std::process::ExitCode;

use anyhow::{Error, Result};
use countout_measure::{Interrupted, NotStarted};
use countout_report::BadRunFiles;

use crate::console;

pub(crate) const USAGE: u8 = 2;
/// As shells report Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Bad usage or input.
pub(crate) fn usage(message: impl fmt::Display) -> Error {
    Usage(format!("{message:#}")).into()
}

pub(crate) fn status(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if error.is::<Interrupted>() {
            console::note("Interrupted before anything was finished; nothing was written.");
            return ExitCode::from(INTERRUPTED);
        }
        console::note(&format!("error: {error:#}"));
        let is_usage = error.is::<Usage>() || error.is::<BadRunFiles>() || error.is::<NotStarted>();
        if is_usage { ExitCode::from(USAGE) } else { ExitCode::FAILURE }
    })
}
