use anyhow::Result;
use clap::{Args, ValueEnum};
use countout_bench::console;
use countout_bench::exit::usage;
use countout_report::TableFormat;

use super::Context;
use crate::selection;

#[derive(Args)]
#[command(after_help = "\
It reads run files and measures nothing.

Examples:
  countout table josephus --at 1000
  countout table josephus --only alive-scan,queue,tuned --max-size 1000 --format latex
  countout table balloons --all --format csv > balloons.csv")]
pub(crate) struct Arguments {
    /// The markup; CSV has one row per figure, with plain numbers
    #[arg(long, default_value = "markdown")]
    format: Format,
    /// The start of the caption [default: what is shown]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    #[command(flatten)]
    selection: selection::Flags,
}

#[derive(Clone, ValueEnum)]
enum Format {
    Markdown,
    Csv,
    Latex,
}

pub(crate) fn run(context: &Context<'_>, arguments: Arguments) -> Result<()> {
    let format = match arguments.format {
        Format::Markdown => TableFormat::Markdown,
        Format::Csv => TableFormat::Csv,
        Format::Latex => TableFormat::Latex,
    };
    let (reports, selection) = arguments.selection.load(context)?;
    let text = reports.table(&selection, arguments.title.as_deref(), format).map_err(usage)?;
    console::output(|out| out.write_all(text.as_bytes()))
}
