//! Keeps every write inside the report's folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

const PROBE: &str = ".countout-probe";

/// Refuses a file's path that leaves the report, by its own parts or through a linked folder.
pub(super) fn expect_inside(report: &Path, file: &str) -> Result<()> {
    let is_plain = Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(is_plain && !file.is_empty(), "{file:?} is not a path inside {}", report.display());
    let real_report = report.join(".").canonicalize()?;
    for folder in Path::new(file).ancestors().skip(1).filter(|path| *path != Path::new("")) {
        let folder = report.join(folder);
        ensure!(
            !folder.is_symlink()
                || folder.canonicalize().is_ok_and(|real| real.starts_with(&real_report)),
            "{} is a link that leads out of the report; make it a real folder, or choose another report",
            folder.display()
        );
    }
    Ok(())
}

/// For countout's own hidden files, which it never makes as links.
pub(super) fn expect_no_link(path: &Path) -> Result<()> {
    ensure!(
        !path.is_symlink(),
        "{} is a link, which countout did not make; remove it",
        path.display()
    );
    Ok(())
}

/// Proves that a file made in the report can be moved into a folder of it, as staged files are.
/// That fails if the folder is on another device.
pub(super) fn expect_writable(report: &Path, folder: &str) -> Result<()> {
    expect_inside(report, &Path::new(folder).join(PROBE).to_string_lossy())?;
    let made = report.join(PROBE);
    let moved = report.join(folder).join(PROBE);
    let _ = fs::remove_file(&made);
    let tried = File::create_new(&made).and_then(|mut file| file.write_all(b"\n"));
    let tried = tried.and_then(|()| fs::rename(&made, &moved));
    let _ = [made, moved].map(fs::remove_file);
    tried.with_context(|| format!("cannot write to {}", report.join(folder).display()))
}
