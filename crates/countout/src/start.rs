//! What a new process does: the user's command, or a job for the countout that started it.
//! docs/extending.md lists those jobs.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use countout_study::Study;

use crate::commands::Context;
use crate::{cli, exit, provenance, publish};

pub(crate) fn execute(context: &Context<'_>, arguments: Vec<OsString>) -> ExitCode {
    match cli::Cli::try_parse_from(arguments) {
        Ok(cli) => exit::status(
            provenance::expect_known_vector_path().and_then(|()| cli.command.run(context)),
        ),
        Err(error) => {
            let _ = error.print();
            ExitCode::from(if error.use_stderr() { exit::USAGE } else { 0 })
        }
    }
}

pub(crate) fn serve_if_helper(studies: &[&dyn Study]) -> Option<ExitCode> {
    // The first choice allocates, which must not be counted against whichever contender makes it.
    countout_circle::Path::chosen();
    countout_measure::serve_if_worker(studies).or_else(publish::serve_if_publisher)
}
