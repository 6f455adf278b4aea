//! Embeds what provenance says of the build.

use std::env;
use std::path::Path;
use std::process::Command;

/// What counts as source, from this package's folder. Reports and docs do not.
const SOURCE: [&str; 5] =
    ["../../crates", "../../benches", "../../Cargo.toml", "../../Cargo.lock", "../../.cargo"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A package comes first: it may have been unpacked inside some other repository.
    let (commit, modified) = from_package().or_else(from_git).unwrap_or(("unknown".into(), false));
    let variable = |name| env::var(name).unwrap_or_default();
    let overrides = env::vars_os().filter_map(|(name, value)| {
        let name = name.into_string().ok().filter(|name| name.starts_with("CARGO_PROFILE_"))?;
        Some(format!("{name}={}", value.display()))
    });
    let flags: Vec<String> =
        [variable("CARGO_ENCODED_RUSTFLAGS")].into_iter().chain(overrides).collect();
    let checked = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    let optimized = variable("PROFILE") == "release"
        && matches!(&*variable("OPT_LEVEL"), "2" | "3")
        && !checked;
    let facts = [
        ("COMMIT", commit),
        ("MODIFIED", modified.to_string()),
        ("RUSTC", output(&variable("RUSTC"), &["--version"]).unwrap_or("unknown".into())),
        ("PROFILE", format!("{}, opt-level {}", variable("PROFILE"), variable("OPT_LEVEL"))),
        ("OPTIMIZED", optimized.to_string()),
        ("FLAGS", flags.join("\x1f")),
    ];
    for (name, value) in facts {
        println!("cargo::rustc-env=COUNTOUT_BUILD_{name}={value}");
    }
}

fn from_package() -> Option<(String, bool)> {
    let info: String =
        std::fs::read_to_string(".cargo_vcs_info.json").ok()?.split_whitespace().collect();
    let commit = info.split_once(r#""sha1":""#)?.1.split('"').next()?;
    Some((commit.into(), info.contains(r#""dirty":true"#)))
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
