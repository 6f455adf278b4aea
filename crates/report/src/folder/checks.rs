//! Finds, before anything is measured, what would stop a report from being written.

use anyhow::{Result, bail, ensure};
use countout_results::{RUN_FILE, RunFile};

use super::archive::ARCHIVE;
use super::lock::Folder;
use super::{bounds, contents, signature};
use crate::export;
use crate::lists::AddAll;
use crate::pages::against;
use crate::site::{HEADLINE, PAGES};

impl Folder {
    /// Finds, before anything is measured, what would stop these studies from being written.
    pub fn expect_studies(&self, names: &[&str]) -> Result<()> {
        ensure!(
            !self.path().join(RUN_FILE).exists(),
            "{} holds one study or program; choose another folder",
            self.path().display()
        );
        let mut folders = contents::homes(self.path(), names);
        for folder in folders.iter().map(|folder| self.path().join(folder)) {
            ensure!(
                !contents::is_stray(&folder),
                "{} was not written by countout and will not be replaced; move it, or choose another folder",
                folder.join(RUN_FILE).display()
            );
        }
        // The other studies' pages are drawn again too.
        let others = contents::read(self.path(), &folders)?.studies;
        folders.add_all(others.into_iter().map(|(folder, _)| folder));
        let pages = folders.iter().map(|folder| format!("{folder}/{}", PAGES[0]));
        let fixed = PAGES.into_iter().chain(export::NAMES).chain([HEADLINE]).map(String::from);
        self.expect_room(&folders, fixed.chain(pages))
    }

    /// Likewise for the files of a comparison with this commit.
    pub fn expect_comparison(&self, commit: &str) -> Result<()> {
        let folder = against::folder_of(commit);
        bounds::expect_no_link(&self.path().join(&folder))?;
        self.expect_room(
            std::slice::from_ref(&folder),
            [format!("{folder}/{}", export::CHANGES)].into_iter(),
        )
    }

    /// As [`expect_studies`](Self::expect_studies), for a judged program's page.
    pub fn expect_judged(&self) -> Result<()> {
        let holds_a_benchmark = self.path().join(export::RESULTS).exists()
            || matches!(RunFile::load(&self.path().join(RUN_FILE)), Ok(RunFile::Bench(_)));
        ensure!(
            !holds_a_benchmark,
            "{} holds a benchmark's report; choose another folder",
            self.path().display()
        );
        ensure!(
            !contents::is_stray(self.path()),
            "{} holds a {RUN_FILE} that is not countout's; choose another folder",
            self.path().display()
        );
        self.expect_room(&[], PAGES.into_iter().chain([export::JUDGED]).map(String::from))
    }

    /// Refuses a folder that is another's, as `Main` is `main`'s on a disk that ignores case.
    pub fn expect_own_name(&self) -> Result<()> {
        let name = self.path().file_name().unwrap_or_default().to_string_lossy();
        let listed = contents::folders_with_runs(self.path().parent().unwrap_or(self.path()))?;
        let other = listed.iter().find(|other| other.to_lowercase() == name.to_lowercase());
        let is_shared = self.path().join(RUN_FILE).exists() && !listed.contains(&name.to_string());
        match other {
            Some(other) if is_shared => bail!(
                "this disk takes {name} for {other}, which is judged already; choose another --name"
            ),
            _ => Ok(()),
        }
    }

    fn expect_room(
        &self,
        folders: &[String],
        mut files: impl Iterator<Item = String>,
    ) -> Result<()> {
        for folder in folders.iter().map(String::as_str).chain([ARCHIVE]) {
            if self.path().join(folder).symlink_metadata().is_ok() {
                bounds::expect_writable(self.path(), folder)?;
            }
        }
        files.try_for_each(|file| signature::expect_ours(&self.path().join(file)))
    }
}
