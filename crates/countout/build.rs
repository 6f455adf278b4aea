//! Embeds the commit that the solvers are built from.

use std::path::Path;
use std::process::Command;

// A move of the workspace rebuilds this script; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("COUNTOUT_WORKSPACE");

/// What counts as source, from this package's folder. Reports and docs do not.
const SOURCE: [&str; 5] =
    ["../../crates", "../../benches", "../../Cargo.toml", "../../Cargo.lock", "../../.cargo"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A package comes first: it may have been unpacked inside some other repository.
    let (commit, modified) = from_package().or_else(from_git).unwrap_or_else(|| {
        // A path that is not there makes Cargo ask again, in case a repository has appeared.
        println!("cargo::rerun-if-changed=no-commit-yet");
        ("unknown".into(), false)
    });
    println!("cargo::rustc-env=COUNTOUT_COMMIT={commit}");
    println!("cargo::rustc-env=COUNTOUT_MODIFIED={modified}");
}

fn from_package() -> Option<(String, bool)> {
    let info = std::fs::read(".cargo_vcs_info.json").ok()?;
    let git = &serde_json::from_slice::<serde_json::Value>(&info).ok()?["git"];
    Some((git["sha1"].as_str()?.into(), git["dirty"] == true))
}

fn from_git() -> Option<(String, bool)> {
    let git = |arguments: &[&str]| {
        let output =
            Command::new("git").arg("--no-optional-locks").args(arguments).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    git(&["ls-files", "--error-unmatch", "build.rs"])?;
    let in_git = ["HEAD", "refs/heads", "packed-refs", "reftable"]
        .map(|file| git(&["rev-parse", "--git-path", file]));
    for path in in_git.into_iter().flatten().chain(SOURCE.map(String::from)) {
        // Cargo would rebuild every time for a path that is not there.
        if Path::new(&path).exists() {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    let changes = git(&[&["status", "--porcelain", "--"][..], &SOURCE].concat())?;
    Some((git(&["rev-parse", "HEAD"])?, !changes.is_empty()))
}
