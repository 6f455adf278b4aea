//! A revision's files, in a side's folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use countout_system::printed_by;
use regex_lite::{Captures, Regex};

use super::git::{Revision, git};
use super::placing::within;

/// The user's settings that would leave files out, or tie this index to theirs.
const WHOLE_AND_APART: [&str; 4] = [
    "core.sparseCheckout=false",
    "index.sparse=false",
    "core.splitIndex=false",
    "core.fsmonitor=false",
];
const SUBMODULE_MODE: &str = "160000";

pub(super) struct Checkout<'a> {
    revision: &'a Revision,
    /// The side's folder.
    side: &'a Path,
    /// What stands for the top of the working tree.
    pub(super) root: PathBuf,
    /// The commit's files, from the root.
    files: HashSet<PathBuf>,
}

impl<'a> Checkout<'a> {
    /// With an index of its own, git writes only the files that differ from the last time, so Cargo
    /// builds only those again.
    pub(super) fn new(revision: &'a Revision, side: &'a Path) -> Result<Self> {
        // It lies as deep as the working tree, so that a path such as `../data` stays in the side.
        let depth = revision.top.ancestors().skip(2).count();
        let root = side.join(PathBuf::from_iter(vec!["_"; depth])).join("tree");
        let mut checkout = Self { revision, side, root, files: HashSet::new() };
        checkout.restore()?;
        Ok(checkout)
    }

    /// Makes every file of the commit what it is there.
    pub(super) fn restore(&mut self) -> Result<()> {
        let Revision { name, commit, .. } = self.revision;
        self.check_out(Path::new(""), commit).with_context(|| format!("cannot check {name} out"))
    }

    /// `part` is empty, or the path of a submodule.
    fn check_out(&mut self, part: &Path, commit: &str) -> Result<()> {
        let repository = self.revision.top.join(part);
        let tree = self.root.join(part);
        let checksum = crc32fast::hash(part.as_os_str().as_encoded_bytes());
        let index = self.side.join(format!("index-{checksum:x}"));
        fs::create_dir_all(&tree)?;
        let run = |words: &[&str]| {
            let mut git = git(&repository);
            git.env("GIT_INDEX_FILE", &index).arg("--work-tree").arg(&tree);
            let ran = git
                .args(WHOLE_AND_APART.map(|setting| ["-c", setting]).concat())
                .args(words)
                .output()?;
            ensure!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr).trim());
            Ok(String::from_utf8_lossy(&ran.stdout).into_owned())
        };
        run(&["read-tree", "--reset", "-u", "--no-recurse-submodules", commit])?;
        for entry in run(&["ls-files", "--stage", "-z"])?.split_terminator('\0') {
            let (about, path) = entry.split_once('\t').context("git lists no path")?;
            let path = part.join(path);
            let about = Vec::from_iter(about.split(' '));
            match about[..] {
                // One that the working tree lacks is not needed.
                [SUBMODULE_MODE, commit, _]
                    if self.revision.top.join(&path).join(".git").exists() =>
                {
                    self.check_out(&path, commit)?;
                }
                _ => _ = self.files.insert(path),
            }
        }
        Ok(())
    }

    /// What stands for a path of the working tree, unless that lies outside it.
    pub(super) fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        Some(self.root.join(within(&self.revision.top, path)?))
    }

    /// Copies the inputs that the commit lacks. Their paths are from the package's folder.
    pub(super) fn bring_inputs(&self, inputs: &[PathBuf], package: &Path) -> Result<()> {
        let Some(package_there) = self.counterpart(package) else { return Ok(()) };
        let depth = package.canonicalize()?.ancestors().skip(1).count();
        for input in inputs {
            let original = package.join(input);
            if within(&self.revision.top, &original).is_some_and(|path| self.files.contains(&path))
            {
                continue;
            }
            if input.is_relative() && stays_inside(input, depth) {
                copy(&original, &package_there.join(input))?;
            } else if let Some(there) = self.counterpart(&original) {
                copy(&original, &there)?;
            }
        }
        Ok(())
    }

    /// A setting that git ignores is this machine's, and would stay if the revision were checked out
    /// in place. The path is from the top.
    pub(super) fn bring_if_ignored(&self, file: &Path) -> Result<()> {
        if self.files.contains(file) {
            return Ok(());
        }
        let top = &self.revision.top;
        let there = self.root.join(file);
        if top.join(file).is_file() && printed_by(git(top).arg("check-ignore").arg(file)).is_some()
        {
            copy(&top.join(file), &there)?;
        } else if there.exists() {
            fs::remove_file(there)?;
        }
        Ok(())
    }

    /// Changes the manifests so that they mean here what they would in the working tree.
    pub(super) fn prepare_manifests(&self, package: &Path) -> Result<()> {
        let top = &self.revision.top;
        for manifest in self.files.iter().filter(|file| file.ends_with("Cargo.toml")) {
            // A link may lead into the working tree.
            let file = self.root.join(manifest);
            if let (Ok(text), false) = (fs::read_to_string(&file), file.is_symlink()) {
                let changed = with_outside_paths(&text, top, manifest)?;
                if changed != text {
                    fs::write(file, changed)?;
                }
            }
            // Where no lock file is committed, both builds get the same versions.
            let lock = manifest.with_file_name("Cargo.lock");
            if !self.files.contains(&lock) && top.join(&lock).exists() {
                copy(&top.join(&lock), &self.root.join(lock))?;
            }
        }
        keep_out_of_other_workspaces(package, &self.root)
    }
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    // A link of the commit may lead to the file itself, which a copy would empty.
    if to.canonicalize().ok() != Some(from.canonicalize()?) {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        // The last copy may be read-only.
        let _ = fs::remove_file(to);
        fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    }
    Ok(())
}

