//! One writer at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::bounds;
use super::staging::finish_publishing;
use crate::site::PAGES;

const LOCK: &str = ".countout-lock";

/// A report's folder, locked against other writers.
///
/// The `stage_` methods change nothing that a reader sees; [`finish_publishing`] then does.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    /// Makes the folder if need be, proves it writable, and finishes what a killed run left.
    pub fn open(path: &Path) -> Result<Self> {
        let unwritable = || format!("cannot write to {}", path.display());
        fs::create_dir_all(path).with_context(unwritable)?;
        bounds::expect_no_link(&path.join(LOCK))?;
        // Windows cannot lock a file that is open only for appending.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let lock = options.open(path.join(LOCK)).with_context(unwritable)?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "another countout is using {}; wait for it, since two at once spoil each other's times",
                path.display()
            );
        }
        bounds::expect_writable(path, "")?;
        finish_publishing(path)?;
        Ok(Self { path: path.to_owned(), lock })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The page to open.
    pub fn page(&self) -> PathBuf {
        self.path.join(PAGES[1])
    }

    /// A handle that keeps the folder locked for as long as any process has it.
    pub fn share_lock(&self) -> std::io::Result<File> {
        self.lock.try_clone()
    }
}
