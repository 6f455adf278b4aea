//! A run's finished rounds, kept on disk while it goes on.
//!
//! A run cannot always save them as it ends. On Windows, Ctrl-C ends Cargo, and with it at once all
//! that Cargo started.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use countout_report::{Folder, SCRATCH};
use countout_results::{Run, RunFile};
use countout_system::write_whole;

use super::publish::publish;
use crate::cli::console;

/// One for each study of the run.
fn files(folder: &Folder) -> impl Iterator<Item = PathBuf> {
    (1..).map(|study| folder.path().join(format!(".countout-unfinished-{study}")))
}

/// A failure is no reason to stop measuring, and saving the report will meet it again.
pub(crate) fn keep(folder: &Folder, runs: &[Run]) {
    for (run, file) in runs.iter().zip(files(folder).filter(|file| !file.is_symlink())) {
        let _ = run.to_json().map(|bytes| write_whole(&file, &bytes));
    }
}

pub(crate) fn forget(folder: &Folder) {
    let _ = files(folder).try_for_each(fs::remove_file);
}

/// Draws the rounds that a run left behind, in the folder's scratch. Returns whether there were any.
pub fn recover_unfinished(folder: &Folder) -> Result<bool> {
    let runs = files(folder).map_while(|file| match RunFile::load(&file) {
        Ok(RunFile::Bench(run)) => Some(*run),
        _ => None,
    });
    let runs: Vec<Run> = runs.collect();
    if let Some(rounds) = runs.first().map(|run| run.settings.rounds) {
        let scratch = Folder::open(&folder.path().join(SCRATCH))?;
        publish(&scratch, &scratch.stage_runs(&runs, false)?)?;
        let page = scratch.page();
        console::note(&format!(
            "The last run was cut off after round {rounds}. It is now in {}",
            page.display()
        ));
    }
    forget(folder);
    Ok(!runs.is_empty())
}
