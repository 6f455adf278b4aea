//! Moves a staged report into place from a process of its own, which a kill of this one misses.

use std::env;
use std::process::{ExitCode, Stdio};

use anyhow::Result;
use countout_report::{Folder, Staged, finish_publishing};

use crate::cli::console;

/// Holds the folder to publish.
const VARIABLE: &str = "COUNTOUT_PUBLISH";

pub(crate) fn serve_if_publisher() -> Option<ExitCode> {
    let finished = finish_publishing(env::var_os(VARIABLE)?.as_ref());
    Some(if finished.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Also says what the files replace.
pub fn publish(folder: &Folder, staged: &Staged) -> Result<()> {
    let _ = countout_system::this_executable().and_then(|mut helper| {
        // Holding the lock's file keeps the folder locked until the helper is done.
        helper
            .env(VARIABLE, folder.path())
            .stdin(folder.share_lock()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        countout_system::os::detach(&mut helper);
        Ok(helper.status()?)
    });
    // If the helper could not start or failed, this does its work or reports the cause.
    finish_publishing(folder.path())?;
    staged.notices.iter().for_each(|notice| console::note(notice));
    Ok(())
}

/// Prints these lines, then the one that names the page.
pub fn announce(mut lines: Vec<String>, page: &std::path::Path) -> Result<()> {
    lines.push(format!("Open {}", page.display()));
    console::output_lines(lines)
}
