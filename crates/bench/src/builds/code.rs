//! The code that a run measures, and how it was built.

use std::env;
use std::path::{Path, PathBuf};

use countout_results::{Build, Package, Provenance};
use countout_system::{Cargo, output_of, without_paths};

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
        let from_git = env::var("CARGO_MANIFEST_DIR").ok().and_then(|folder| commit(&folder));
        let (commit, modified) = from_git.unwrap_or(("unknown".into(), false));
        let build = match profile_of_this_bench() {
            Some((level, asserts)) => with_profile(commit, modified, &level, asserts),
            None => {
                let build = build(commit, modified);
                Build {
                    opt_level: build.opt_level.clone() + " (that of its dependencies)",
                    ..build
                }
            }
        };
        let build = Build { package: Some(package), ..build };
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

fn commit(folder: &str) -> Option<(String, bool)> {
    let git = |words: &[&str]| {
        output_of("git", &[&["--no-optional-locks", "-C", folder], words].concat())
    };
    git(&["ls-files", "--error-unmatch", "Cargo.toml"])?;
    let status = |untracked: &str, paths: &str| {
        git(&[&["status", "--porcelain", untracked, "--", paths][..], &NO_SOURCE].concat())
    };
    let changes = status("-uno", ":/")? + &status("-uall", ":/*.rs")?;
    Some((git(&["rev-parse", "HEAD"])?, !changes.is_empty()))
}

/// What Cargo says of each thing that it built, with `--message-format=json`.
pub(crate) fn artifacts(messages: &[u8]) -> impl Iterator<Item = serde_json::Value> {
    messages.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
}

/// Its opt-level, and whether it has debug assertions. A manifest may give its dependencies others.
fn profile_of_this_bench() -> Option<(String, bool)> {
    let (mut cargo, this) = (Cargo::of_parent()?, env::current_exe().ok()?);
    cargo.remove("--message-format");
    let built = cargo.build_again().arg("--message-format=json").output().ok()?;
    let profile = &artifacts(&built.stdout).find(|artifact| {
        artifact["executable"]
            .as_str()
            .is_some_and(|path| Path::new(path).file_name() == this.file_name())
    })?["profile"];
    Some((profile["opt_level"].as_str()?.into(), profile["debug_assertions"].as_bool()?))
}

/// How this executable was built, from that commit.
pub fn build(commit: String, modified: bool) -> Build {
    with_profile(commit, modified, env!("COUNTOUT_BUILD_OPT_LEVEL"), cfg!(debug_assertions))
}

fn with_profile(commit: String, modified: bool, level: &str, asserts: bool) -> Build {
    let flags: Vec<&str> =
        env!("COUNTOUT_BUILD_FLAGS").split('\x1f').filter(|flag| !flag.is_empty()).collect();
    let profile = env!("COUNTOUT_BUILD_PROFILE");
    let level = opt_level(&flags).unwrap_or(level);
    Build {
        package: None,
        version: env!("CARGO_PKG_VERSION").into(),
        commit,
        modified,
        rustc: env!("COUNTOUT_BUILD_RUSTC").into(),
        profile: profile.into(),
        opt_level: level.into(),
        lacks_alignment: false,
        optimized: profile == "release" && matches!(level, "2" | "3") && !asserts,
        flags: flags.into_iter().map(without_paths).collect::<Vec<String>>().join(" "),
    }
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
