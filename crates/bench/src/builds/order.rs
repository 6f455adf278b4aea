//! Has Cargo build a side in its own folder, and start it once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use countout_results::Provenance;
use countout_system::{Launcher, os};
use serde_json::Value;

use super::code::with_profile;
use super::introduction::{self, Introduction};
use super::layouts::{self, Layouts};
use super::placing::Placing;
use super::project::Project;
use super::variant::VariantRequest;
use crate::cli::console;
use crate::explain::Tooling;
use crate::measure::{Executables, Options, Plan};

/// What Cargo is to build.
pub(super) struct Order<'a> {
    /// What messages call it.
    pub(super) name: &'a str,
    /// The side's folder.
    pub(super) side: &'a Path,
    pub(super) placing: Placing,
    /// The root of the workspace that is built.
    pub(super) workspace: &'a Path,
    /// Flags to add to the user's.
    pub(super) variant: &'a VariantRequest,
    /// Whether the user has seen Cargo's messages on this code already.
    pub(super) is_quiet: bool,
}

/// A side that is ready to be measured.
pub(crate) struct BuiltSide {
    side: PathBuf,
    pub(super) launcher: Launcher,
    /// Of this, only what tells of the code counts.
    pub(super) provenance: Provenance,
    layouts: Option<Layouts>,
}

impl Project {
    /// A side's folder. It starts afresh, from the user's dependencies, unless it was last used for
    /// the same `purpose`.
    pub(super) fn side_folder(
        &self,
        name: &str,
        purpose: &str,
        left_out: &[String],
    ) -> Result<PathBuf> {
        let side = self.home.join(name);
        let stamp = side.join("purpose");
        let purpose = format!("{} {purpose}", self.executable.display());
        if !fs::read_to_string(&stamp).is_ok_and(|last| last == purpose) {
            let renew = || {
                if side.exists() {
                    // The stamp goes first, in case the rest is cut short.
                    let _ = fs::remove_file(&stamp);
                    fs::remove_dir_all(&side)?;
                }
                fs::create_dir(&side)?;
                self.seed(&side.join("target"), left_out)?;
                fs::write(&stamp, purpose)
            };
            renew().with_context(|| format!("{} cannot be prepared", side.display()))?;
        }
        Ok(side)
    }

    pub(super) fn build(&self, order: &Order<'_>) -> Result<BuiltSide> {
        let name = order.name;
        let target = &self.target.name;
        let mut cargo = self.cargo_for(order)?;
        let ran =
            cargo.stderr(if order.is_quiet { Stdio::piped() } else { Stdio::inherit() }).output();
        let ran = ran.with_context(|| format!("Cargo does not start for {name}"))?;
        let printed = String::from_utf8_lossy(&ran.stdout);
        let messages =
            Vec::from_iter(printed.lines().filter_map(|line| line.parse::<Value>().ok()));

        let Some(Introduction { launcher, mut provenance, .. }) =
            Introduction::find(&printed, &self.package)
        else {
            if order.is_quiet {
                console::note(String::from_utf8_lossy(&ran.stderr).trim_end());
            }
            if !messages.iter().any(|message| message["success"] == true) {
                bail!("{name} does not build a bench called {target}; Cargo says why above");
            } else if !ran.status.success() {
                bail!("the bench of {name} does not start; it says why above");
            }
            bail!(
                "the bench of {name} does not use this version of countout, so the two cannot share \
                 their rounds. Measure it by itself, and compare the reports with countout diff"
            );
        };
        let file = launcher.executable().file_name();
        let is_it = |message: &&Value| {
            message["executable"].as_str().is_some_and(|path| Path::new(path).file_name() == file)
        };
        let profile =
            &messages.iter().find(is_it).context("Cargo does not name the executable")?["profile"];
        let level = profile["opt_level"].as_str().unwrap_or("unknown");
        let asserts = profile["debug_assertions"] == true;
        provenance.build = with_profile(provenance.build, level, asserts);
        provenance.build.crates =
            self.named_crates(&messages, launcher.executable(), order.workspace);
        provenance.build.cargo_flags = self.command.telling_flags(&order.variant.cargo_flags);
        Ok(BuiltSide { side: order.side.into(), launcher, provenance, layouts: None })
    }

