//! The user's `cargo bench`, taken apart so that it can be given again for another tree.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Context, Result};
use countout_results::sort_with;
use countout_system::{Cargo, printed_by, without_paths};

/// Flags with a value that bear on what is built.
const KEPT_VALUED: [&str; 10] = [
    "--exclude",
    "-F",
    "--features",
    "-j",
    "--jobs",
    "-p",
    "--package",
    "--profile",
    "--target",
    "-Z",
];
/// Flags with a value that choose targets, places or output, which a side does for itself.
const OTHER_VALUED: [&str; 10] = [
    "--bench",
    "--bin",
    "-C",
    "--color",
    "--config",
    "--example",
    "--manifest-path",
    "--message-format",
    "--target-dir",
    "--test",
];
/// Likewise without a value.
const OTHER_BARE: [&str; 13] = [
    "--all-targets",
    "--benches",
    "--bins",
    "--examples",
    "--lib",
    "--no-fail-fast",
    "-q",
    "--quiet",
    "--tests",
    "--timings",
    "-v",
    "--verbose",
    "-vv",
];
/// Those that change the code, by how they start.
const TELLING: [&str; 8] = [
    "--all-features",
    "--config",
    "-F",
    "--features",
    "--no-default-features",
    "--profile",
    "--target",
    "-Z",
];
/// Likewise for variables.
const TELLING_VARIABLES: [&str; 4] =
    ["CARGO_BUILD_RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_PROFILE_", "RUSTFLAGS"];
const MOST_ALIASES: usize = 10;

pub(crate) struct BenchCommand {
    pub(super) cargo: Cargo,
    pub(super) words: SortedWords,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct SortedWords {
    /// Those that bear on what is built, with their values.
    pub(super) flags: Vec<String>,
    /// The values of `--config`.
    pub(super) settings: Vec<String>,
    pub(super) manifest: Option<String>,
    pub(super) target_folder: Option<String>,
    /// The values of `--bench`.
    pub(super) benches: Vec<String>,
}

impl BenchCommand {
    /// That which started this process.
    pub(crate) fn of_parent() -> Result<Self> {
        const UNKNOWN: &str = "cargo bench did not start this process, so its flags are not known";
        let cargo = Cargo::of_parent().context(UNKNOWN)?;
        let words = sort(&cargo.arguments, &|name| alias(&cargo, name)).context(UNKNOWN)?;
        Ok(Self { cargo, words })
    }

    /// The words that give it again on any machine, up to its `--`.
    pub(crate) fn repeating(&self) -> Vec<String> {
        let is_telling = |name: &str| TELLING_VARIABLES.iter().any(|start| name.starts_with(start));
        let variables = self.cargo.variables().filter(|(name, _)| is_telling(name));
        let mut words = Vec::from_iter(variables.map(|(name, value)| format!("{name}={value}")));
        sort_with(&mut words, String::cmp);
        if !words.is_empty() {
            words.insert(0, "env".into());
        }
        words.push("cargo".into());
        words.extend(self.chosen_toolchain().map(|name| format!("+{name}")));
        words.push("bench".into());
        words.extend(self.flags_and_settings());
        words.extend(self.words.benches.iter().flat_map(|name| ["--bench".into(), name.clone()]));
        words.iter().map(|word| without_paths(word)).collect()
    }

    /// Those of its flags, and of some more, that change the code.
    pub(crate) fn telling_flags(&self, more: &[String]) -> String {
        let words = [&self.flags_and_settings(), more].concat();
        let flags = words.chunk_by(|_, next| !next.starts_with('-'));
        let telling = flags.filter(|flag| TELLING.iter().any(|start| flag[0].starts_with(start)));
        Vec::from_iter(telling.flatten().map(|word| without_paths(word))).join(" ")
    }

    /// Any other setting does not bear on the code, and may be a secret.
    fn flags_and_settings(&self) -> Vec<String> {
        let mut words = self.words.flags.clone();
        for setting in &self.words.settings {
            let key = setting.split('=').next().unwrap_or_default();
            if key.starts_with("profile.") || key.trim_end().ends_with(".rustflags") {
                words.extend(["--config".into(), setting.clone()]);
            }
        }
        words
    }

    /// One that the user named, as with `+nightly`.
    pub(super) fn chosen_toolchain(&self) -> Option<String> {
        let source = self.cargo.variable("RUSTUP_TOOLCHAIN_SOURCE")?;
        let name = self.cargo.variable("RUSTUP_TOOLCHAIN")?.to_string_lossy();
        if source == "cli" || source == "env" { Some(name.into()) } else { None }
    }

    /// The one that Cargo started from.
    pub(super) fn manifest(&self) -> Result<PathBuf> {
        let folder = &self.cargo.folder;
        let manifest = match &self.words.manifest {
            Some(path) => Some(folder.join(path)),
            None => folder.ancestors().map(|up| up.join("Cargo.toml")).find(|file| file.is_file()),
        };
        manifest.context("there is no Cargo.toml")
    }
}

fn alias(cargo: &Cargo, name: &str) -> Option<Vec<String>> {
    let listing = printed_by(cargo.command().args(["--color=never", "--list"]))?;
    listing.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        let is_it = words.next() == Some(name) && words.next() == Some("alias:");
        if is_it { Some(words.map(String::from).collect()) } else { None }
    })
}

/// `None` unless the command is `bench`, or an alias of it.
fn sort(words: &[String], alias: &dyn Fn(&str) -> Option<Vec<String>>) -> Option<SortedWords> {
    let mut words = VecDeque::from(words.to_vec());
    let mut sorted = SortedWords::default();
    let mut is_bench = false;
    let mut aliases = 0;
    while let Some(word) = words.pop_front() {
        let (flag, attached) = word.split_once('=').map_or((&*word, None), |(f, v)| (f, Some(v)));
        if word == "--" {
            break;
        } else if KEPT_VALUED.contains(&flag) || OTHER_VALUED.contains(&flag) {
            let value = attached.map(String::from).or_else(|| words.pop_front())?;
            match flag {
                "--bench" => sorted.benches.push(value),
                "--config" => sorted.settings.push(value),
                "--manifest-path" => sorted.manifest = Some(value),
                "--target-dir" => sorted.target_folder = Some(value),
                _ if KEPT_VALUED.contains(&flag) => sorted.flags.extend([flag.into(), value]),
                _ => {}
            }
        } else if word.starts_with('-') {
            if !OTHER_BARE.contains(&flag) {
                sorted.flags.push(word);
            }
        } else if word == "bench" {
            is_bench = true;
        } else if !is_bench && aliases < MOST_ALIASES {
            aliases += 1;
            words = alias(&word)?.into_iter().chain(words).collect();
        }
    }
    if is_bench { Some(sorted) } else { None }
}

#[test]
fn only_what_bears_on_the_build_is_kept() {
    let split = |line: &str| Vec::from_iter(line.split(' ').map(String::from));
    let alias = |name: &str| (name == "gate").then(|| split("bench -F heavy -- --quick"));
    let sort = |line| sort(&split(line), &alias);
    let sorted =
        sort("-v --config=a=1 bench filter -p bench --bench x --locked --target-dir t").unwrap();
    assert_eq!((sorted.flags, sorted.settings), (split("-p bench --locked"), split("a=1")));
    assert_eq!((sorted.benches, sorted.target_folder), (split("x"), Some("t".into())));
    assert_eq!(sort("gate --against main").unwrap().flags, split("-F heavy"));
    assert_eq!(sort("test --bench bench"), None);
}
