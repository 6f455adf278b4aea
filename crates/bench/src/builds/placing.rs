//! Where Cargo runs for a side, and with which configuration and toolchain.
//!
//! Cargo and rustup look for their settings in the folder that they run in, and in all above it. A
//! checkout usually lies inside the working tree, so there they would find the working tree's.
//! Cargo therefore runs just above the repository, and is handed the checkout's own files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use countout_system::printed_by;

use super::command::BenchCommand;

/// In a folder that has both, the first counts.
const CONFIG_FILES: [&str; 2] = [".cargo/config", ".cargo/config.toml"];
const TOOLCHAIN_FILES: [&str; 2] = ["rust-toolchain", "rust-toolchain.toml"];

pub(super) struct Placing {
    pub(super) folder: PathBuf,
    pub(super) manifest: PathBuf,
    /// The values of `--config`.
    pub(super) settings: Vec<String>,
    /// rustup's name for it, if it is not the user's.
    pub(super) toolchain: Option<String>,
}

impl BenchCommand {
    pub(super) fn as_typed(&self) -> Result<Placing> {
        let folder = self.cargo.folder.clone();
        let settings = self.words.settings.clone();
        Ok(Placing { folder, manifest: self.manifest()?, settings, toolchain: None })
    }

    /// As if it had been typed in the tree at `root`, in place of the working tree at `top`.
    pub(super) fn in_tree(&self, top: &Path, root: &Path) -> Result<Placing> {
        let there = |path: &Path| Some(root.join(within(top, path)?));
        let typed_in = &self.cargo.folder;
        let folder = match within(top, typed_in) {
            Some(_) => top.parent().context("the repository is the root of the file system")?,
            None => typed_in,
        };
        // Cargo reads its home's file wherever it runs.
        let home =
            self.cargo.variable("CARGO_HOME").and_then(|home| within(top, &typed_in.join(home)));
        let mut settings = Vec::new();
        for part in self.folders_in(top).iter().rev() {
            if home != Some(part.join(".cargo")) {
                settings.extend(first_of(&root.join(part), CONFIG_FILES).as_deref().map(text));
            }
        }
        for setting in &self.words.settings {
            let file = typed_in.join(setting);
            settings.push(match there(&file) {
                Some(own) if own.is_file() => text(&own),
                _ if file.is_file() => text(&file),
                _ => setting.clone(),
            });
        }
        let manifest = self.manifest()?;
        Ok(Placing {
            folder: folder.into(),
            manifest: there(&manifest).context("the workspace is outside the repository")?,
            settings,
            toolchain: self.toolchain_in(top, root, folder)?,
        })
    }

    /// Every file in the repository that could hold a setting, from its top.
    pub(super) fn setting_files(&self, top: &Path) -> Vec<PathBuf> {
        let names = [CONFIG_FILES, TOOLCHAIN_FILES].concat();
        self.folders_in(top)
            .iter()
            .flat_map(|part| names.iter().map(|name| part.join(name)))
            .collect()
    }

    /// The one that it was typed in and those above it, from the top of the repository.
    fn folders_in(&self, top: &Path) -> Vec<PathBuf> {
        let typed_in = within(top, &self.cargo.folder);
        typed_in.iter().flat_map(|folder| folder.ancestors()).map(PathBuf::from).collect()
    }

    fn toolchain_in(&self, top: &Path, root: &Path, above: &Path) -> Result<Option<String>> {
        let folders = self.folders_in(top);
        let [ours, theirs] = [top, root].map(|tree| {
            folders.iter().find_map(|part| first_of(&tree.join(part), TOOLCHAIN_FILES))
        });
        let content = |file: &Option<PathBuf>| fs::read(file.as_ref()?).ok();
        let has_rustup = self.cargo.variable("RUSTUP_TOOLCHAIN").is_some();
        if content(&ours) == content(&theirs) || self.chosen_toolchain().is_some() || !has_rustup {
            return Ok(None);
        }
        let mut rustup = self.cargo.beside("rustup");
        rustup.args(["show", "active-toolchain"]).env_remove("RUSTUP_TOOLCHAIN");
        let said = printed_by(
            rustup.current_dir(theirs.as_deref().and_then(Path::parent).unwrap_or(above)),
        );
        let said =
            said.context("it has another rust-toolchain file, whose toolchain is not installed")?;
        // The reason follows in brackets.
        Ok(said.split(" (").next().and_then(|name| name.lines().next()).map(String::from))
    }
}

/// A path from the top of the repository, unless it lies outside.
pub(super) fn within(top: &Path, path: &Path) -> Option<PathBuf> {
    Some(path.canonicalize().ok()?.strip_prefix(top.canonicalize().ok()?).ok()?.into())
}

fn first_of(folder: &Path, names: [&str; 2]) -> Option<PathBuf> {
    names.map(|name| folder.join(name)).into_iter().find(|file| file.is_file())
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into()
}
