//! The code that a run measures, and how it was built.

use std::env;
use std::path::{Path, PathBuf};

use countout_results::{Build, Package, Provenance};
use countout_system::without_paths;

use super::git::ask;
use crate::measure::host;

/// A report is no source, wherever in the repository it lies.
const NO_SOURCE: [&str; 2] =
    [":(top,exclude,glob)**/reports/**", ":(top,exclude,glob)**/target/**"];

/// The code that is measured.
pub struct Code {
    /// How it was built.
    pub build: Build,
    /// The instruction set that it chose, if it has a choice.
    pub vector_path: &'static str,
    /// `NAME=VALUE`, if a variable made it choose other than it usually does.
    pub setting: Option<String>,
}

impl Code {
    /// The crate whose bench this is. Without Cargo the executable may be an old one, so its commit
    /// is unknown.
    pub(crate) fn of_the_package() -> Self {
        let package = Package {
            name: env::var("CARGO_PKG_NAME").unwrap_or("an unknown crate".into()),
            version: env::var("CARGO_PKG_VERSION").unwrap_or_default(),
        };
        let from_git =
            env::var("CARGO_MANIFEST_DIR").ok().and_then(|folder| commit(folder.as_ref()));
        let (commit, modified) = from_git.unwrap_or(("unknown".into(), false));
        let mut build = Build { package: Some(package), ..build(commit, modified) };
        // A manifest may give the bench another level, which only Cargo can tell.
        build.opt_level += " (that of its dependencies)";
        Self { build, vector_path: "", setting: None }
    }

    /// For a run that starts now, and that these words repeat.
    pub fn provenance(self, seed: u64, words: &[String]) -> Provenance {
        let quoted = words.iter().map(|word| {
            // Quotes around these would do no harm, but make JVM flags hard to read.
            let is_plain = !word.is_empty()
                && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:+=,@".contains(c));
            match shlex::try_quote(word) {
                Ok(quoted) if !is_plain => quoted.into(),
                _ => word.clone(),
            }
        });
        let command = self.setting.into_iter().chain(quoted).collect::<Vec<String>>().join(" ");
        host::provenance(self.build, self.vector_path, seed, command)
    }
}

pub(crate) fn package_folder() -> PathBuf {
    let manifest = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    manifest.or_else(|| env::current_dir().ok()).unwrap_or_default()
}

fn commit(folder: &Path) -> Option<(String, bool)> {
    ask(folder, &["ls-files", "--error-unmatch", "Cargo.toml"])?;
    let status = |untracked: &str, paths: &str| {
        ask(folder, &[&["status", "--porcelain", untracked, "--", paths][..], &NO_SOURCE].concat())
    };
    let changes = status("-uno", ":/")? + &status("-uall", ":/*.rs")?;
    Some((ask(folder, &["rev-parse", "HEAD"])?, !changes.is_empty()))
}

/// How this executable was built, from that commit.
pub fn build(commit: String, modified: bool) -> Build {
    let flags = env!("COUNTOUT_BUILD_FLAGS").split('\x1f').filter(|flag| !flag.is_empty());
    let build = Build {
        version: env!("CARGO_PKG_VERSION").into(),
        commit,
        modified,
        rustc: env!("COUNTOUT_BUILD_RUSTC").into(),
        profile: env!("COUNTOUT_BUILD_PROFILE").into(),
        flags: Vec::from_iter(flags.map(without_paths)).join(" "),
        ..Build::default()
    };
    with_profile(build, env!("COUNTOUT_BUILD_OPT_LEVEL"), cfg!(debug_assertions))
}

/// With a profile's opt-level, and its choice of debug assertions.
pub(super) fn with_profile(build: Build, level: &str, asserts: bool) -> Build {
    let level = opt_level(&Vec::from_iter(build.flags.split(' '))).unwrap_or(level).to_owned();
    let optimized = build.profile == "release" && matches!(&*level, "2" | "3") && !asserts;
    Build { opt_level: level, optimized, ..build }
}

/// The level that compiler flags set, which overrides the profile's. The last one counts.
fn opt_level<'a>(flags: &[&'a str]) -> Option<&'a str> {
    flags.iter().rev().find_map(|&flag| {
        let option = flag.strip_prefix("-C").or(flag.strip_prefix("--codegen=")).unwrap_or(flag);
        let level = option.strip_prefix("opt-level=").or(option.strip_prefix("opt_level="));
        level.or((flag == "-O").then_some("3"))
    })
}

#[test]
fn the_last_opt_level_among_the_flags_counts() {
    let level = |flags: &'static str| opt_level(&flags.split(' ').collect::<Vec<&str>>());
    for flags in ["-Copt-level=0", "-O -C opt-level=0", "--codegen=opt_level=0 -Cdebuginfo=1"] {
        assert_eq!(level(flags), Some("0"), "{flags}");
    }
    assert_eq!([level("-Copt-level=0 -O"), level("-Cdebuginfo=1")], [Some("3"), None]);
}
