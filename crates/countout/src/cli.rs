use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use countout_bench::command as bench;
use countout_study::Study;

use crate::commands::{Context, REPORTS, chart, diff, generate, judge, list, report, solve, table};
use crate::listed::{Listed, with_benchmarks};
use crate::solvers;

/// Measures naive and optimized solutions of counting-out problems, and charts them.
#[derive(Parser)]
#[command(
    name = "countout",
    bin_name = "countout",
    version,
    after_help = "\
Examples:
  countout bench --quick                     a first report, in half a minute
  countout bench                             a report to cite, in four minutes
  countout chart josephus -o chart.svg       a chart from that report
  echo 7 3 | countout solve josephus         <3, 6, 2, 7, 5, 1, 4>
  countout judge cards cards.py              check and chart your own program

Exit status: 0 fine; 1 a wrong answer, a failed verdict or a failed write; 2 bad usage or input."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Bench(bench::Arguments),
    /// Draw a report again from its run files, without measuring
    Report(report::Arguments),
    /// Draw the chart that you need from run files, as SVG or PNG
    Chart(chart::Arguments),
    /// Print a table from run files, as Markdown, CSV or LaTeX
    Table(table::Arguments),
    /// Say whether one run's findings hold in another
    Diff(diff::Arguments),
    /// Solve one input in the judge's format
    Solve(solve::Arguments),
    /// Print an input exactly as it is measured
    Gen(generate::Arguments),
    /// List the studies, workloads and contenders
    List,
    /// Check and chart a program of your own
    Judge(judge::Arguments),
}

impl Command {
    pub(crate) fn run(self, listed: &[&'static dyn Listed]) -> Result<ExitCode> {
        let studies = &Vec::from_iter(listed.iter().map(|&study| study as &dyn Study));
        let context = &Context { studies };
        let fine = |()| ExitCode::SUCCESS;
        match self {
            Self::Bench(arguments) => with_benchmarks(listed, |studies| {
                let (code, reports) = (solvers::code, REPORTS.as_ref());
                bench::run(
                    &bench::Context { studies, code, reports, cargo_run_in: None },
                    arguments,
                )
            }),
            Self::Report(arguments) => report::run(arguments).map(fine),
            Self::Chart(arguments) => chart::run(context, arguments).map(fine),
            Self::Table(arguments) => table::run(context, arguments).map(fine),
            Self::Diff(arguments) => diff::run(&arguments),
            Self::Solve(arguments) => solve::run(context, &arguments).map(fine),
            Self::Gen(arguments) => generate::run(context, &arguments).map(fine),
            Self::List => list::run(context).map(fine),
            Self::Judge(arguments) => judge::run(context, arguments),
        }
    }
}
