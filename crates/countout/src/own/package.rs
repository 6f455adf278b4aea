//! The user's crate, as Cargo and git describe it when its bench is run.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use countout_results::{Build, Package};

/// A report is no source, wherever in the repository it lies.
const NO_SOURCE: [&str; 2] =
    [":(top,exclude,glob)**/reports/**", ":(top,exclude,glob)**/target/**"];

pub(super) fn folder() -> PathBuf {
    let manifest = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    manifest.or_else(|| env::current_dir().ok()).unwrap_or_default()
}

/// countout's own build, with the user's crate and commit. Without Cargo the executable may be an
/// old one, so its commit is unknown.
pub(crate) fn build(ours: Build) -> Build {
    let variable = |name| env::var(name).ok();
    let package = Package {
        name: variable("CARGO_PKG_NAME").unwrap_or("an unknown crate".into()),
        version: variable("CARGO_PKG_VERSION").unwrap_or_default(),
    };
    let from_git = variable("CARGO_MANIFEST_DIR").and_then(|_| commit());
    let (commit, modified) = from_git.unwrap_or(("unknown".into(), false));
    Build { commit, modified, package: Some(package), ..ours }
}

fn commit() -> Option<(String, bool)> {
    git(&["ls-files", "--error-unmatch", "Cargo.toml"])?;
    let status = |untracked: &str, paths: &str| {
        git(&[&["status", "--porcelain", untracked, "--", paths][..], &NO_SOURCE].concat())
    };
    let changes = status("-uno", ":/")? + &status("-uall", ":/*.rs")?;
    Some((git(&["rev-parse", "HEAD"])?, !changes.is_empty()))
}

fn git(arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    let output = command.arg("--no-optional-locks").args(arguments).current_dir(folder()).output();
    let output = output.ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}
