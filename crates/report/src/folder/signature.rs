//! Tells countout's files from other people's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::export;
use crate::text::{SIGNATURE, SIGNATURE_ON_DEMAND};

/// Elsewhere it is a broken pipe, which opening a file never gives.
const SHARING_VIOLATION: i32 = 32;

/// Whether nothing is lost by writing there: the file is absent, empty, or one that countout wrote.
pub fn may_replace(path: &Path) -> Result<bool> {
    if !path.is_file() {
        return Ok(!path.exists());
    }
    let start = start_of(path).with_context(|| format!("cannot replace {}", path.display()))?;
    Ok(start.is_empty() || start.contains(SIGNATURE) || export::is_header(&start))
}

/// Whether `countout chart` wrote it.
pub(super) fn is_users_chart(path: &Path) -> bool {
    path.is_file() && start_of(path).is_ok_and(|start| start.contains(SIGNATURE_ON_DEMAND))
}

pub(super) fn start_of(path: &Path) -> std::io::Result<String> {
    let mut start = Vec::new();
    File::open(path)?.take(128).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).into())
}

/// As an error that names the remedy.
pub(super) fn expect_ours(path: &Path) -> Result<()> {
    ensure!(
        may_replace(path)?,
        "{} was not written by countout and will not be replaced; move it, or choose another folder",
        path.display()
    );
    // Windows cannot replace a file that a program such as Excel has open.
    let is_held = |error: std::io::Error| error.raw_os_error() == Some(SHARING_VIOLATION);
    let opened = File::options().write(true).open(path);
    ensure!(!opened.is_err_and(is_held), "cannot replace {}; close it", path.display());
    Ok(())
}
