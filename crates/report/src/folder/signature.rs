//! Tells countout's files from other people's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use crate::{SIGNATURE, export};

/// Whether nothing is lost by writing there: the file is absent, empty, or one that countout wrote.
pub fn may_replace(path: &Path) -> Result<bool> {
    if !path.is_file() {
        return Ok(!path.exists());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    read.with_context(|| format!("cannot replace {}", path.display()))?;
    let start = String::from_utf8_lossy(&start);
    Ok(start.is_empty() || start.contains(SIGNATURE) || start.starts_with(export::HEADER_START))
}
