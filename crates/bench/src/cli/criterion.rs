//! Plain criterion groups. criterion reads the flags itself, but countout applies the filters.

use std::panic;
use std::process::ExitCode;

use anyhow::Result;

use super::harness::HarnessArguments;
use super::{command, console, exit};
use crate::benchmark::Benchmark;
use crate::measure::Plan;

const NO_PLOTTERS: &str = "countout builds criterion without its plots; leave out \
    --plotting-backend, or add criterion = \"0.8\" to your crate's dev-dependencies";

pub(crate) fn run(
    plan: &Plan,
    studies: &[&dyn Benchmark],
    arguments: &HarnessArguments,
    flag: Option<&str>,
) -> Result<ExitCode> {
    if arguments.filters.len() > 1 {
        // criterion refuses a second filter, so they are joined.
        let flags = arguments.flags.iter().filter(|&flag| flag != "--exact");
        let status = countout_system::this_executable()?
            .args(flags)
            .arg("--")
            .args(arguments.filter())
            .status()?;
        return Ok(status.code().map_or(ExitCode::FAILURE, |code| (code as u8).into()));
    }
    command::expect_some_point(plan)?;
    if let Some(flag) = flag {
        console::note(&format!(
            "{flag} is criterion's flag, so this runs plain criterion groups, and no report is written."
        ));
    }
    // criterion panics on bad usage, such as a baseline that was never saved.
    panic::set_hook(Box::new(|panic| {
        let payload = panic.payload();
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = match text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic") {
            text if text.contains("without plotters") => NO_PLOTTERS,
            text => text,
        };
        console::note(&format!("error: {message}"));
        let is_usage = panic.location().is_some_and(|place| place.file().contains("criterion-"));
        std::process::exit(if is_usage { exit::USAGE.into() } else { 1 });
    }));
    plan.run_criterion(studies).map(|()| ExitCode::SUCCESS)
}
