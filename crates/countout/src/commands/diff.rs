use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use countout_bench::cli::exit::usage;
use countout_bench::cli::{console, gate};
use countout_report::Comparison;

#[derive(Args)]
#[command(after_help = "\
A figure has moved unless old and new tie: unless the band of their ratio includes 1. A finding has
changed if its figure moved, and is reversed if another contender now leads or the verdict is the
opposite. Across machines, times are not compared.

Examples:
  countout diff reports reports/scratch
  countout diff reports/judged/mine reports/judged/mine-v2 --all
  countout diff old/cards/run.json reports/cards/run.json --format csv --fail-if-slower 5%")]
pub(crate) struct DiffFlags {
    /// A run file or a report's folder
    old: PathBuf,
    /// Another
    new: PathBuf,
    /// List every finding, move and difference in provenance
    #[arg(long)]
    all: bool,
    /// Text about the findings, or every time as data
    #[arg(long, value_enum, default_value = "text")]
    format: DiffFormat,
    /// Exit with 1 if a time is surely slower by more than this, such as 5%
    #[arg(long, value_name = "PERCENT", value_parser = gate::percentage)]
    fail_if_slower: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum DiffFormat {
    Text,
    Csv,
    Json,
}

pub(crate) fn run(
    DiffFlags { old, new, all, format, fail_if_slower }: &DiffFlags,
) -> Result<ExitCode> {
    let comparison = Comparison::load(old, new)?;
    let text = match format {
        DiffFormat::Text => comparison.describe(*all).ok_or_else(|| {
            usage(format!(
                "{} and {} have no measured point in common",
                old.display(),
                new.display()
            ))
        })?,
        DiffFormat::Csv => comparison.csv().map_err(usage)?,
        DiffFormat::Json => comparison.json().map_err(usage)?,
    };
    console::output(|out| out.write_all(text.as_bytes()))?;
    gate::status(&comparison, *fail_if_slower)
}
