use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countout_bench::cli::exit::usage;
use countout_bench::cli::{announce, publish, recover_unfinished};
use countout_report::{Folder, JUDGED};

use super::REPORTS;

#[derive(Args)]
#[command(after_help = "Examples:\n  countout report\n  countout report reports/scratch")]
pub(crate) struct ReportFlags {
    /// The report's folder [default: reports]
    dir: Option<PathBuf>,
}

pub(crate) fn run(flags: ReportFlags) -> Result<()> {
    let path = flags.dir.as_deref().unwrap_or(REPORTS.as_ref());
    if !path.is_dir() {
        return Err(usage(format!(
            "{} is no folder; name one that `countout bench` wrote",
            path.display()
        )));
    }
    let folder = Folder::open(path)?;
    let has_recovered = recover_unfinished(&folder)?;
    let staged = match folder.stage_redraw() {
        // It may have been the folder's first run.
        Err(_) if has_recovered && !folder.page().exists() => return Ok(()),
        staged => staged?,
    };
    publish(&folder, &staged)?;
    // A report of judged programs only has no page at its top.
    announce(
        Vec::new(),
        &Some(folder.page()).filter(|page| page.exists()).unwrap_or(path.join(JUDGED)),
    )
}
