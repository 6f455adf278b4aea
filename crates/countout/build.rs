//! Embeds what provenance says of the build.

use std::env;
use std::path::Path;
use std::process::Command;

// A move of the workspace rebuilds this script; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("COUNTOUT_WORKSPACE");

/// What counts as source, from this package's folder. Reports and docs do not.
const SOURCE: [&str; 5] =
    ["../../crates", "../../benches", "../../Cargo.toml", "../../Cargo.lock", "../../.cargo"];

/// The settings of a profile that can change the code.
const SETTINGS: [&str; 8] = [
    "CODEGEN_UNITS",
    "DEBUG",
    "DEBUG_ASSERTIONS",
    "INCREMENTAL",
    "LTO",
    "OPT_LEVEL",
    "OVERFLOW_CHECKS",
    "PANIC",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A package comes first: it may have been unpacked inside some other repository.
    let (commit, modified) = from_package().or_else(from_git).unwrap_or_else(|| {
        // A path that is not there makes Cargo ask again, in case a repository has appeared.
        println!("cargo::rerun-if-changed=no-commit-yet");
        ("unknown".into(), false)
    });
    let variable = |name| env::var(name).unwrap_or_default();
    let flags = [variable("CARGO_ENCODED_RUSTFLAGS")].into_iter().chain(profile_overrides());
    let facts = [
        ("COMMIT", commit),
        ("MODIFIED", modified.to_string()),
        ("RUSTC", output(&variable("RUSTC"), &["--version"]).unwrap_or("unknown".into())),
        ("PROFILE", variable("PROFILE")),
        ("OPT_LEVEL", variable("OPT_LEVEL")),
        ("FLAGS", flags.collect::<Vec<String>>().join("\x1f")),
    ];
    for (name, value) in facts {
        println!("cargo::rustc-env=COUNTOUT_BUILD_{name}={value}");
    }
}

/// Cargo does not run this script again for all of them, unless it is told to.
fn profile_overrides() -> Vec<String> {
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let profiles = if is_release { ["RELEASE", "BENCH"] } else { ["DEV", "TEST"] };
    let names = profiles
        .into_iter()
        .flat_map(|profile| SETTINGS.map(|setting| format!("CARGO_PROFILE_{profile}_{setting}")));
    let watched = names.inspect(|name| println!("cargo::rerun-if-env-changed={name}"));
    watched.filter_map(|name| Some(format!("{name}={}", env::var(&name).ok()?))).collect()
}

fn from_package() -> Option<(String, bool)> {
    let info = std::fs::read(".cargo_vcs_info.json").ok()?;
    let git = &serde_json::from_slice::<serde_json::Value>(&info).ok()?["git"];
    Some((git["sha1"].as_str()?.into(), git["dirty"] == true))
}

fn from_git() -> Option<(String, bool)> {
    let git = |arguments: &[&str]| output("git", &[&["--no-optional-locks"], arguments].concat());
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

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