/// Whether a relative path goes up by at most so many folders.
fn stays_inside(path: &Path, depth: usize) -> bool {
    let end = path.components().try_fold(depth, |depth, part| match part {
        Component::ParentDir => depth.checked_sub(1),
        Component::Normal(_) => Some(depth + 1),
        _ => Some(depth),
    });
    end.is_some()
}

/// The checkout may lie in another workspace, which Cargo would take for this package's.
fn keep_out_of_other_workspaces(package: &Path, tree: &Path) -> Result<()> {
    let manifest = |folder: &Path| fs::read_to_string(folder.join("Cargo.toml")).ok();
    let is_root = |text: String| {
        text.lines().any(|line| line.trim_start_matches('[').starts_with("workspace"))
    };
    let root = package.ancestors().find(|folder| manifest(folder).is_some_and(is_root));
    if let Some(text) = manifest(package)
        && root.is_some_and(|root| !root.starts_with(tree))
    {
        fs::write(package.join("Cargo.toml"), text + "\n[workspace]\n")?;
    }
    Ok(())
}

/// A path that leaves the repository, such as `../countout`, must lead where it does from `top`.
fn with_outside_paths(text: &str, top: &Path, manifest: &Path) -> Result<String> {
    let folder = manifest.parent().unwrap_or(manifest);
    let paths = Regex::new(r#"\bpath\s*=\s*["']([^"']*)["']"#)?;
    let replaced = paths.replace_all(text, |found: &Captures<'_>| {
        let path = folder.join(&found[1]);
        if stays_inside(&path, 0) {
            return found[0].into();
        }
        format!("path = {}", serde_json::Value::from(top.join(path).to_string_lossy()))
    });
    Ok(replaced.into_owned())
}

#[test]
fn only_paths_that_leave_the_repository_are_changed() {
    let text = "a = { path = '../a' }\nb.path=\"../../b\"\npath = \"src/c.rs\"";
    let changed =
        with_outside_paths(text, Path::new("/top"), Path::new("member/Cargo.toml")).unwrap();
    assert_eq!(changed.replace("\\\\", "/"), text.replace("path=\"", "path = \"/top/member/"));
}
