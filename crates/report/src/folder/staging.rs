//! Changes a report all at once. New files wait in a hidden folder, and a journal, written last,
//! lists where they go. Without the journal nothing has changed; with it, anyone can finish.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use countout_results::RUN_FILE;
use serde::{Deserialize, Serialize};

use super::archive::ARCHIVE;
use super::{bounds, signature};
use crate::lists::ToList;
use crate::site::Files;

const STAGING: &str = ".countout-staging";
const JOURNAL: &str = "journal";

/// What is to become of a report's files.
#[derive(Default)]
pub(super) struct Update {
    pub(super) files: Files,
    /// Of these, only files that countout wrote and does not write again are removed.
    pub(super) removals: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Journal {
    /// The staged file called `i` goes to the `i`-th of these.
    targets: Vec<String>,
    removals: Vec<String>,
}

impl Update {
    pub(super) fn stage(self, report: &Path) -> Result<()> {
        let Self { mut files, mut removals } = self;
        removals.retain(|path| {
            !files.contains_key(path)
                && report.join(path).exists()
                && expect_removable(report, path).is_ok()
        });
        files.retain(|path, bytes| !fs::read(report.join(path)).is_ok_and(|old| old == *bytes));
        let journal = Journal { targets: files.keys().cloned().to_list(), removals };
        journal.check(report)?;
        let staging = report.join(STAGING);
        let write = || {
            fs::create_dir(&staging)?;
            for (index, (path, bytes)) in files.iter().enumerate() {
                let mut file = File::create(staging.join(index.to_string()))?;
                file.write_all(bytes)?;
                // Everything else can be drawn again after a power cut.
                if path.ends_with(".json") {
                    file.sync_all()?;
                }
                if let Some(parent) = report.join(path).parent() {
                    fs::create_dir_all(parent)?;
                }
            }
            fs::write(staging.join("draft"), serde_json::to_vec(&journal)?)?;
            fs::rename(staging.join("draft"), staging.join(JOURNAL))
        };
        write()
            .inspect_err(|_| drop(fs::remove_dir_all(&staging)))
            .with_context(|| format!("cannot write to {}", report.display()))
    }
}

impl Journal {
    fn read(path: &Path) -> Option<Self> {
        let json: serde_json::Value = fs::read_to_string(path).ok()?.parse().ok()?;
        Self::deserialize(&json).ok()
    }

    /// A folder may come from anyone, so its journal is trusted no more than any other input.
    fn check(&self, report: &Path) -> Result<()> {
        for (index, target) in self.targets.iter().enumerate() {
            bounds::expect_no_link(&report.join(STAGING).join(index.to_string()))?;
            bounds::expect_inside(report, target)?;
            if !Path::new(target).ends_with(RUN_FILE) {
                signature::expect_ours(&report.join(target))?;
            }
        }
        self.removals.iter().try_for_each(|path| expect_removable(report, path))
    }

    fn carry_out(&self, report: &Path) -> Result<()> {
        for (index, target) in self.targets.iter().enumerate() {
            let staged = report.join(STAGING).join(index.to_string());
            let target = report.join(target);
            if staged.is_file() {
                let parent = target.parent().unwrap_or(report);
                let moved = fs::create_dir_all(parent).and_then(|()| fs::rename(&staged, &target));
                moved.with_context(|| format!("cannot write {}", target.display()))?;
            }
        }
        for removal in &self.removals {
            let path = report.join(removal);
            unless_gone(fs::remove_file(&path))
                .with_context(|| format!("cannot remove {}", path.display()))?;
            // This fails, as it should, at the first folder that is not empty.
            let _ = path
                .ancestors()
                .skip(1)
                .take_while(|&up| up != report)
                .try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}

fn expect_removable(report: &Path, file: &str) -> Result<()> {
    bounds::expect_inside(report, file)?;
    let is_archived = Path::new(file).starts_with(ARCHIVE) && Path::new(file).ends_with(RUN_FILE);
    if is_archived { Ok(()) } else { signature::expect_ours(&report.join(file)) }
}

/// Moves staged files into place, or discards them if staging was cut short. It can be repeated.
/// The caller holds the folder's lock.
pub fn finish_publishing(report: &Path) -> Result<()> {
    let staging = report.join(STAGING);
    bounds::expect_no_link(&staging)?;
    if let Some(journal) = Journal::read(&staging.join(JOURNAL)) {
        journal.check(report).with_context(|| {
            format!("cannot finish the update in {} (delete that to give it up)", staging.display())
        })?;
        journal.carry_out(report)?;
    }
    unless_gone(fs::remove_dir_all(&staging))
        .with_context(|| format!("cannot remove {}", staging.display()))
}

fn unless_gone(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

#[test]
fn a_publication_cut_short_is_discarded_or_finished() {
    let report = tempfile::tempdir().unwrap();
    let (report, staging) = (report.path(), report.path().join(STAGING));
    let state = || {
        ["a", "b/c", "stale"].map(|path| fs::read_to_string(report.join(path)).unwrap_or_default())
    };
    let [old, new] = ["old", "new"].map(|age| format!("{} {age}", crate::text::SIGNATURE));
    let stage_new = || {
        let files = ["a", "b/c"].map(|path| (path.into(), new.clone().into())).into();
        Update { files, removals: vec!["stale".into()] }.stage(report)
    };
    for path in ["a", "stale"] {
        fs::write(report.join(path), &old).unwrap();
    }

    stage_new().unwrap();
    fs::remove_file(staging.join(JOURNAL)).unwrap();
    finish_publishing(report).unwrap();
    assert_eq!(state(), [&old, "", &old]);

    stage_new().unwrap();
    fs::rename(staging.join("0"), report.join("a")).unwrap();
    finish_publishing(report).unwrap();
    assert_eq!(state(), [&new, &new, ""]);
    assert!(!staging.exists());
}
