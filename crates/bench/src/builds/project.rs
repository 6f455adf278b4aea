//! The user's package and this bench, as Cargo describes them.

use std::env;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use countout_system::from_json;
use serde::Deserialize;

use super::code::package_folder;
use super::command::BenchCommand;
use crate::cli::console;

/// Within Cargo's target folder, the folder of all sides.
const HOME: &str = "countout";

pub(crate) struct Project {
    pub(super) command: BenchCommand,
    /// The running one, which Cargo built for the user.
    pub(super) executable: PathBuf,
    pub(super) package: String,
    pub(super) package_folder: PathBuf,
    pub(super) target: CargoTarget,
    pub(super) dependencies: Vec<Dependency>,
    pub(super) workspace_folder: PathBuf,
    /// The names of the workspace's packages.
    pub(super) members: Vec<String>,
    /// Where Cargo keeps what it built for the user.
    pub(super) build_folder: PathBuf,
    /// Where this bench's sides are built.
    pub(super) home: PathBuf,
    _lock: File,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<WorkspaceMember>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
    /// An older Cargo has none.
    build_directory: Option<PathBuf>,
}

#[derive(Deserialize)]
struct WorkspaceMember {
    name: String,
    targets: Vec<CargoTarget>,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Dependency {
    pub(super) name: String,
    pub(super) rename: Option<String>,
    /// The versions that are allowed.
    pub(super) req: String,
}

#[derive(Clone, Deserialize)]
pub(super) struct CargoTarget {
    pub(super) name: String,
    kind: Vec<String>,
}

impl Project {
    /// Waits until no other run of this bench is using its sides.
    pub(crate) fn open() -> Result<Self> {
        let command = BenchCommand::of_parent()?;
        let executable = env::current_exe()?;
        let package = env::var("CARGO_PKG_NAME").context("Cargo does not name the package")?;
        let metadata = metadata(&command)?;

        let file = executable.file_name().unwrap_or_default().to_string_lossy();
        let crate_name = file.rsplit_once('-').map_or(&*file, |(name, _hash)| name);
        let ours = metadata.packages.iter().filter(|member| member.name == package);
        let dependencies = ours.clone().flat_map(|member| member.dependencies.clone()).collect();
        let named =
            ours.flat_map(|member| &member.targets).filter(|t| t.crate_name() == crate_name);
        // A library and its bench may have one name.
        let target = named.max_by_key(|target| target.kind == ["bench"]).cloned();
        let target =
            target.with_context(|| format!("{package} has no target called {crate_name}"))?;

        let home = metadata.target_directory.join(HOME).join(&package).join(&target.name);
        let lock = lock(&home).with_context(|| format!("{} cannot be written", home.display()))?;
        Ok(Self {
            command,
            executable,
            package,
            package_folder: package_folder(),
            target,
            dependencies,
            workspace_folder: metadata.workspace_root,
            members: metadata.packages.into_iter().map(|member| member.name).collect(),
            build_folder: metadata.build_directory.unwrap_or(metadata.target_directory),
            home,
            _lock: lock,
        })
    }
}

impl CargoTarget {
    pub(super) fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    /// The flag that selects it.
    pub(super) fn flag(&self) -> String {
        match self.kind.first().map(String::as_str) {
            Some(kind @ ("bench" | "bin" | "example" | "test")) => {
                format!("--{kind}={}", self.name)
            }
            _ => "--lib".into(),
        }
    }
}

fn metadata(command: &BenchCommand) -> Result<Metadata> {
    let mut cargo = command.cargo.command();
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]);
    cargo.arg(package_folder().join("Cargo.toml"));
    cargo.args(command.words.settings.iter().map(|setting| format!("--config={setting}")));
    // These may change where Cargo builds.
    let unstable = command.words.flags.windows(2).filter(|pair| pair[0] == "-Z").flatten();
    cargo.args(unstable);
    if let Some(folder) = &command.words.target_folder {
        cargo.env("CARGO_TARGET_DIR", folder);
    }
    let ran = cargo.output().context("Cargo does not start")?;
    ensure!(ran.status.success(), "cargo metadata fails: {}", String::from_utf8_lossy(&ran.stderr));
    Ok(from_json(str::from_utf8(&ran.stdout)?)?)
}

fn lock(home: &std::path::Path) -> Result<File> {
    fs::create_dir_all(home)?;
    let file = File::create(home.join("lock"))?;
    // A file system without locks is no reason to refuse.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        console::note("Waiting for another run of this bench to end");
        file.lock()?;
    }
    Ok(file)
}
