use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use countout_bench::cli::exit::usage;
use countout_bench::cli::{console, gate};
use countout_report::{Comparison, Tracker};
use countout_results::{CountKind, Gate};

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
    /// Text about the findings, a table for a pull request, every change as data, or NEW's times for a service
    #[arg(long, value_enum, default_value = "text")]
    format: DiffFormat,
    /// Exit with 1 if a time is surely slower by more than this, such as 5%; with 3 if the runs cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = gate::percentage)]
    fail_if_slower: Option<f64>,
    /// Likewise for a count: allocations, or memory=5%; repeatable
    #[arg(long, value_name = "COUNT", value_delimiter = ',', value_parser = gate::count_limit)]
    fail_if_more: Vec<(CountKind, f64)>,
    /// Let a gate pass though points were removed or renamed
    #[arg(long)]
    allow_missing: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum DiffFormat {
    Text,
    Markdown,
    Csv,
    Json,
    Bmf,
    GithubActionBenchmark,
}

pub(crate) fn run(flags: &DiffFlags) -> Result<ExitCode> {
    let DiffFlags { old, new, .. } = flags;
    let limits = Gate {
        slower: flags.fail_if_slower,
        more: flags.fail_if_more.clone(),
        allows_missing: flags.allow_missing,
    };
    let comparison = Comparison::load(old, new)?;
    let text = match flags.format {
        DiffFormat::Text => match comparison.describe(flags.all) {
            Some(text) => text,
            // Every point may have been renamed, which fails a gate.
            None if limits.is_set() => comparison.text(),
            None => {
                let [old, new] = [old, new].map(|path| path.display());
                return Err(usage(format!("{old} and {new} have no measured point in common")));
            }
        },
        DiffFormat::Markdown => comparison.markdown(&limits),
        DiffFormat::Csv => comparison.csv().map_err(usage)?,
        DiffFormat::Json => comparison.json().map_err(usage)?,
        DiffFormat::Bmf => Tracker::Bencher.json(comparison.new_runs()),
        DiffFormat::GithubActionBenchmark => Tracker::GithubAction.json(comparison.new_runs()),
    };
    console::output(|out| out.write_all(text.as_bytes()))?;
    gate::status(&comparison, &limits)
}
