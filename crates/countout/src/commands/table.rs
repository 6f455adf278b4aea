use anyhow::Result;
use clap::{Args, ValueEnum};
use countout_bench::cli::console;
use countout_bench::cli::exit::usage;
use countout_report::TableFormat;

use super::selection;

#[derive(Args)]
#[command(after_help = "\
It reads run files and measures nothing.

Examples:
  countout table josephus --at 1000
  countout table josephus --only alive-scan,queue,tuned --max-size 1000 --format latex
  countout table balloons --all --format csv > balloons.csv")]
pub(crate) struct TableFlags {
    /// The markup; CSV has one row per figure, with plain numbers
    #[arg(long, default_value = "markdown")]
    format: TableMarkup,
    /// The start of the caption [default: what is shown]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    #[command(flatten)]
    selection: selection::SelectionFlags,
}

#[derive(Clone, ValueEnum)]
enum TableMarkup {
    Markdown,
    Csv,
    Latex,
}

pub(crate) fn run(flags: TableFlags) -> Result<()> {
    let format = match flags.format {
        TableMarkup::Markdown => TableFormat::Markdown,
        TableMarkup::Csv => TableFormat::Csv,
        TableMarkup::Latex => TableFormat::Latex,
    };
    let (reports, selection) = flags.selection.load()?;
    let text = reports.table(&selection, flags.title.as_deref(), format).map_err(usage)?;
    console::output(|out| out.write_all(text.as_bytes()))
}
