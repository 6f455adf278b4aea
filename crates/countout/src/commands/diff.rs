use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countout_bench::console;
use countout_bench::exit::usage;
use countout_report::diff_reports;

#[derive(Args)]
#[command(after_help = "\
A figure has moved unless old and new tie: unless the band of their ratio includes 1. A finding has
changed if its figure moved, and is reversed if another contender now leads or the verdict is the
opposite. Across machines, times are not compared.

Examples:
  countout diff reports reports/scratch
  countout diff reports/judged/mine reports/judged/mine-v2 --all
  countout diff old/cards/run.json reports/cards/run.json")]
pub(crate) struct Arguments {
    /// A run file or a report's folder
    old: PathBuf,
    /// Another
    new: PathBuf,
    /// List every finding, move and difference in provenance
    #[arg(long)]
    all: bool,
}

pub(crate) fn run(Arguments { old, new, all }: &Arguments) -> Result<()> {
    let text = diff_reports(old, new, *all)?;
    let text = text.ok_or_else(|| {
        usage(format!("{} and {} have no measured point in common", old.display(), new.display()))
    })?;
    console::output(|out| out.write_all(text.as_bytes()))
}
