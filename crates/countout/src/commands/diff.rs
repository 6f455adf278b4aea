use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countout_report::{describe_diff, load_runs};

use crate::console;
use crate::exit::usage;

#[derive(Args)]
#[command(after_help = "\
A figure has moved unless old and new tie: unless the band of their ratio includes 1. Across
machines, only speedups are compared.

Examples:
  countout diff reports reports/scratch
  countout diff old/cards/run.json reports/cards/run.json")]
pub(crate) struct Arguments {
    /// A run file or a report's folder
    old: PathBuf,
    /// Another
    new: PathBuf,
}

pub(crate) fn run(Arguments { old, new }: &Arguments) -> Result<()> {
    let text = describe_diff(&load_runs(old)?, &load_runs(new)?);
    let text = text.ok_or_else(|| {
        usage(format!("{} and {} have no measured point in common", old.display(), new.display()))
    })?;
    console::output(|out| out.write_all(text.as_bytes()))
}
