//! Builds a git revision of this bench in the target folder. The working tree, the index and the
//! branches are only read.

use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use countout_system::{Cargo, output_of};
use regex_lite::{Captures, Regex};

use super::code::{artifacts, package_folder};
use crate::cli::console;
use crate::cli::exit::usage;

pub(crate) struct Checkout {
    /// As the user named it.
    pub(crate) revision: String,
    pub(crate) commit: String,
    pub(crate) executable: PathBuf,
    /// The command that built it.
    pub(crate) build: Command,
}

impl Checkout {
    pub(crate) fn build(revision: &str) -> Result<Self> {
        let (package, this) = (package_folder(), env::current_exe()?);
        let git = |words: &[&str]| {
            output_of("git", &[&["-C", &package.to_string_lossy()], words].concat())
        };
        let top = git(&["rev-parse", "--show-toplevel"]).map(PathBuf::from);
        let top = top
            .ok_or_else(|| usage("--against needs git, and a crate that is in a git repository"))?;
        let commit =
            git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
        let commit = commit.ok_or_else(|| usage(format!("git knows no revision {revision:?}")))?;

        // The executable lies in TARGET/PROFILE/deps.
        let home =
            this.ancestors().nth(3).context("this bench is in no target folder")?.join("against");
        let tree = home.join("tree");
        check_out(&top, &commit, &home, &tree)
            .with_context(|| format!("cannot check {revision} out"))?;
        let there = |path: &Path| {
            Some(tree.join(path.canonicalize().ok()?.strip_prefix(top.canonicalize().ok()?).ok()?))
        };
        let package_there = there(&package).context("the crate is outside its repository")?;
        keep_out_of_other_workspaces(&package_there, &tree)?;

        let mut cargo = Cargo::of_parent().unwrap_or_else(|| {
            console::note(&format!(
                "Cargo's flags are not known here, so {revision} gets its default features."
            ));
            Cargo::in_folder(package.clone())
        });
        // It runs where this build did, so that both get the same toolchain and configuration.
        let [manifest, ..] =
            ["--manifest-path", "--target-dir", "--message-format"].map(|flag| cargo.remove(flag));
        let nearest = cargo.folder.ancestors().find(|folder| folder.join("Cargo.toml").exists());
        let start = match nearest.and_then(there) {
            Some(folder) if manifest.is_none() => folder,
            _ => package_there.clone(),
        };
        let mut build = cargo.build_again();
        build.arg("--manifest-path").arg(start.join("Cargo.toml")).arg("--target-dir").arg(&home);

        console::note(&format!("Building {revision}"));
        let built = build
            .arg("--message-format=json-render-diagnostics")
            .stderr(Stdio::inherit())
            .output()?;
        if !built.status.success() {
            return Err(usage(format!("{revision} does not build; Cargo says why above")));
        }
        let name = target_name(&this);
        let executable = artifacts(&built.stdout).find_map(|artifact| {
            let path = PathBuf::from(artifact["executable"].as_str()?);
            let is_of_the_package =
                Path::new(artifact["manifest_path"].as_str()?).parent() == Some(&package_there);
            (artifact["target"]["kind"][0] == "bench"
                && is_of_the_package
                && target_name(&path) == name)
                .then_some(path)
        });
        let executable =
            executable.ok_or_else(|| usage(format!("{revision} has no bench called {name}")))?;
        Ok(Self { revision: revision.into(), commit, executable, build })
    }
}

/// With an index of its own, git writes only the files that differ from the last checkout, so Cargo
/// builds only those again.
fn check_out(top: &Path, commit: &str, home: &Path, tree: &Path) -> Result<()> {
    fs::create_dir_all(tree)?;
    let git = |words: &[&str]| {
        let mut git = Command::new("git");
        git.current_dir(top).env("GIT_INDEX_FILE", home.join("index")).arg("--work-tree").arg(tree);
        let ran = git.args(words).stderr(Stdio::inherit()).output()?;
        ensure!(ran.status.success(), "git failed");
        Ok(String::from_utf8(ran.stdout)?)
    };
    git(&["read-tree", "--reset", "-u", "--no-recurse-submodules", commit])?;
    let files = git(&["ls-files", "-z"])?;
    let files: Vec<&Path> = files.split('\0').map(Path::new).collect();
    for manifest in files.iter().filter(|file| file.ends_with("Cargo.toml")) {
        let text = fs::read_to_string(tree.join(manifest))?;
        fs::write(tree.join(manifest), with_outside_paths(&text, top, manifest)?)?;
        // Where no lock file is committed, both builds get the same versions.
        let lock = manifest.with_file_name("Cargo.lock");
        if !files.contains(&&*lock) && top.join(&lock).exists() {
            fs::copy(top.join(&lock), tree.join(lock))?;
        }
    }
    Ok(())
}

/// A shared target folder may lie in another workspace, which Cargo would take for this package's.
fn keep_out_of_other_workspaces(package: &Path, tree: &Path) -> Result<()> {
    let manifest = |folder: &Path| fs::read_to_string(folder.join("Cargo.toml")).ok();
    let is_root = |text: String| {
        text.lines().any(|line| line.trim_start_matches('[').starts_with("workspace"))
    };
    let root = package.ancestors().find(|folder| manifest(folder).is_some_and(is_root));
    if let Some(text) = manifest(package)
        && root.is_some_and(|root| !root.starts_with(tree))
    {
        fs::write(package.join("Cargo.toml"), text + "\n[workspace]\n")?;
    }
    Ok(())
}

/// A path that leaves the repository, such as `../countout`, must lead where it does from `top`.
fn with_outside_paths(text: &str, top: &Path, manifest: &Path) -> Result<String> {
    let folder = manifest.parent().unwrap_or(manifest);
    let paths = Regex::new(r#"\bpath\s*=\s*["']([^"']*)["']"#)?;
    let replaced = paths.replace_all(text, |found: &Captures<'_>| {
        let path = folder.join(&found[1]);
        let depth = path.components().try_fold(0usize, |depth, part| match part {
            Component::ParentDir => depth.checked_sub(1),
            Component::Normal(_) => Some(depth + 1),
            _ => Some(depth),
        });
        let whole = serde_json::Value::from(top.join(path).to_string_lossy());
        depth.map_or(format!("path = {whole}"), |_| found[0].into())
    });
    Ok(replaced.into_owned())
}

/// Without Cargo's hash.
fn target_name(executable: &Path) -> String {
    let name = executable.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit_once('-').map_or(&*name, |(name, _)| name).into()
}

#[test]
fn only_paths_that_leave_the_repository_are_changed() {
    let text = "a = { path = '../a' }\nb.path=\"../../b\"\npath = \"src/c.rs\"";
    let changed =
        with_outside_paths(text, Path::new("/top"), Path::new("member/Cargo.toml")).unwrap();
    assert_eq!(changed.replace("\\\\", "/"), text.replace("path=\"", "path = \"/top/member/"));
}
