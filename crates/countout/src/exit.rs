//! Which error gets which exit status.

use std::fmt;
use std::process::ExitCode;

use anyhow::{Error, Result};
use countout_measure::{Interrupted, NotStarted};
use countout_report::BadRunFiles;
use countout_study::Message;

use crate::console;

pub(crate) const USAGE: u8 = 2;
/// As shells report Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

type BadUsage = Message<Typing>;

enum Typing {}

/// Bad usage or input.
pub(crate) fn usage(message: impl fmt::Display) -> Error {
    BadUsage::new(message).into()
}

pub(crate) fn status(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if error.is::<Interrupted>() {
            console::note("Interrupted before anything was finished; nothing was written.");
            return ExitCode::from(INTERRUPTED);
        }
        console::note(&format!("error: {error:#}"));
        let is_usage =
            error.is::<BadUsage>() || error.is::<BadRunFiles>() || error.is::<NotStarted>();
        if is_usage { ExitCode::from(USAGE) } else { ExitCode::FAILURE }
    })
}
