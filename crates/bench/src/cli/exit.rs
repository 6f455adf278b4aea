//! Which error gets which exit status.

use std::fmt;
use std::process::ExitCode;

use anyhow::{Error, Result};
use countout_study::InputError;
use countout_system::Interrupted;

use super::console;

pub const USAGE: u8 = 2;
/// A gate that is too noisy to decide.
pub const UNDECIDED: u8 = 3;
/// As shells report Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// Bad usage or input.
pub fn usage(message: impl fmt::Display) -> Error {
    InputError::new(message).into()
}

pub fn status(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if error.is::<Interrupted>() {
            console::note("Interrupted before anything was finished; nothing was written.");
            return ExitCode::from(INTERRUPTED);
        }
        console::note(&format!("error: {error:#}"));
        if error.is::<InputError>() { ExitCode::from(USAGE) } else { ExitCode::FAILURE }
    })
}
