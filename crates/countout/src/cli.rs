use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use countout_bench::cli::exit::USAGE;
use countout_bench::cli::{BENCH_HELP, Invocation, bench};

use crate::commands::{REPORTS, chart, diff, generate, judge, list, report, solve, table};
use crate::solvers;
use crate::studies::with_benchmarks;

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

Exit status: 0 fine; 1 a wrong answer, a failed verdict or a failed write; 2 bad usage or input;
3 a gate that is too noisy to decide."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check answers, measure, and write a report
    #[command(override_help = BENCH_HELP)]
    Bench,
    /// Draw a report again from its run files, without measuring
    Report(report::ReportFlags),
    /// Draw the chart that you need from run files, as SVG or PNG
    Chart(chart::ChartFlags),
    /// Print a table from run files, as Markdown, CSV or LaTeX
    Table(table::TableFlags),
    /// Say whether one run's findings hold in another
    Diff(diff::DiffFlags),
    /// Solve one input in the judge's format
    Solve(solve::SolveFlags),
    /// Print an input exactly as it is measured
    Gen(generate::GenFlags),
    /// List the studies, workloads and contenders
    List(list::ListFlags),
    /// Check and chart a program of your own
    Judge(judge::JudgeFlags),
}

/// The first word is the program's name.
pub(crate) fn run(words: Vec<OsString>) -> Result<ExitCode> {
    // `bench` reads its own flags, which it shares with `cargo bench`.
    let own_words = if words.get(1).is_some_and(|word| word == "bench") { 2 } else { words.len() };
    let command = match Cli::try_parse_from(&words[..own_words]) {
        Ok(cli) => cli.command,
        Err(error) => {
            let _ = error.print();
            return Ok(ExitCode::from(if error.use_stderr() { USAGE } else { 0 }));
        }
    };
    let fine = |()| ExitCode::SUCCESS;
    match command {
        Command::Bench => with_benchmarks(|studies| {
            let code = solvers::code;
            let reports = REPORTS.as_ref();
            bench(
                &Invocation { studies, code, reports, cargo_run_in: None },
                words[own_words..].into(),
            )
        }),
        Command::Report(flags) => report::run(flags).map(fine),
        Command::Chart(flags) => chart::run(flags).map(fine),
        Command::Table(flags) => table::run(flags).map(fine),
        Command::Diff(flags) => diff::run(&flags),
        Command::Solve(flags) => solve::run(&flags).map(fine),
        Command::Gen(flags) => generate::run(&flags).map(fine),
        Command::List(flags) => list::run(flags).map(fine),
        Command::Judge(flags) => judge::run(flags),
    }
}
