//! Starts an executable as Cargo would: through the target's `runner`, if one is set.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::{Cargo, os};

const TARGET: &str = env!("COUNTOUT_TARGET");

pub(crate) static RUNNER: LazyLock<Vec<String>> = LazyLock::new(|| find().unwrap_or_default());

/// A command that starts an executable of this target.
pub fn command_for(executable: &Path) -> Command {
    through(&RUNNER, executable)
}

pub(crate) fn through(runner: &[String], executable: &Path) -> Command {
    let Some((runner, arguments)) = runner.split_first() else { return Command::new(executable) };
    let mut command = Command::new(runner);
    command.args(arguments).arg(executable);
    command
}

/// A command that starts the code which is running now.
pub fn this_executable() -> Result<Command> {
    let path = env::current_exe().context("cannot find countout's own executable")?;
    Ok(if RUNNER.is_empty() { os::running_code(&path) } else { command_for(&path) })
}

fn find() -> Option<Vec<String>> {
    // Built elsewhere, a Windows program is inside its runner, Wine, as are all that it starts.
    let is_under_wine = TARGET.contains("windows") != env!("COUNTOUT_HOST").contains("windows");
    if is_under_wine || env::var_os("CARGO").is_none() {
        return None;
    }
    let mut cargo = Cargo::of_parent().unwrap_or(Cargo::in_folder(env::current_dir().ok()?));
    let name = format!("CARGO_TARGET_{}_RUNNER", TARGET.to_uppercase().replace(['-', '.'], "_"));
    if let Ok(line) = env::var(name) {
        let mut words = Vec::from_iter(line.split_whitespace().map(String::from));
        if let Some(path) = words.first_mut().filter(|program| program.contains('/')) {
            *path = cargo.folder.join(&path).to_str()?.into();
        }
        return Some(words);
    }
    let settings = Vec::from_iter(std::iter::from_fn(|| cargo.remove("--config")));
    let folders = cargo.folder.ancestors().map(|folder| folder.join(".cargo"));
    let files = folders.chain(env::var_os("CARGO_HOME").map(PathBuf::from));
    let files = files.flat_map(|folder| ["config.toml", "config"].map(|file| folder.join(file)));
    let files = files.chain(settings.iter().map(|file| cargo.folder.join(file)));
    let mut texts = files.filter_map(|file| fs::read_to_string(file).ok()).chain(settings.clone());
    if texts.any(|text| text.contains("runner")) { ask(&cargo, &settings) } else { None }
}

/// Only Cargo knows which of its settings apply, so it is watched as it runs an empty program.
fn ask(cargo: &Cargo, settings: &[String]) -> Option<Vec<String>> {
    let folder = env::temp_dir().join(format!("countout-runner-{}", std::process::id()));
    let manifest =
        "package.name = 'empty'\nbin = [{ name = 'empty', path = 'main.rs' }]\n[workspace]";
    fs::create_dir(&folder).ok()?;
    let mut run = cargo.command();
    run.args(["run", "--verbose", "--color=never", "--target", TARGET]);
    run.args(settings.iter().map(|setting| format!("--config={setting}")));
    run.arg("--manifest-path").arg(folder.join("Cargo.toml")).arg("--target-dir").arg(&folder);
    let ran = fs::write(folder.join("Cargo.toml"), manifest)
        .and_then(|()| fs::write(folder.join("main.rs"), "fn main() {}"))
        .and_then(|()| run.output());
    let ran = ran.ok().filter(|ran| ran.status.success());
    let runner =
        ran.and_then(|ran| runner_in(&String::from_utf8_lossy(&ran.stderr), &cargo.folder));
    let _ = fs::remove_dir_all(&folder);
    runner
}

fn runner_in(said: &str, folder: &Path) -> Option<Vec<String>> {
    let said = said.replace(std::path::MAIN_SEPARATOR, "/");
    let line = said.lines().rev().find_map(|line| line.trim().strip_prefix("Running `"))?;
    let line = line.strip_suffix('`')?;
    // Cargo quotes the arguments, but not the program, whose path may have spaces.
    let mut ends = line.match_indices(' ').map(|(end, _)| end).chain([line.len()]);
    let end = ends.clone().find(|&end| folder.join(&line[..end]).is_file()).or(ends.next())?;
    let mut words = [vec![line[..end].into()], shlex::split(&line[end..])?].concat();
    words.pop().map(|_| words)
}
