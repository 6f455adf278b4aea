//! Changes a report all at once. New files wait in a hidden folder, and a journal, written last,
//! lists where they go. Without the journal nothing has changed; with it, anyone can finish.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::site::Files;

const STAGING: &str = ".countout-staging";
const JOURNAL: &str = "journal";

#[derive(Serialize, Deserialize)]
struct Journal {
    /// The staged file called `i` goes to the `i`-th of these.
    targets: Vec<String>,
    removals: Vec<String>,
}

pub(super) fn stage(report: &Path, mut files: Files, removals: Vec<String>) -> Result<()> {
    files.retain(|path, bytes| !fs::read(report.join(path)).is_ok_and(|old| old == *bytes));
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
        let journal = Journal { targets: files.keys().cloned().collect(), removals };
        fs::write(staging.join("draft"), serde_json::to_vec(&journal)?)?;
        fs::rename(staging.join("draft"), staging.join(JOURNAL))
    };
    write()
        .inspect_err(|_| drop(fs::remove_dir_all(&staging)))
        .with_context(|| format!("cannot write to {}", report.display()))
}

/// Moves staged files into place, or discards them if staging was cut short. It can be repeated.
/// The caller holds the folder's lock.
pub fn finish_publishing(report: &Path) -> Result<()> {
    let staging = report.join(STAGING);
    let journal =
        fs::read(staging.join(JOURNAL)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if let Some(Journal { targets, removals }) = journal {
        for (index, target) in targets.iter().enumerate() {
            let (staged, target) = (staging.join(index.to_string()), report.join(target));
            if staged.exists() {
                let parent = target.parent().unwrap_or(report);
                let moved = fs::create_dir_all(parent).and_then(|()| fs::rename(&staged, &target));
                moved.with_context(|| format!("cannot write {}", target.display()))?;
            }
        }
        for path in removals.iter().map(|path| report.join(path)) {
            unless_gone(fs::remove_file(&path))
                .with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    unless_gone(fs::remove_dir_all(&staging))
        .with_context(|| format!("cannot remove {}", staging.display()))
}

fn unless_gone(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Proves that files can be made in a folder.
pub(super) fn probe(folder: &Path) -> io::Result<()> {
    let path = folder.join(".countout-probe");
    fs::write(&path, "\n").and_then(|()| fs::remove_file(&path))
}

#[test]
fn a_publication_cut_short_is_discarded_or_finished() {
    let report = tempfile::tempdir().unwrap();
    let (report, staging) = (report.path(), report.path().join(STAGING));
    let state = || {
        ["a", "b/c", "stale"].map(|path| fs::read_to_string(report.join(path)).unwrap_or_default())
    };
    let stage_new = || {
        stage(
            report,
            [("a".into(), "new".into()), ("b/c".into(), "new".into())].into(),
            vec!["stale".into()],
        )
    };
    for path in ["a", "stale"] {
        fs::write(report.join(path), "old").unwrap();
    }

    stage_new().unwrap();
    fs::remove_file(staging.join(JOURNAL)).unwrap();
    finish_publishing(report).unwrap();
    assert_eq!(state(), ["old", "", "old"]);

    stage_new().unwrap();
    fs::rename(staging.join("0"), report.join("a")).unwrap();
    finish_publishing(report).unwrap();
    assert_eq!(state(), ["new", "new", ""]);
    assert!(!staging.exists());
}
