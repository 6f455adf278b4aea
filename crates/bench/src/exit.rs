//! Which error gets which exit status.

use std::fmt;
use std::process::ExitCode;

use anyhow::{Error, Result};
use countout_measure::{Incomparable, Interrupted};
use countout_report::BadRunFiles;
use countout_study::Message;

use crate::console;

pub const USAGE: u8 = 2;
/// As shells report Ctrl-C.
pub const INTERRUPTED: u8 = 130;

type BadUsage = Message<Typing>;

enum Typing {}

/// Bad usage or input.
pub fn usage(message: impl fmt::Display) -> Error {
    BadUsage::new(message).into()
}

pub fn status(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if let Some(error) = error.downcast_ref::<clap::Error>() {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { USAGE } else { 0 });
        }
        if error.is::<Interrupted>() {
            console::note("Interrupted before anything was finished; nothing was written.");
            return ExitCode::from(INTERRUPTED);
        }
        console::note(&format!("error: {error:#}"));
        let is_usage =
            error.is::<BadUsage>() || error.is::<BadRunFiles>() || error.is::<Incomparable>();
        if is_usage { ExitCode::from(USAGE) } else { ExitCode::FAILURE }
    })
}