    fn cargo_for(&self, order: &Order<'_>) -> Result<Command> {
        let typed = &self.command;
        let placing = &order.placing;
        let mut cargo = typed.cargo.command();
        if let Some(toolchain) = order.variant.toolchain.as_ref().or(placing.toolchain.as_ref()) {
            cargo = typed.cargo.beside("rustup");
            cargo.args(["run", toolchain, "cargo"]).env_remove("RUSTC");
        }
        cargo.current_dir(&placing.folder);
        if let Some(home) = typed.cargo.variable("CARGO_HOME") {
            cargo.env("CARGO_HOME", typed.cargo.folder.join(home));
        }
        cargo.arg("bench").args(&typed.words.flags).arg(self.target.flag());
        cargo.arg("--manifest-path").arg(&placing.manifest);
        cargo.args(placing.settings.iter().map(|setting| format!("--config={setting}")));

        cargo.args(&order.variant.cargo_flags);
        if !order.variant.rustc_flags.is_empty() {
            // This takes the place of flags from anywhere else, so it repeats those.
            let usual = env!("COUNTOUT_BUILD_RUSTFLAGS").split_terminator('\x1f').map(String::from);
            let flags = Vec::from_iter(usual.chain(order.variant.rustc_flags.clone()));
            cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        }

        // These come last, so that no setting can send the build to the user's folders.
        let target = order.side.join("target");
        cargo.arg(format!("--config=build.build-dir={}", Value::from(target.to_string_lossy())));
        cargo.arg("--target-dir").arg(target);
        // Another package may have a bench of the same name, which then only lists its points.
        cargo.args(["--message-format=json-render-diagnostics", "--no-fail-fast", "--", "--list"]);
        cargo.env(introduction::ASKED, "1");
        if os::CAN_SHUFFLE {
            layouts::watch_linking(
                &mut cargo,
                order.side,
                &self.package,
                &self.target.crate_name(),
            )?;
        }
        Ok(cargo)
    }
}

impl BuiltSide {
    /// Readies that many layouts, or says why there is only one.
    pub(crate) fn add_layouts(&mut self, count: u32) -> Result<()> {
        if os::CAN_SHUFFLE {
            self.layouts = Some(Layouts::new(&self.side, count)?);
        }
        Ok(())
    }

    /// For tools to watch its first layout.
    pub(crate) fn tooling<'a>(&'a self, stop: &'a AtomicBool) -> Result<Tooling<'a>> {
        Ok(Tooling { launcher: &self.launcher, executable: self.executable(0)?, stop })
    }

    fn executable(&self, round: u32) -> Result<PathBuf> {
        self.layouts
            .as_ref()
            .map_or(Ok(self.launcher.executable().into()), |layouts| layouts.get(round))
    }

    /// `None` if no point of it matches the filter.
    pub(crate) fn plan(&self, options: &Options) -> Result<Option<Plan>> {
        introduction::plan_of(self.launcher.command(&[], self.launcher.executable()), options)
    }

    /// That of a run, with this side's own code.
    pub(crate) fn provenance(&self, of_the_run: &Provenance) -> Provenance {
        let Provenance { build, vector_path, allocator, .. } = self.provenance.clone();
        Provenance { build, vector_path, allocator, ..of_the_run.clone() }
    }
}

impl Executables for BuiltSide {
    fn command(&self, round: u32) -> Result<Command> {
        Ok(self.launcher.command(&[], &self.executable(round)?))
    }

    fn layouts(&self) -> u32 {
        self.layouts.as_ref().map_or(1, |layouts| layouts.count)
    }
}
