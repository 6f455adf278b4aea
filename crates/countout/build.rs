//! Embeds the commit that the solvers are built from, and warns of flags that they lack.

use std::path::{Path, PathBuf};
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
    warn_of_displaced_flags();
}

/// Cargo ignores `build.rustflags` once a `[target]` table has flags, as this workspace's has.
fn warn_of_displaced_flags() -> Option<()> {
    let used = std::env::var("CARGO_ENCODED_RUSTFLAGS").ok()?.replace('\x1f', " ");
    let folders =
        Path::new(option_env!("COUNTOUT_WORKSPACE")?).ancestors().map(|up| up.join(".cargo"));
    let of_file = |folder: PathBuf| {
        let file = folder.join("config.toml");
        let config: toml::Table = toml::from_str(&std::fs::read_to_string(&file).ok()?).ok()?;
        println!("cargo::rerun-if-changed={}", file.display());
        let flags = config.get("build")?.get("rustflags")?.clone();
        flags.clone().try_into().or(flags.try_into().map(|list: Vec<String>| list.join(" "))).ok()
    };
    println!("cargo::rerun-if-env-changed=CARGO_BUILD_RUSTFLAGS");
    let wanted =
        folders.chain(std::env::var_os("CARGO_HOME").map(PathBuf::from)).filter_map(of_file);
    let mut wanted = wanted.chain(std::env::var("CARGO_BUILD_RUSTFLAGS"));
    let lost: String = wanted.find(|flags: &String| !used.contains(flags.trim()))?;
    println!(
        "cargo::warning=your build.rustflags are not used here; to use them, set RUSTFLAGS='{used} {lost}'"
    );
    Some(())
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
