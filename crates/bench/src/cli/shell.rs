//! Where the user typed `cargo bench`.

use std::env;
use std::path::{Path, PathBuf};

use countout_system::Cargo;

/// Cargo starts a bench in its package, but a relative `--out` means where the user typed it.
pub(super) fn shell_folder(root: &Path) -> PathBuf {
    if let Some(cargo) = Cargo::of_parent() {
        return cargo.folder;
    }
    let shell = env::var_os("PWD").map(PathBuf::from);
    shell.filter(|folder| is_near(folder, root) == Some(true)).unwrap_or(root.to_owned())
}

/// Only shells keep `PWD` up to date, so it is believed only within the package or its workspace.
fn is_near(folder: &Path, root: &Path) -> Option<bool> {
    let folder = folder.canonicalize().ok()?;
    let root = root.canonicalize().ok()?;
    Some(folder.ancestors().any(|up| root.starts_with(up) && up.join("Cargo.toml").exists()))
}

#[test]
fn the_shells_folder_is_believed_anywhere_in_the_workspace() {
    let home = tempfile::tempdir().unwrap();
    let at = |path: &str| home.path().join(path);
    for package in ["top", "top/member", "top/sibling", "other"] {
        std::fs::create_dir(at(package)).unwrap();
        std::fs::write(at(package).join("Cargo.toml"), "").unwrap();
    }
    let near = ["top", "top/member", "top/sibling", "other", ""]
        .map(|f| is_near(&at(f), &at("top/member")));
    assert_eq!(near, [true, true, true, false, false].map(Some));
}
