//! Gives a side's folder what Cargo has built for the user, so that Cargo builds only what differs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::project::Project;

/// The folders of a profile that hold its units, and what Cargo knows of them.
const PARTS: [&str; 3] = [".fingerprint", "build", "deps"];

impl Project {
    /// Leaves out the units of these packages.
    pub(super) fn seed(&self, folder: &Path, left_out: &[String]) -> io::Result<()> {
        let from = self.build_folder.canonicalize()?;
        let executable = self.executable.canonicalize()?;
        let Ok(within) = executable.strip_prefix(&from) else { return Ok(()) };
        let profile: PathBuf =
            within.iter().take_while(|&part| part != "deps" && part != "build").collect();
        // With `--target`, build scripts and macros lie apart, under the profile's name alone.
        let hosts = PathBuf::from_iter(profile.file_name());
        let profiles = if hosts == profile { vec![profile] } else { vec![profile, hosts] };
        for part in profiles.iter().flat_map(|profile| PARTS.map(|part| profile.join(part))) {
            let Ok(entries) = fs::read_dir(from.join(&part)) else { continue };
            fs::create_dir_all(folder.join(&part))?;
            for entry in entries {
                let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
                let is_wanted = if part.ends_with("deps") {
                    is_of_a_library(&path)
                } else {
                    !left_out.iter().any(|package| is_unit_of(&name.to_string_lossy(), package))
                };
                if is_wanted && !executable.starts_with(&path) {
                    copy(&path, &folder.join(&part).join(name))?;
                }
            }
        }
        Ok(())
    }
}

/// Executables are many and large, and no dependency needs one.
fn is_of_a_library(file: &Path) -> bool {
    file.is_file() && file.extension().is_some_and(|end| end != "exe" && end != "pdb")
}

/// Cargo names a unit `PACKAGE-HASH`, or in its newer layout has a folder for each package.
fn is_unit_of(unit: &str, package: &str) -> bool {
    unit == package || unit.rsplit_once('-').is_some_and(|(name, _hash)| name == package)
}

/// Cargo goes by the times of files, so those are kept.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let metadata = from.symlink_metadata()?;
    if metadata.is_dir() {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
        return Ok(());
    }
    // rustc replaces these whole and never writes into one, so the two folders can share them.
    let is_shared = from.extension().is_some_and(|end| end == "rlib" || end == "rmeta");
    if (is_shared || metadata.is_symlink()) && fs::hard_link(from, to).is_ok() {
        return Ok(());
    }
    let mut copy = File::create_new(to)?;
    io::copy(&mut File::open(from)?, &mut copy)?;
    copy.set_modified(metadata.modified()?)?;
    copy.set_permissions(metadata.permissions())
}
